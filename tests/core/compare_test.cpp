#include "core/analysis/compare/compare.h"

#include <cmath>
#include <functional>

#include "core/analysis/compare/significance.h"
#include "core/build/trace_builder.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

struct RunShape {
    int names = 200;
    int calls = 100;
    int extraCalls = 0;  // these three are of name 7
    double factor = 1;
    int hitchEvery = 0;
    double machine = 1;  // of all names
};

/// Log-normal times that spread by a fifth, around a different median for each name.
Trace sampledRun(std::uint64_t seed, const RunShape& shape) {
    std::mt19937_64 engine(seed);
    std::lognormal_distribution<double> spread(0, 0.2);
    TraceBuilder builder;
    const TrackId thread = builder.thread(builder.process({}), {});
    Nanos now = 0;
    for (int name = 0; name < shape.names; ++name) {
        const SiteId site = builder.site(builder.intern("n" + std::to_string(name)));
        for (int call = 0; call < shape.calls + (name == 7 ? shape.extraCalls : 0); ++call) {
            const double factor = name != 7                                              ? 1
                                  : shape.hitchEvery > 0 && call % shape.hitchEvery == 0 ? 8
                                                                                         : shape.factor;
            const Nanos time = std::llround(1000 * (name + 1) * spread(engine) * factor * shape.machine);
            builder.stage(thread, {.time = std::exchange(now, now + time), .duration = time, .facts = {.site = site}});
        }
    }
    return builder.finish({});
}

std::string regressionsIn(const Trace& base, const Trace& changed, CompareMetric metric, double percent,
                          Drift drift = Drift::Keep) {
    const Comparison result = compareRuns(base, changed, metric, drift);
    std::string names;
    for (const NameChange& name : result.names) names += result.regressed(name, percent) ? name.name : "";
    return names;
}

}  // namespace

TEST_CASE(
    "property: runs from one distribution raise at most 5 false alarms in 100, and 15% in one name of 200 is caught") {
    std::array<int, 3> alarms{};
    int caught = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const Trace base = sampledRun(2 * seed, {});
        const Trace again = sampledRun(2 * seed + 1, {});
        for (std::size_t metric = 0; metric < alarms.size(); ++metric)
            alarms[metric] += regressionsIn(base, again, static_cast<CompareMetric>(metric), 0).empty() ? 0 : 1;
        if (seed < 10)
            caught +=
                regressionsIn(sampledRun(seed, {.calls = 500}), sampledRun(1000 + seed, {.calls = 500, .factor = 1.15}),
                              CompareMetric::Median, 10) == "n7"
                    ? 1
                    : 0;
    }
    for (const int count : alarms) CHECK(count <= 5);
    CHECK(caught == 10);
}

TEST_CASE("p99 catches new hitches and total catches more calls, where the median sees neither") {
    const Trace base = sampledRun(1, {.names = 20, .calls = 1000});
    const Trace hitches = sampledRun(2, {.names = 20, .calls = 1000, .hitchEvery = 50});
    const Trace busier = sampledRun(3, {.names = 20, .calls = 1000, .extraCalls = 200});
    CHECK(regressionsIn(base, hitches, CompareMetric::P99, 10) == "n7");
    CHECK(regressionsIn(base, busier, CompareMetric::Total, 10) == "n7");
    CHECK(regressionsIn(base, busier, CompareMetric::Total, 30).empty());
    CHECK(regressionsIn(base, hitches, CompareMetric::Median, 10).empty());
    CHECK(regressionsIn(base, busier, CompareMetric::Median, 10).empty());
    CHECK(compareRuns(hitches, base, CompareMetric::P99).names[0].verdict == Verdict::Faster);
}

TEST_CASE("taking out the drift leaves the one name that changed on a slower machine") {
    const Trace base = sampledRun(1, {.names = 20, .calls = 500});
    const Trace changed = sampledRun(2, {.names = 20, .calls = 500, .factor = 1.2, .machine = 1.5});
    CHECK(regressionsIn(base, changed, CompareMetric::Median, 10).size() == 50);
    CHECK(regressionsIn(base, changed, CompareMetric::Median, 10, Drift::Remove) == "n7");
}

TEST_CASE("property: the figures and the effect size are those of a plain count") {
    const Trace base = sampledRun(5, {.names = 1, .calls = 2500});
    const Trace changed = sampledRun(6, {.names = 2, .calls = 300});
    std::array<std::vector<Nanos>, 2> times;
    for (const ZoneId id : allZones(base)) times[0].push_back(base.zone(id).duration);
    for (ZoneIndex index = 0; index < 300; ++index) times[1].push_back(changed.zone({LaneId{0}, index}).duration);
    double balance = 0;
    for (const Nanos before : times[0]) {
        for (const Nanos after : times[1]) balance += after > before ? 1 : after < before ? -1 : 0;
    }
    std::ranges::sort(times[0]);
    const Comparison result = compareRuns(base, changed, CompareMetric::Median);
    CHECK(std::pair(result.names[0].name, result.names[0].verdict) == std::pair(std::string("n1"), Verdict::Appeared));
    CHECK(result.names[1].effectSize.value_or(9) == doctest::Approx(balance / 2500 / 300));
    CHECK(std::pair(result.names[1].base.median, result.names[1].base.p99) ==
          std::pair(times[0][1250], times[0][2475]));
}

TEST_CASE("the tests give the textbook's p-values") {
    // U is 0 of 25, so z is (12.5 - 0.5) / sqrt(25 * 11 / 12).
    CHECK(rankTest(std::vector<Nanos>{1, 2, 3, 4, 5}, std::vector<Nanos>{6, 7, 8, 9, 10}).pValue ==
          doctest::Approx(0.012186).epsilon(1e-4));
    CHECK(rankTest(std::vector<Nanos>(9, 4), std::vector<Nanos>(7, 4)).pValue == 1);
    std::array values{0.04, 0.01, 0.03};
    std::array pointers{values.data(), &values[1], &values[2]};
    correctForMany(pointers);
    CHECK(values[1] == doctest::Approx(0.03));
    CHECK(values[2] == doctest::Approx(0.06));
    CHECK(values[0] == doctest::Approx(0.06));
}
