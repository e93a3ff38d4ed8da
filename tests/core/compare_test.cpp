#include "core/analysis/compare/compare.h"

#include <cmath>

#include "core/analysis/compare/significance.h"
#include "core/builder/trace_builder.h"
#include "core/formats/run_set.h"
#include "core/report/comparison.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace compare_test {

struct RunShape {
    int names = 24;
    int calls = 40;
    int extraCalls = 0;  // these three are of name 7
    double factor = 1;
    int hitchEvery = 0;
    double everything = 1;
    double drift = 0.08;  // of the machine, from run to run
};

/// Log-normal times around a different median for each name. Each run has its own speed, and each name strays from it.
Trace sampledRun(std::uint64_t seed, const RunShape& shape) {
    std::mt19937_64 engine(seed);
    std::normal_distribution<double> normal;
    const auto spread = [&](double deviation) { return std::exp(deviation * normal(engine)); };
    const double machine = spread(shape.drift) * shape.everything;
    TraceBuilder builder;
    const TrackId thread = builder.thread(builder.process({}), {});
    Nanos now = 0;
    for (int name = 0; name < shape.names; ++name) {
        const SiteId site = builder.site(builder.intern("n" + std::to_string(name)));
        const double usual = 10'000 * (name + 1) * machine * spread(shape.drift / 2);
        for (int call = 0; call < shape.calls + (name == 7 ? shape.extraCalls : 0); ++call) {
            const double factor = name != 7                                              ? 1
                                  : shape.hitchEvery > 0 && call % shape.hitchEvery == 0 ? 8
                                                                                         : shape.factor;
            const Nanos time = std::llround(usual * spread(0.1) * factor);
            builder.stage(thread, {.time = std::exchange(now, now + time), .duration = time, .facts = {.site = site}});
        }
    }
    return builder.finish({});
}

using Runs = std::vector<RunSummary>;

Runs sampledRuns(std::uint64_t seed, std::size_t count, const RunShape& shape = {}) {
    Runs runs;
    while (runs.size() < count) runs.push_back(summariseRun(sampledRun(1000 * seed + runs.size(), shape)));
    return runs;
}

Runs runOf(const std::string& events) { return {summariseRun(loadText("[" + events))}; }

std::string slowerIn(const Runs& base, const Runs& changed, const CompareOptions& options = {}, double percent = 10) {
    std::string names;
    for (const NameChange& name : compareRuns(base, changed, options).names)
        names += name.excess > percent ? name.name : "";
    return names;
}

/// How many of 40 draws of `count` runs a side fail a gate of 10%. With no `changed`, both sides are from `base`.
int failures(Runs base, Runs changed, std::size_t count, CompareMetric metric = CompareMetric::Median) {
    std::mt19937 engine(static_cast<unsigned>(count));
    int failed = 0;
    for (int draw = 0; draw < 40; ++draw) {
        std::ranges::shuffle(base, engine);
        std::ranges::shuffle(changed, engine);
        const std::span<const RunSummary> others = changed.empty() ? base : changed;
        failed += compareRuns(std::span(base).first(count), others.last(count), {metric}).regressed(10) ? 1 : 0;
    }
    return failed;
}

void checkTargets(const Runs& same, const Runs& slower, const Runs& threefold) {
    for (const std::size_t count : {1, 2, 3, 5, 10, 20}) {
        CAPTURE(count);
        CHECK(failures(same, {}, count) <= 2);
    }
    CHECK(failures(same, slower, 10) >= 36);
    CHECK(failures(same, threefold, 1) >= 36);
}

}  // namespace compare_test

TEST_CASE("property: the gate has at most 1 false alarm in 20, and catches 30% in ten runs and threefold in one") {
    using namespace compare_test;
    const Runs same = sampledRuns(1, 60);
    checkTargets(same, sampledRuns(2, 20, {.factor = 1.3}), sampledRuns(3, 20, {.factor = 3}));
    for (const std::size_t count : {1, 4}) {
        CHECK(failures(same, {}, count, CompareMetric::P99) <= 2);
        CHECK(failures(same, {}, count, CompareMetric::Total) <= 2);
        CHECK(failures(sampledRuns(4, 30, {.names = 2}), {}, count) <= 2);
        CHECK(failures(sampledRuns(5, 12, {.names = 300, .calls = 5}), {}, count) <= 2);
    }
}

TEST_CASE("corpus: the gate meets its targets on runs from a busy machine" * needsCorpus()) {
    const std::filesystem::path runs = kCorpus / "../faults/runs";
    compare_test::checkTargets(loadRunSet(runs / "same").runs, loadRunSet(runs / "slower").runs,
                               loadRunSet(runs / "threefold").runs);
}

