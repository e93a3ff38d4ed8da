// How often `diff --fail-above 10` fails on sides that are drawn from recorded runs.
// usage: gate_bench SAME [CHANGED...]   Each is a folder of runs. SAME gives the base, and the false alarms.
#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "core/analysis/compare/compare.h"
#include "core/formats/run_set.h"

namespace {

using namespace zs;

/// The share of draws that fail the gate. No run is on both sides. With `inOrder`, each side is consecutive runs, so
/// that a machine's slow spell falls on one side.
double shareFailing(std::vector<RunSummary> base, std::vector<RunSummary> changed, std::size_t count,
                    CompareMetric metric, bool inOrder) {
    constexpr int kDraws = 200;
    std::mt19937 engine(count);
    const std::span<const RunSummary> others = changed.empty() ? base : changed;
    int failed = 0;
    for (int draw = 0; draw < kDraws;) {
        if (!inOrder) std::ranges::shuffle(base, engine);
        if (!inOrder) std::ranges::shuffle(changed, engine);
        const std::size_t first = engine() % (base.size() - count + 1);
        const std::size_t second = engine() % (others.size() - count + 1);
        if (changed.empty() && std::max(first, second) - std::min(first, second) < count) continue;
        ++draw;
        const Comparison result =
            compareRuns(std::span(base).subspan(first, count), others.subspan(second, count), {metric});
        failed += result.regressed(10) ? 1 : 0;
    }
    return static_cast<double>(failed) / kDraws;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 2) return 2;
    const std::vector<RunSummary> same = loadRunSet(argv[1]).runs;
    for (int index = 1; index < argc; ++index) {
        const std::vector<RunSummary> changed = index == 1 ? std::vector<RunSummary>() : loadRunSet(argv[index]).runs;
        const std::size_t most = index == 1 ? same.size() / 2 : std::min(same.size(), changed.size());
        fmt::print("{}: percent that fail, by runs a side (drawn at random / consecutive)\n", argv[index]);
        for (const CompareMetric metric : {CompareMetric::Median, CompareMetric::P99, CompareMetric::Total}) {
            fmt::print("  {:<6}", kCompareMetricKeys[raw(metric)]);
            for (const std::size_t count : {1, 2, 3, 5, 10, 20}) {
                if (count > most) break;
                fmt::print(" {:3}: {:5.1f} /{:5.1f}", count, 100 * shareFailing(same, changed, count, metric, false),
                           100 * shareFailing(same, changed, count, metric, true));
            }
            fmt::print("\n");
        }
    }
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
