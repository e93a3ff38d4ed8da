#include <fmt/core.h>

#include "core/analysis/busy.h"
#include "core/analysis/find.h"
#include "core/analysis/launches.h"
#include "core/analysis/neighbours.h"
#include "core/analysis/search.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

/// Random zones on three threads. Some have an argument, and some are tied by flows.
Trace tangledTrace(std::uint64_t seed, int zones) {
    Random random(seed);
    std::string text = "[";
    for (int count = 0; count < zones; ++count) {
        const std::string more =
            random.below(4) == 0 ? fmt::format(R"("args":{{"file":"f{}.png"}})", random.below(30))
            : random.below(3) == 0
                ? fmt::format(R"("bind_id":{},"flow_{}":true)", 1 + random.below(40), count % 2 == 0 ? "out" : "in")
                : "";
        text += zoneEvent(fmt::format("n{}", random.scaled(5)), static_cast<double>(random.below(20'000)),
                          static_cast<double>(random.scaled(8)), static_cast<int>(random.below(3)), more);
    }
    return loadText(text);
}

}  // namespace

TEST_CASE("property: a search finds what a plain scan of names and arguments finds, in time order") {
    const Trace trace = tangledTrace(1, 3000);
    for (const std::string text : {"n1", "n17", "f2", ".png", "nothing"}) {
        std::vector<ZoneId> expected;
        for (const ZoneId id : allZones(trace)) {
            const ZoneFacts facts = trace.zone(id).facts;
            std::string words(trace.name(facts.site));
            for (const Arg& arg : trace.args.list(facts.args))
                words.append("|").append(trace.strings[static_cast<StringId>(arg.value.bits)]);
            if (words.find(text) != std::string::npos) expected.push_back(id);
        }
        std::ranges::sort(expected);
        const SearchHits found = searchTrace(trace, text);
        CHECK(idsIn(found.zones) == expected);
        CHECK(found.hits.size() == expected.size());
        CHECK(std::ranges::is_sorted(found.hits, {}, &SearchHits::Hit::time));
    }
}

TEST_CASE("property: the first matches in each order are the start of a plain sort of them all") {
    using enum MatchOrder::By;
    const Trace trace = tangledTrace(3, 40'000);
    const Matches found = findZones(trace, {findSites(trace, {.text = "n"})});
    std::vector<Nanos> values;
    for (const ZoneId id : idsIn(found.zones)) values.push_back(trace.zone(id).duration);
    REQUIRE(values.size() > 30'000);
    std::ranges::sort(values);
    for (std::size_t index = 0; index < values.size(); index += 37) REQUIRE(found.values[index] == values[index]);
    for (const MatchOrder order :
         {MatchOrder{Value, true}, {Value, false}, {Start, true}, {Start, false}, {Track, true}}) {
        std::vector<ZoneId> expected = idsIn(found.zones);
        std::ranges::stable_sort(expected, {}, [&](ZoneId id) {
            const Zone zone = trace.zone(id);
            const Nanos key = order.by == Value   ? zone.duration
                              : order.by == Start ? zone.start
                                                  : raw(trace.lane(id.lane).track());
            return order.descending ? -key : key;
        });
        for (const std::size_t most : {1, 700, 50'000}) {
            CHECK(std::ranges::equal(firstMatches(trace, found.zones, Metric::Duration, order, most),
                                     std::span(expected).first(std::min(most, expected.size())), {}, &Match::zone));
        }
    }
}

TEST_CASE("property: slices in order of track and time are in the order that SQLite sorts them in") {
    const Trace trace = tangledTrace(4, 9000);
    CHECK((ask(trace, "SELECT id FROM slice ORDER BY track_id, ts") ==
           ask(trace, "SELECT id FROM slice ORDER BY track_id + 0, ts, id")));
    const std::string gaps = "SELECT id, ts - lag(ts) OVER (PARTITION BY track_id ORDER BY ts";
    CHECK((ask(trace, gaps + ") FROM slice WHERE dur > 5 ORDER BY id") ==
           ask(trace, gaps + ", id) FROM slice WHERE dur > 5 ORDER BY id")));
}

TEST_CASE("property: the innermost zone at a time is the last to start of all that touch it") {
    const Trace trace = tangledTrace(5, 2000);
    const std::vector<ZoneId> all = allZones(trace);
    for (std::size_t index = 0; index < all.size(); index += 7) {
        const TrackId track = trace.lane(all[index].lane).track();
        const Zone own = trace.zone(all[index]);
        for (const Nanos time : {own.start - 1, own.start, own.end(), own.end() + 1}) {
            std::optional<std::pair<Nanos, ZoneId>> expected;
            for (const ZoneId id : all) {
                if (trace.lane(id.lane).track() != track) continue;
                if (const Zone zone = trace.zone(id); zone.start <= time && zone.end() >= time)
                    expected = std::max(expected, std::optional(std::pair(zone.start, id)));
            }
            REQUIRE(trace.innermostAt(track, time) == (expected ? std::optional(expected->second) : std::nullopt));
        }
    }
}

TEST_CASE("property: stepping by name meets every zone of that name once, in time order, and steps back") {
    const Trace trace = tangledTrace(2, 2000);
    const SiteId site = trace.zone(zoneNamed(trace, "n3")).facts.site;
    ZoneId at = zoneNamed(trace, "n3");
    while (const auto earlier = namesakeOf(trace, at, false)) at = *earlier;
    std::set<ZoneId> met{at};
    while (const auto later = namesakeOf(trace, at, true)) {
        REQUIRE(trace.zone(*later).start >= trace.zone(at).start);
        REQUIRE(trace.zone(*later).facts.site == site);
        REQUIRE(namesakeOf(trace, *later, false) == at);
        REQUIRE(met.insert(at = *later).second);
    }
    CHECK(met.size() == trace.names.totals(site).count);
}

TEST_CASE("property: a track's busy time and gaps are those of a microsecond-by-microsecond count") {
    const Trace trace = tangledTrace(3, 900);
    Random random(4);
    for (int query = 0; query < 30; ++query) {
        const auto track = static_cast<TrackId>(random.below(std::ssize(trace.tracks)));
        const Nanos from = random.below(15'000);
        const Nanos to = from + 1 + random.scaled(12);
        std::vector<bool> busy(to - from);
        for (const ZoneId id : allZones(trace)) {
            const Zone zone = trace.zone(id);
            if (trace.lane(id.lane).track() != track) continue;
            for (Nanos at = std::max(from, zone.start / 1000); at < std::min(to, zone.end() / 1000); ++at)
                busy[at - from] = true;
        }
        const TrackLoad load = loadOf(trace, track, {from * 1000, to * 1000}, 100'000).value();
        CHECK(load.busy == std::ranges::count(busy, true) * 1000);
        Nanos idle = 0;
        for (const TimeRange gap : load.gaps) idle += gap.length();
        CHECK(idle == (to - from) * 1000 - load.busy);
        CHECK(std::ranges::is_sorted(load.gaps, std::greater(), &TimeRange::length));
        const TrackLoad few = loadOf(trace, track, {from * 1000, to * 1000}, 2).value();
        CHECK(few.busy == load.busy);
        for (std::size_t index = 0; index < std::min<std::size_t>(2, load.gaps.size()); ++index)
            CHECK(few.gaps.at(index).length() == load.gaps[index].length());
    }
}

TEST_CASE("property: a zone launched what the flows from within it reach on other tracks") {
    const Trace trace = tangledTrace(5, 1500);
    REQUIRE(trace.flows.size() > 50);
    std::map<ZoneId, std::set<ZoneId>> expected;
    for (std::size_t index = 0; index < trace.flows.size(); ++index) {
        const Flow& flow = trace.flows[index];
        if (trace.trackOf(flow.from) == trace.trackOf(flow.to)) continue;
        for (std::optional<ZoneId> at = flow.from.zone(); at; at = trace.parentOf(*at))
            expected[*at].insert(flow.to.zone());
    }
    for (const ZoneId id : allZones(trace)) {
        const std::vector<ZoneId> launched = launchedBy(trace, id);
        REQUIRE(std::set(launched.begin(), launched.end()) == expected[id]);
        REQUIRE(launched.size() == expected[id].size());
    }
}

TEST_CASE("PyTorch's link from an operator to its backward pass is a flow, but launches nothing") {
    const Trace trace =
        loadText("[" + zoneEvent("addmm", 0, 10) + zoneEvent("backward", 50, 10, 2) +
                 R"({"ph":"s","cat":"fwdbwd","name":"fwdbwd","id":1,"pid":1,"tid":1,"ts":0},)"
                 R"({"ph":"f","cat":"fwdbwd","name":"fwdbwd","id":1,"pid":1,"tid":2,"ts":50,"bp":"e"}])");
    CHECK(alongFlow(trace, zoneNamed(trace, "addmm"), true) == zoneNamed(trace, "backward"));
    CHECK(launchedBy(trace, zoneNamed(trace, "addmm")).empty());
}
