#include "core/builder/merge.h"
#include "tests/bench/sched_workload.h"
#include "tests/support/saved.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace table_test {

struct Reading {
    Nanos time = 0;
    TrackId track{};
    TrackId other = TrackId::None;
    StringId text{};
    std::int64_t number = 7;
    std::optional<std::int16_t> level;
    double value = 0;

    bool operator==(const Reading&) const = default;

    static void describe(auto&& column) {
        column("ts", &Reading::time, kSortedTime);
        column("utid", &Reading::track);
        column("other_utid", &Reading::other, kOrNone);
        column("text", &Reading::text);
        column("number", &Reading::number);
        column("level", &Reading::level);
        column("value", &Reading::value);
    }
};

const TableKey<Reading> kReadings("test_reading");

Trace twoThreads() {
    TraceBuilder builder;
    const TrackId first = builder.thread(builder.process({1}), {11});
    const TrackId second = builder.thread(builder.process({2}), {22});
    Table<Reading>& rows = builder.trace().tables[kReadings];
    rows.push({300, second, first, builder.intern("secret"), -1, 2, 0.5});
    rows.push({100, first, second, builder.intern("early")});
    rows.push({200, first, TrackId::None, builder.intern("middle")});
    return builder.finish({});
}

constexpr std::string_view kListed =
    "SELECT ts, t.tid, o.tid, text, number, level, value FROM test_reading r JOIN thread t USING (utid) LEFT JOIN "
    "thread o ON o.utid = other_utid ORDER BY r.id";

TEST_CASE("property: a packed table gives back what a plain list does, as it grows, forks and is sorted") {
    Random random(1);
    for (int trial = 0; trial < 60; ++trial) {
        const int bits = static_cast<int>(random.below(63));
        const std::int64_t distinct = 1 + random.scaled(7);
        const std::array<std::int64_t, 5> extremes{INT64_MIN, INT64_MAX, 0, 7, -1};
        Table<Reading> table;
        Table<Reading> fork;
        std::vector<Reading> plain;
        for (std::int64_t left = random.scaled(11); left > 0; --left) {
            plain.push_back(
                {.time = trial % 2 == 0 ? std::ssize(plain) / 3 : random.scaled(bits) - 50,
                 .other = random.below(3) == 0 ? TrackId::None : static_cast<TrackId>(random.below(distinct) * 1000),
                 .number = trial % 3 == 0 ? extremes[random.below(5)] : random.scaled(bits),
                 .level = random.below(2) == 0 ? std::nullopt : std::optional<std::int16_t>(random.below(65'536)),
                 .value = static_cast<double>(random.below(distinct)) / 3});
            table.push(plain.back());
            if (random.below(300) == 0) fork.fork(table);
            if (trial % 2 == 0 && random.below(100) == 0) table.settle();
        }
        REQUIRE(std::ranges::equal(table, plain));
        REQUIRE(std::ranges::equal(fork, std::span(plain).first(fork.size())));
        table.settle();
        std::ranges::stable_sort(plain, {}, &Reading::time);
        REQUIRE(std::ranges::equal(table, plain));
    }
}

TEST_CASE("property: the sort of large lists is stable") {
    Random random(2);
    BigVector<std::pair<std::int64_t, int>> values;
    for (int index = 0; index < 70'000; ++index) values.emplace_back(random.below(500), index);
    stableSortBy(values, &std::pair<std::int64_t, int>::first);
    CHECK(std::ranges::adjacent_find(values, std::greater_equal()) == values.end());
}

TEST_CASE("a table that is only declared is sorted, queried, saved, cut, merged and kept in snapshots") {
    const Trace trace = twoThreads();
    const std::string all = ask(trace, kListed);
    CHECK(all == "100|11|22|early|7||0\n200|11||middle|7||0\n300|22|11|secret|-1|2|0.5\n");
    CHECK(trace.bounds == TimeRange{100, 300});
    CHECK(ask(loadText(saved(trace)), kListed) == all);

    CHECK(ask(excerptOf(trace, {{150, 250}}), kListed) == "200|11||middle|7||0\n");
    const Trace oneThread = excerptOf(trace, {.hiddenTracks = {TrackId{1}}});
    CHECK(ask(oneThread, kListed) == "100|11||early|7||0\n200|11||middle|7||0\n");
    CHECK(saved(oneThread).find("secret") == std::string::npos);

    TraceMerger merger;
    for (const Nanos shift : {0, 50}) merger.add(trace, shift, "file", {});
    CHECK(ask(merger.finish({}), "SELECT group_concat(ts), count(DISTINCT utid) FROM test_reading") ==
          "100,150,200,250,300,350|4\n");

    TraceBuilder live;
    const auto addThread = [](TraceBuilder& snapshot) { snapshot.thread(snapshot.process({}), {}); };
    for (Nanos time = 0; time < 300; ++time) live.trace().tables[kReadings].push({time});
    const Trace earlier = live.snapshot(addThread, nullptr);
    live.trace().tables[kReadings].push({300});
    CHECK(earlier.tables[kReadings].back().time == 299);
    CHECK(live.snapshot(addThread, nullptr).tables[kReadings].back().time == 300);
}

TEST_CASE("a declared table's references are checked when a file's rows are read") {
    Trace wrong = twoThreads();
    wrong.tables[kReadings].push({.time = 400, .text = StringId{999}});
    const Trace trace = loadText(saved(wrong));
    CHECK_THROWS_AS(trace.tables[kReadings][0], DamagedFile);
}

TEST_CASE("a context switch takes at most 24 bytes") {
    const auto bytesFor = [](std::int64_t switches) {
        std::string packets;
        bench::writeSchedule(switches, [&](const std::string& packet) { packets += field(1, packet); });
        const Trace trace = loadText(packets);
        REQUIRE(static_cast<std::int64_t>(trace.cpuSliceCount()) > switches - 10);
        return saved(trace).size();
    };
    // The difference leaves out what its 2,000 threads take in any case.
    CHECK(bytesFor(300'000) - bytesFor(100'000) <= 24 * 200'000);
}

}  // namespace table_test
