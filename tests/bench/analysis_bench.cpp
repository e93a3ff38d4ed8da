// Times the analyses on 20 million zones, against one pass of Statistics over the same trace.
#include <fmt/core.h>

#include <chrono>
#include <functional>

#include "core/analysis/calls/branches.h"
#include "core/analysis/compare/compare.h"
#include "core/analysis/explain/hitches.h"
#include "core/analysis/explain/outliers.h"
#include "core/analysis/frames.h"
#include "core/analysis/statistics.h"
#include "core/io/parallel.h"
#include "tests/bench/generated_trace.h"

namespace {

double secondsFor(const std::function<void()>& work) {
    std::array<double, 3> runs{};
    for (double& seconds : runs) {
        const auto start = std::chrono::steady_clock::now();
        work();
        seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    std::ranges::sort(runs);
    return runs[1];
}

}  // namespace

int main() {
    using namespace zs;
    bool met = true;
    for (const int namesPerDepth : {3, 25}) {
        const Trace trace = bench::generatedTrace(20'000'000, 1, namesPerDepth);
        const Trace other = bench::generatedTrace(20'000'000, 2, namesPerDepth);
        const double statistics = secondsFor([&] { computeStatistics(trace); });
        const CallTree tree = buildCallTree(trace, {});
        fmt::print("20 million zones on {} distinct call paths; Statistics takes {:.2f} s\n", tree.nodes.size() - 1,
                   statistics);
        const auto row = [&](std::string_view name, const std::function<void()>& work, double most = 2) {
            const double seconds = secondsFor(work);
            met = met && seconds <= most;
            fmt::print("  {:<12} {:6.3f} s  {:5.2f} times that  target {} s: {}\n", name, seconds, seconds / statistics,
                       most, seconds <= most ? "met" : "MISSED");
        };
        row("call tree", [&] { buildCallTree(trace, {}); }, 1);
        row("bottom-up", [&] { firstBranches(tree, Direction::Callers); });
        const Conventions conventions = findConventions(trace);
        Inquiry inquiry{trace, conventions};
        const ZoneId worst = findOutliers(inquiry, 1).at(0).zone;
        row("outliers", [&] { findOutliers(inquiry, 200); });
        row("explain", [&] { Explainer(trace, findConventions(trace)).explain(worst); }, 0.1);
        const std::shared_ptr<const FrameSet> frames = framesFromZones(trace, trace.zone(worst).facts.site, {});
        for (const auto& set : {std::shared_ptr<const FrameSet>(), frames}) {
            row(set ? "slow frames" : "slow zones", [&] {
                Explainer explainer(trace, conventions);
                findHitches(explainer, set);
            });
        }
        row("compare", [&] {
            std::array<RunSummary, 2> runs;
            parallelFor(2,
                        [&](std::size_t side, std::size_t) { runs[side] = summariseRun(side == 0 ? trace : other); });
            compareRuns(std::span(runs).first(1), std::span(runs).last(1));
        });
    }
    return met ? 0 : 1;
}