TEST_CASE("a slowdown of everything is not taken for drift, unless the comparison is relative") {
    using namespace compare_test;
    const Runs base = sampledRuns(1, 10);
    CHECK(compareRuns(base, sampledRuns(2, 10, {.everything = 1.3})).regressed(10));
    CHECK(compareRuns(sampledRuns(1, 1), sampledRuns(2, 1, {.everything = 3})).regressed(10));
    const Runs changed = sampledRuns(2, 10, {.factor = 1.3, .everything = 1.5});
    CHECK(std::ranges::count(slowerIn(base, changed), 'n') == 24);
    CHECK(slowerIn(base, changed, {.relative = true}) == "n7");

    const Comparison single =
        compareRuns(sampledRuns(1, 1, {.drift = 0}), sampledRuns(2, 1, {.everything = 1.2, .drift = 0}));
    CHECK_FALSE(single.regressed(10));
    CHECK(report::remarksOn(single, TimeUnit::Automatic).at(0).ends_with("which may be the machine's drift."));
    CHECK(report::remarksOn(single, TimeUnit::Automatic).at(1).starts_with("With one run a side"));
}

TEST_CASE("p99 catches new hitches and total catches more calls, where the median sees neither") {
    using namespace compare_test;
    const Runs base = sampledRuns(1, 5, {.names = 10, .calls = 1000});
    const Runs hitches = sampledRuns(2, 5, {.names = 10, .calls = 1000, .hitchEvery = 50});
    const Runs busier = sampledRuns(3, 5, {.names = 10, .calls = 1000, .extraCalls = 500});
    CHECK(slowerIn(base, hitches, {CompareMetric::P99}) == "n7");
    CHECK(slowerIn(base, busier, {CompareMetric::Total}) == "n7");
    CHECK(slowerIn(base, busier, {CompareMetric::Total}, 80).empty());
    CHECK(slowerIn(base, hitches).empty());
    CHECK(slowerIn(base, busier).empty());
    const NameChange mended = compareRuns(hitches, base, {CompareMetric::P99}).names[0];
    CHECK(mended.verdict == Verdict::Faster);
    CHECK(std::pair(mended.base.hitches, mended.changed.hitches) == std::pair<std::int64_t, std::int64_t>(20, 0));
}

TEST_CASE("a change below the least that matters counts as none") {
    using namespace compare_test;
    const Runs base = sampledRuns(1, 5, {.drift = 0});
    const Runs changed = sampledRuns(2, 5, {.factor = 1.5, .drift = 0});  // from 80 to 120 µs
    CHECK(slowerIn(base, changed, {.least = {.time = 30'000, .percent = 40}}) == "n7");
    CHECK(slowerIn(base, changed, {.least = {.time = 50'000}}).empty());
    CHECK(slowerIn(base, changed, {.least = {.percent = 60}}).empty());
}

TEST_CASE("zones that run once and new zones count, but not a new name for time that was there") {
    using namespace compare_test;
    const std::string steady = zoneEvent("draw", 0, 30'000);
    const Runs base = runOf(steady + zoneEvent("load", 50'000, 100'000));
    for (const CompareMetric metric : {CompareMetric::Median, CompareMetric::P99, CompareMetric::Total}) {
        const auto fails = [&](const std::string& events) {
            return compareRuns(base, runOf(steady + events), {metric}).regressed(10);
        };
        CHECK(fails(zoneEvent("load", 50'000, 10e6)));
        CHECK(fails(zoneEvent("load", 50'000, 100'000) + zoneEvent("verify", 200'000, 5e6)));
        CHECK(fails(zoneEvent("renamed", 50'000, 5e6)));
        CHECK_FALSE(fails(zoneEvent("load", 50'000, 102'000) + zoneEvent("log", 200'000, 20)));
        CHECK_FALSE(fails(zoneEvent("renamed", 50'000, 105'000)));
        CHECK_FALSE(fails(zoneEvent("load", 50'000, 100'000) + zoneEvent("part of load", 51'000, 90'000)));
    }
}

TEST_CASE("property: the figures and the effect size are those of a plain count") {
    using namespace compare_test;
    const Trace base = sampledRun(5, {.names = 1, .calls = 2500, .drift = 0});
    const Trace changed = sampledRun(6, {.names = 2, .calls = 300, .everything = 1.05, .drift = 0});
    std::array<std::vector<Nanos>, 2> times;
    for (const ZoneId id : allZones(base)) times[0].push_back(base.zone(id).duration);
    for (ZoneIndex index = 0; index < 300; ++index) times[1].push_back(changed.zone({LaneId{0}, index}).duration);
    double balance = 0;
    for (const Nanos before : times[0]) {
        for (const Nanos after : times[1]) balance += after > before ? 1 : after < before ? -1 : 0;
    }
    std::ranges::sort(times[0]);
    const Comparison result = compareRuns(Runs{summariseRun(base)}, Runs{summariseRun(changed)});
    CHECK(std::pair(result.names[0].name, result.names[0].verdict) == std::pair(std::string("n1"), Verdict::Appeared));
    CHECK(std::abs(result.names[1].effectSize.value_or(9) - balance / 2500 / 300) < 0.01);
    CHECK(std::pair(result.names[1].base.median, result.names[1].base.p99) ==
          std::pair(times[0][1250], times[0][2475]));
}

TEST_CASE("Student's t gives the textbook's p-values") {
    for (const auto& [t, freedom, chance] : {std::array{2.776, 4.0, 0.05}, {2.228, 10.0, 0.05}, {3.850, 20.0, 0.001}})
        CHECK(std::abs(chanceOfT(t, freedom) / chance - 1) < 0.05);
}
