#include "core/base/numbers.h"
#include "core/base/units.h"
#include "core/builder/lane_writer.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

std::vector<Zone> randomZones(Random& random, int bits) {
    std::vector<Zone> zones(1 + random.below(bits > 40 ? 30 : 3000));
    Nanos time = -kTimeLimit + random.scaled(60);
    for (Zone& zone : zones) {
        zone = {.start = time + random.scaled(bits),
                .duration = random.scaled(bits),
                .childTime = random.scaled(62),
                .cpuTime = random.scaled(20) - 1,
                .facts = {.site = static_cast<SiteId>(random.scaled(32)),
                          .args = static_cast<ArgsId>(random.below(2) * (1000 + random.below(9)))},
                .firstChild = static_cast<ZoneIndex>(random.scaled(32)),
                .unfinished = random.below(50) == 0};
        time = zone.end();
    }
    return zones;
}

void checkSpans(const Lane& lane, const std::vector<Zone>& zones, TimeRange range, Nanos step) {
    std::vector<Span> spans;
    lane.summarize(range, step, spans);
    CHECK(std::ssize(spans) <= 2 * (range.length() / step + 3));
    std::vector<int> drawn(zones.size());
    for (const Span& span : spans) {
        const auto members = std::span(zones).subspan(span.first, span.count);
        Nanos busy = 0;
        for (const Zone& zone : members) {
            busy += zone.duration;
            ++drawn[&zone - zones.data()];
        }
        CHECK(span.start == members.front().start);
        CHECK(span.end == members.back().end());
        CHECK(span.busy == busy);
        CHECK(&zones[span.longestIndex] == &*std::ranges::max_element(members, {}, &Zone::duration));
        CHECK((span.count == 1 || span.longest < step));
    }
    bool allOnce = true;
    for (std::size_t i = 0; i < zones.size(); ++i)
        allOnce = allOnce && (drawn[i] == 1 || zones[i].end() < range.start || zones[i].start > range.end);
    CHECK(allOnce);
}

}  // namespace

TEST_CASE("property: a packed lane answers as a plain list of zones does") {
    for (int seed = 0; seed < 60; ++seed) {
        INFO("seed ", seed);
        Random random(seed);
        const std::vector<Zone> zones = randomZones(random, seed % 10 == 0 ? 56 : 3 + seed % 20);
        ByteHeap heap;
        BlockStore store(heap);
        LaneWriter writer(store, {}, 0);
        for (const Zone& zone : zones) writer.append(zone);
        const Lane lane = writer.finish();
        std::vector<Zone> unpacked(lane.size());
        for (ZoneIndex index = 0; index < lane.size(); ++index) unpacked[index] = lane.zone(index);
        REQUIRE(unpacked == zones);

        const Nanos length = zones.back().end() - zones.front().start + 2;
        for (int query = 0; query < 10; ++query) {
            const Nanos from = zones.front().start - 1 + random.below(length);
            const TimeRange range{from, from + (random.below(length) >> random.below(8))};
            CHECK(lane.firstEndingFrom(from) ==
                  std::ranges::count_if(zones, [&](const Zone& zone) { return zone.end() < from; }));
            CHECK(lane.firstStartingFrom(from) ==
                  std::ranges::count_if(zones, [&](const Zone& zone) { return zone.start < from; }));
            std::optional<ZoneIndex> longest;
            for (ZoneIndex i = 0; i < zones.size(); ++i) {
                if (zones[i].end() >= range.start && zones[i].start <= range.end &&
                    (!longest || zones[i].duration > zones[*longest].duration))
                    longest = i;
            }
            CHECK(lane.longestIn(range) == longest);
            checkSpans(lane, zones, range,
                       static_cast<Nanos>(std::bit_ceil<std::uint64_t>(range.length() >> random.below(10))));
        }
    }
}

TEST_CASE("property: a series finds the extremes that a plain scan does") {
    Random random(2);
    Series series;
    for (Nanos time = 0; time < 2000; ++time) series.append({time * 3, static_cast<double>(random.below(1'000'000))});
    for (int query = 0; query < 500; ++query) {
        const auto first = static_cast<std::size_t>(random.below(2000));
        const std::size_t last = first + 1 + random.below(2000 - static_cast<std::int64_t>(first));
        ValueRange plain{series[first].value, series[first].value};
        for (std::size_t i = first; i < last; ++i) plain.include({series[i].value, series[i].value});
        CHECK(series.extremes(first, last) == plain);
        CHECK(series.firstFrom(series[first].time - 2) == first);
    }
}

TEST_CASE("a record larger than a page of the heap stays in one piece") {
    StringTable strings;
    const std::string large(3'000'000, 'x');
    const StringId before = strings.add("before");
    const StringId id = strings.add(large);
    const StringId after = strings.add("after");
    CHECK(strings[before] == "before");
    CHECK((strings[id] == large));
    CHECK(strings[after] == "after");
}

TEST_CASE("decimals are read exactly and rounded to the nearest") {
    CHECK(parseScaledDecimal("1760000000123456.789", 3) == 1760000000123456789);
    CHECK(parseScaledDecimal("-0.0015", 3) == -2);
    CHECK(parseScaledDecimal("4e-4", 3) == 0);
    CHECK(parseScaledDecimal("12,5", 3) == 12500);
    for (const char* bad : {"", "-", "1e", "1.2.3", "0x10", "1e30", "NaN"}) CHECK_FALSE(parseScaledDecimal(bad, 3));
}

TEST_CASE("times are written and read with units") {
    CHECK(formatDuration(850) == "850 ns");
    CHECK(formatDuration(12'345'678) == "12.35 ms");
    CHECK(formatDuration(999'999) == "1 ms");
    CHECK(formatDuration(831'000'000'000) == "831 s");
    CHECK(formatInstant(1'250'300'007) == "1.250 300 007 s");
    CHECK(formatInstant(1'250'000'000, 50'000'000) == "1.25 s");
    CHECK(parseDuration("1.5s") == 1'500'000'000);
    CHECK(parseDuration("2m") == 120'000'000'000);
    CHECK_FALSE(parseDuration("15"));
    CHECK_FALSE(parseDuration("1,500ms"));
}
