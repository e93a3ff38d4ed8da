#include "core/analysis/compare/run_summary.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/analysis/compare/name_times.h"
#include "core/analysis/distribution.h"

namespace zs {
namespace {

/// Calls that differ by more than this do different work, and will do the same again in the next run.
constexpr double kMostError = 0.5;

/// The logarithm of the ratio of the times two deviations of rank above and below a percentile.
double spanAround(std::span<const Nanos> sorted, unsigned percent, std::size_t leastRanks) {
    const double deviation = std::sqrt(static_cast<double>(sorted.size()) * percent * (100 - percent)) / 100;
    const std::size_t ranks = std::max(leastRanks, static_cast<std::size_t>(std::ceil(2 * deviation)));
    const std::size_t middle = percentileIndex(sorted.size(), percent);
    return std::log1p(sorted[std::min(sorted.size() - 1, middle + ranks)]) -
           std::log1p(sorted[middle - std::min(middle, ranks)]);
}

NameSummary summaryOf(NameTimes times) {
    constexpr std::size_t kMostSampled = 100;
    NameSummary summary{
        std::move(times.name), times.isFrames, {static_cast<std::int64_t>(times.count), times.total, times.self}};
    const std::span<const Nanos> sorted = times.sorted;
    if (sorted.empty()) return summary;
    const Nanos median = summary.figures.median = sorted[percentileIndex(sorted.size(), 50)];
    summary.figures.p99 = sorted[percentileIndex(sorted.size(), 99)];
    summary.figures.hitches = sorted.end() - std::ranges::upper_bound(sorted, addDurations(median, median));

    double sum = 1;
    double squares = 0;
    for (const Nanos time : sorted) {
        sum += static_cast<double>(time);
        squares += static_cast<double>(time - median) * static_cast<double>(time - median);
    }
    summary.totalError = std::min(kMostError, std::sqrt(squares) / sum);
    summary.medianError = std::min(kMostError, spanAround(sorted, 50, 1) / 4);
    // What lies above the few slowest calls is unknown, so the span counts double.
    summary.p99Error = std::min(kMostError, spanAround(sorted, 99, 3) / 2);
    const std::size_t sampled = std::min(sorted.size(), kMostSampled);
    summary.sample.reserve(sampled);
    for (std::size_t index = 0; index < sampled; ++index)
        summary.sample.push_back(sorted[(2 * index + 1) * sorted.size() / (2 * sampled)]);
    return summary;
}

}  // namespace

RunSummary summariseRun(const Trace& trace, Naming naming, const std::stop_token& stop) {
    const Families families = naming == Naming::Grouped ? Families(trace, stop) : Families();
    RunSummary run{.tick = 1000};
    if (const auto set = trace.isProfile() ? trace.mainSamples() : std::nullopt;
        set && trace.sampleSet(*set).unit != SampleUnit::Nanoseconds)
        run = {.measure = trace.sampleSet(*set)};
    for (NameTimes& times : timesByName(trace, families, stop)) {
        if (times.count == 0) continue;
        const NameSummary& name = run.names.emplace_back(summaryOf(std::move(times)));
        for (const Nanos time : name.sample) run.tick = std::gcd(run.tick, time);
        run.length = addDurations(run.length, std::max<Nanos>(name.figures.self, 0));
    }
    // A zone that never ended is the last of its lane.
    for (const Lane& lane : trace.lanes) {
        const Zone last = lane.zone(lane.size() - 1);
        if (!last.unfinished || trace.site(last.facts.site).kind != SiteKind::Cpu) continue;
        Nanos& longest = run.unfinished[std::string(families.nameOf(trace, last.facts.site))];
        longest = std::max(longest, last.duration);
    }
    if (trace.hasTimes() && !run.measure) run.length = std::min(run.length, trace.bounds.length());
    return run;
}

}  // namespace zs
