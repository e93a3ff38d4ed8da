#include "core/analysis/compare/compare.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "core/analysis/compare/name_times.h"
#include "core/analysis/compare/significance.h"
#include "core/analysis/distribution.h"
#include "core/base/error.h"
#include "core/io/parallel.h"

namespace zs {
namespace {

constexpr double kSignificant = 0.05;

RunFigures figuresOf(const NameTimes* times) {
    if (times == nullptr) return {};
    const auto percentile = [&](unsigned percent) {
        return times->sorted.empty() ? kUnknownTime : times->sorted[percentileIndex(times->sorted.size(), percent)];
    };
    return {static_cast<std::int64_t>(times->count), times->total, times->self, percentile(50), percentile(99)};
}

void divideTimes(std::vector<NameTimes>& names, double divisor) {
    const auto divide = [&](Nanos& time) {
        if (time > 0) time = std::llround(std::min<double>(static_cast<double>(time) / divisor, kTimeLimit));
    };
    for (NameTimes& name : names) {
        divide(name.total);
        divide(name.self);
        std::ranges::for_each(name.sorted, divide);
    }
}

void test(NameChange& name, std::span<const Nanos> base, std::span<const Nanos> changed, CompareMetric metric) {
    // Fewer could never be significant, and would only make the correction harsher for the other names.
    const std::size_t fewest = metric == CompareMetric::P99 ? 100 : 5;
    if (std::min(base.size(), changed.size()) < fewest) return;
    const RankTest ranks = rankTest(base, changed);
    name.effectSize = ranks.effectSize;
    const Nanos RunFigures::* figure = figureOf(metric);
    // A shift of the ranks speaks only for a change in the same direction.
    const double shift = (ranks.effectSize > 0) == (name.changed.*figure > name.base.*figure) ? ranks.pValue : 1;
    name.pValue = metric == CompareMetric::Median ? shift
                  : metric == CompareMetric::P99  ? tailTest(base, changed)
                                                  : std::min(1.0, 2 * std::min(shift, sumTest(base, changed)));
}

/// A machine's speed changes during a run, so names scatter more than their own calls suggest. A change must stand
/// out from that scatter too.
void allowForScatter(Comparison& result) {
    const auto changeOf = [&](const NameChange& name) {
        return std::abs(std::log(static_cast<double>(name.changed.*figureOf(result.metric) + 1) /
                                 static_cast<double>(name.base.*figureOf(result.metric) + 1)));
    };
    std::vector<double> changes;
    for (const NameChange& name : result.names) {
        if (name.pValue) changes.push_back(changeOf(name));
    }
    if (changes.size() < 5) return;
    std::ranges::sort(changes);
    // Four values in five of a normal distribution are within 1.28 deviations.
    const double deviation = changes[(changes.size() - 1) * 4 / 5] / 1.28;
    for (NameChange& name : result.names) {
        if (name.pValue && deviation > 0)
            name.pValue = std::max(*name.pValue, std::erfc(changeOf(name) / deviation / std::numbers::sqrt2));
    }
}

}  // namespace

std::optional<double> NameChange::percent(Nanos RunFigures::* figure) const {
    if (verdict == Verdict::Appeared || verdict == Verdict::Vanished || std::min(base.*figure, changed.*figure) < 0)
        return std::nullopt;
    if (base.*figure == 0) return changed.*figure == 0 ? 0 : INFINITY;
    return 100 * static_cast<double>(changed.*figure - base.*figure) / static_cast<double>(base.*figure);
}

Nanos RunFigures::* figureOf(CompareMetric metric) {
    return metric == CompareMetric::Median ? &RunFigures::median
           : metric == CompareMetric::P99  ? &RunFigures::p99
                                           : &RunFigures::total;
}

Comparison compareRuns(const Trace& base, const Trace& changed, CompareMetric metric, Drift drift,
                       const std::stop_token& stop) {
    std::array<std::vector<NameTimes>, 2> sides;
    parallelFor(sides.size(),
                [&](std::size_t side, std::size_t) { sides[side] = timesByName(side == 0 ? base : changed, stop); });
    std::map<std::pair<bool, std::string_view>, std::array<const NameTimes*, 2>> matched;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        for (const NameTimes& times : sides[side]) matched[{times.isFrames, times.name}][side] = &times;
    }
    const std::vector pairs(matched.begin(), matched.end());

    Comparison result{.metric = metric, .names = std::vector<NameChange>(pairs.size())};
    std::vector<double> ratios;
    for (const auto& [key, both] : pairs) {
        const RunFigures before = figuresOf(both[0]);
        const RunFigures after = figuresOf(both[1]);
        if (std::min(before.count, after.count) >= 5 && std::min(before.median, after.median) > 0)
            ratios.push_back(static_cast<double>(after.median) / static_cast<double>(before.median));
    }
    std::ranges::sort(ratios);
    if (ratios.size() >= 5) result.drift = ratios[ratios.size() / 2];
    if (drift == Drift::Remove && result.drift) divideTimes(sides[1], *result.drift);
    parallelFor(pairs.size(), [&](std::size_t index, std::size_t) {
        throwIfStopped(stop);
        const auto [before, after] = pairs[index].second;
        NameChange& name = result.names[index] = {std::string(pairs[index].first.second), pairs[index].first.first,
                                                  figuresOf(before), figuresOf(after)};
        if (before != nullptr && after != nullptr) test(name, before->sorted, after->sorted, metric);
        else name.verdict = before == nullptr ? Verdict::Appeared : Verdict::Vanished;
    });
    if (drift == Drift::Remove && result.drift) allowForScatter(result);
    std::vector<double*> pValues;
    for (NameChange& name : result.names) {
        if (name.pValue) pValues.push_back(&*name.pValue);
    }
    correctForMany(pValues);
    result.tested = pValues.size();
    for (NameChange& name : result.names) {
        const Nanos change = name.changed.*figureOf(metric) - name.base.*figureOf(metric);
        if (name.pValue)
            name.verdict = *name.pValue >= kSignificant || change == 0 ? Verdict::Same
                           : change > 0                                ? Verdict::Slower
                                                                       : Verdict::Faster;
    }
    std::ranges::stable_sort(result.names, {}, [](const NameChange& name) {
        return std::pair(name.verdict, -std::abs(name.changed.total - name.base.total));
    });
    return result;
}

std::string formatChange(std::optional<double> percent) {
    if (!percent) return {};
    return std::isinf(*percent) ? "from 0"
           : *percent == 0      ? "0%"
                                : fmt::format("{:+.{}f}%", *percent, std::abs(*percent) < 100 ? 1 : 0);
}

}  // namespace zs
