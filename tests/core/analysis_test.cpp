#include <fmt/core.h>

#include <map>
#include <numeric>

#include "core/analysis/activity.h"
#include "core/analysis/groups.h"
#include "core/analysis/histogram.h"
#include "core/analysis/message_filter.h"
#include "core/analysis/selection.h"
#include "core/analysis/statistics.h"
#include "core/report/tables.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

std::string groupsOf(const Trace& trace, const char* name, const Grouping& grouping) {
    const Groups groups = groupMatches(trace, findZones(trace, {.sites = findSites(trace, {.text = name})}), grouping);
    std::string out;
    for (const Group& group : groups.groups)
        out += fmt::format("{}:{} ", report::groupLabel(trace, groups, group), group.members.size());
    return out;
}

}  // namespace

TEST_CASE("property: statistics and Find zone agree with a plain scan, in any range") {
    Random random(3);
    std::string text = "[";
    for (int count = 0; count < 6000; ++count) {
        text += zoneEvent(fmt::format("n{}", random.scaled(6)), static_cast<double>(random.below(100'000)),
                          static_cast<double>(random.scaled(8)), static_cast<int>(random.below(3)));
    }
    const Trace trace = loadText(text);
    for (int query = 0; query < 8; ++query) {
        const Nanos from = random.below(90'000'000);
        const TimeRange range = query == 0 ? kAllTime : TimeRange{from, from + random.below(50'000'000)};
        std::map<SiteId, std::vector<Nanos>> durations;
        std::map<SiteId, Nanos> self;
        for (const ZoneId id : allZones(trace)) {
            const Zone zone = trace.zone(id);
            if (!range.contains(zone.range())) continue;
            durations[zone.facts.site].push_back(zone.duration);
            self[zone.facts.site] += zone.selfTime();
        }
        const Statistics statistics = computeStatistics(trace, range);
        CHECK(statistics.sites.size() == durations.size());
        for (const SiteStatistics& row : statistics.sites) {
            std::vector<Nanos>& plain = durations[row.site];
            std::ranges::sort(plain);
            REQUIRE(row.count == plain.size());
            CHECK(row.sum == std::accumulate(plain.begin(), plain.end(), Nanos{0}));
            CHECK(row.self == self[row.site]);
            CHECK(row.min == plain.front());
            CHECK(row.max == plain.back());
            CHECK(row.median == plain[plain.size() / 2]);
            CHECK(row.p99 == plain[plain.size() * 99 / 100]);
            CHECK(findZones(trace, {{row.site}, Metric::Duration, range}).values.total() == row.sum);
            CHECK(findZones(trace, {{row.site}, Metric::Self, range}).values.total() == row.self);
            if (range == kAllTime) CHECK(trace.names.totals(row.site).total == row.sum);
        }
    }
}

TEST_CASE("property: the values at ranks are those of a sorted copy") {
    Random random(5);
    for (const int bits : {1, 8, 30, 62}) {
        std::vector<Nanos> values(20'000);
        for (Nanos& value : values) value = random.scaled(bits);
        std::vector<Nanos> sorted = values;
        std::ranges::sort(sorted);
        const auto rank = static_cast<std::size_t>(random.below(20'000));
        CHECK(valuesAtRanks<Nanos, 3>(values, {0, rank, 19'999}) ==
              std::array{sorted[0], sorted[rank], sorted[19'999]});
    }
}

TEST_CASE("the figures of a distribution") {
    const Distribution values({9, 2, 4, 4, 4, 5, 5, 7});
    CHECK(values.mean() == 5);
    CHECK(values.median() == 5);
    CHECK(values.percentile(90) == 9);
    CHECK(Distribution({2000, 4000, 4000, 4000, 5000, 5000, 7000, 9000}).deviation() == 2138);
    CHECK_FALSE(Distribution({3}).deviation());
}

TEST_CASE("property: every value is in exactly one bin, zeros on a log axis too") {
    Random random(4);
    for (int round = 0; round < 200; ++round) {
        std::vector<Nanos> plain(1 + random.below(200));
        for (Nanos& value : plain) value = random.scaled(round % 50);
        const Histogram histogram(Distribution(plain), {.logTime = round % 2 == 0}, 1 + random.below(90));
        std::size_t count = 0;
        for (const Bin& bin : histogram.bins()) {
            CHECK(bin.count == std::ranges::count_if(plain, [&](Nanos value) { return bin.values.contains(value); }));
            count += bin.count;
        }
        CHECK(count == plain.size());
    }
}

TEST_CASE("histogram options") {
    const Distribution values({1, 1, 1, 10, 10, 1000});
    const Histogram logarithmic(values, {.logTime = true}, 2);
    CHECK(logarithmic.bins()[1].values == TimeRange{31, 1000});
    CHECK(logarithmic.height(logarithmic.bins()[1]) == doctest::Approx(0.2));
    CHECK(Histogram(values, {.logValues = true}, 2).heightOf(1) == doctest::Approx(std::log(2) / std::log(6)));
    CHECK(Histogram(values, {}, 3).mode() == 167);
    CHECK(Histogram(values, {.cumulate = true}, 3).mode() == 833);
    const Histogram trimmed(values, {.minInBin = 2}, 3);
    CHECK(trimmed.trimmed() == 1);
    CHECK(trimmed.axis() == TimeRange{1, 10});
}

TEST_CASE("names are found by substring, case and regular expression") {
    const Trace trace =
        loadText("[" + zoneEvent("Draw", 0, 1) + zoneEvent("redraw.all", 2, 1) + zoneEvent("ПРИВЕТ", 4, 1));
    CHECK(findSites(trace, {.text = "draw"}).size() == 2);
    CHECK(findSites(trace, {.text = "draw", .matchCase = true}).size() == 1);
    CHECK(findSites(trace, {.text = "."}).size() == 1);
    CHECK(findSites(trace, {.text = "^d.*w$", .regex = true}).size() == 1);
    CHECK(findSites(trace, {.text = "привет"}).size() == 1);
    CHECK_THROWS(findSites(trace, {.text = "(", .regex = true}));
}

TEST_CASE("zones are grouped and the groups ordered") {
    const Trace trace =
        loadText("[" + zoneEvent("frame", 0, 9) + zoneEvent("job", 1, 1, 1, R"("args":{"n":1})") +
                 zoneEvent("job", 10, 50, 2) + zoneEvent("job", 20, 30, 3) + zoneEvent("job", 60, 30, 3));
    CHECK(groupsOf(trace, "job", {.order = GroupOrder::FirstSeen}) == "Thread 1:1 Thread 2:1 Thread 3:2 ");
    CHECK(groupsOf(trace, "job", {.order = GroupOrder::Count}) == "Thread 3:2 Thread 1:1 Thread 2:1 ");
    CHECK(groupsOf(trace, "job", {.order = GroupOrder::Total}) == "Thread 3:2 Thread 2:1 Thread 1:1 ");
    CHECK(groupsOf(trace, "job", {.order = GroupOrder::Mean}) == "Thread 2:1 Thread 3:2 Thread 1:1 ");
    CHECK(groupsOf(trace, "job", {.by = GroupBy::Parent}) == "(no parent):3 frame:1 ");
    CHECK(groupsOf(trace, "job", {.by = GroupBy::Text}) == "(no text):3 n=1:1 ");
    CHECK(groupsOf(trace, "", {.by = GroupBy::Name}) == "job:4 frame:1 ");
    CHECK(groupsOf(trace, "job", {.by = GroupBy::None, .values = {30'000, 50'000}}) == "All zones:3 ");
}

TEST_CASE("lmflow: a node groups by phase, and one packet is on four zones") {
    const Trace trace = loadTraceFile("tests/data/lmflow.json.gz");
    CHECK(groupsOf(trace, "detect",
                   {.by = GroupBy::Argument,
                    .argument = findArgKey(trace, "phase").value(),
                    .order = GroupOrder::FirstSeen}) == "open:1 process:60 close:1 ");
    const StringId key = findArgKey(trace, "args.input_ts").value();
    for (const ZoneId id : allZones(trace))
        CHECK(zonesWithArg(trace, {key, trace.args.find(trace.zone(id).facts.args, key).value()}).size() == 4);
}

TEST_CASE("messages are filtered by words, colour, thread and time") {
    const Trace trace = loadTraceFile("tests/data/cases/coloured_messages.json");
    using Rows = std::vector<MessageIndex>;
    const Color orange = Color::fromRgb(0xFF8800);
    CHECK(filterMessages(trace, {.text = "T -tick"}).rows == Rows{1, 3});
    CHECK(filterMessages(trace, {.text = "-\"level loaded\" -ing"}).rows == Rows{2, 4});
    CHECK(filterMessages(trace, {.text = "#ff88", .searchesArgs = true}).rows == Rows{2, 3});
    CHECK(filterMessages(trace, {.colors = {orange}}).rows == Rows{2, 3});
    CHECK(filterMessages(trace, {.text = "retry"}).colorCounts.at(orange) == 1);
    CHECK(filterMessages(trace, {.hiddenThreads = {TrackId{1}}, .range = {10'000, 50'000}}).rows == Rows{1, 4});
}

TEST_CASE("activity is the average number of open zones") {
    const Trace trace = loadText("[" + zoneEvent("a", 0, 15) + zoneEvent("b", 0, 10) + zoneEvent("c", 30, 10, 2));
    CHECK(computeActivity(trace, trace.bounds, 4) == std::vector<float>{2, 0.5, 0, 1});
}
