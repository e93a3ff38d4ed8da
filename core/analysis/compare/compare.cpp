#include "core/analysis/compare/compare.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/analysis/compare/run_levels.h"
#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/units.h"

namespace zs {
namespace {

/// A name in each run that has it, by side. Runs are counted over both sides.
using Appearances = std::array<std::vector<std::pair<std::size_t, const NameSummary*>>, 2>;

/// What is tested. One slow call can move a P99 or a total, so each is also tested by a figure made from the median.
enum class Measure : std::uint8_t { Median, P99, Total, CountTimesMedian };

std::vector<Measure> measuresOf(CompareMetric metric) {
    if (metric == CompareMetric::Median) return {Measure::Median};
    if (metric == CompareMetric::P99) return {Measure::P99, Measure::Median};
    return {Measure::Total, Measure::CountTimesMedian};
}

double real(std::integral auto value) { return static_cast<double>(value); }
double percentOfLog(double change) { return 100 * std::expm1(change); }

/// The geometric mean without the highest and lowest seventh, which is what the tests compare.
Nanos typicalTime(std::span<const Nanos> sorted) {
    const std::span<const Nanos> kept = sorted.subspan(sorted.size() / 7, sorted.size() - sorted.size() / 7 * 2);
    if (kept.front() == kept.back()) return kept.front();
    double sum = 0;
    for (const Nanos time : kept) sum += std::log1p(time);
    return std::llround(std::min<double>(std::expm1(sum / real(kept.size())), kTimeLimit));
}

RunFigures typicalFigures(const Appearances::value_type& runs) {
    RunFigures typical;
    if (runs.empty()) return typical;
    for (const auto figure : {&RunFigures::count, &RunFigures::total, &RunFigures::self, &RunFigures::median,
                              &RunFigures::p99, &RunFigures::hitches}) {
        std::vector<Nanos> values;
        for (const auto& [run, name] : runs) values.push_back(name->figures.*figure);
        std::ranges::sort(values);
        const bool isCount = figure == &RunFigures::count || figure == &RunFigures::hitches;
        typical.*figure = values[0] < 0 ? kUnknownTime : isCount ? values[values.size() / 2] : typicalTime(values);
    }
    return typical;
}

std::vector<Nanos> pooledSample(const Appearances::value_type& runs) {
    std::vector<Nanos> times;
    for (const auto& [run, name] : runs) times.insert(times.end(), name->sample.begin(), name->sample.end());
    std::ranges::sort(times);
    return times;
}

class Comparer {
public:
    Comparer(std::array<std::span<const RunSummary>, 2> sides, const CompareOptions& options, std::stop_token stop)
        : result_{options, {sides[0].size(), sides[1].size()}}, sides_(sides), stop_(std::move(stop)) {
        std::map<std::pair<bool, std::string_view>, Appearances> matched;
        std::vector<double> lengths;
        for (std::size_t side = 0, number = 0; side < sides.size(); ++side) {
            for (const RunSummary& run : sides[side]) {
                throwIfStopped(stop_);
                for (const NameSummary& name : run.names) {
                    auto& runs = matched[{name.isFrames, name.name}][side];
                    if (runs.empty() || runs.back().first != number) runs.emplace_back(number, &name);
                }
                tick_ = std::max(tick_, real(run.tick));
                if (side == 0) lengths.push_back(real(run.length));
                ++number;
            }
        }
        baseLength_ = quantileOf(std::move(lengths), 0.5);
        for (auto& [key, both] : matched) {
            NameChange& name = result_.names.emplace_back(NameChange{std::string(key.second),
                                                                     key.first,
                                                                     typicalFigures(both[0]),
                                                                     typicalFigures(both[1]),
                                                                     {both[0].size(), both[1].size()}});
            // Recorders that leave out short zones have names that come and go.
            if (!isUsual(name, 0) && (isUsual(name, 1) || name.runs[0] == 0)) name.verdict = Verdict::Appeared;
            if (!isUsual(name, 1) && (isUsual(name, 0) || name.runs[1] == 0)) name.verdict = Verdict::Vanished;
            appearances_.push_back(std::move(both));
        }
        stall_ = likelyStall();
    }

    Comparison compare() && {
        const std::vector<Measure> measures = measuresOf(result_.options.metric);
        std::vector<std::pair<std::vector<std::size_t>, TestResult>> tests;
        tests.reserve(measures.size());
        for (const Measure measure : measures) tests.push_back(test(measure, measures.size()));
        noteDrift(tests.back().first.empty() ? tests.front() : tests.back());
        for (std::size_t index = 0; index < measures.size(); ++index) {
            const auto& [places, findings] = tests[index];
            for (std::size_t each = 0; each < places.size(); ++each)
                judge(result_.names[places[each]], measures[index], findings.names[each]);
        }
        for (std::size_t place = 0; place < result_.names.size(); ++place) {
            throwIfStopped(stop_);
            NameChange& name = result_.names[place];
            result_.tested += name.pValue ? 1 : 0;
            if (!name.pValue || std::min(name.base.median, name.changed.median) < 0) continue;
            std::vector<Nanos> changed = pooledSample(appearances_[place][1]);
            for (Nanos& time : changed) takeOutDrift(time);
            name.effectSize = effectSize(pooledSample(appearances_[place][0]), changed);
        }
        weighNewNames();
        for (NameChange& name : result_.names) lookForHang(name);
        std::ranges::stable_sort(result_.names, {}, [](const NameChange& name) {
            return std::pair(name.verdict, -std::abs(name.changed.total - name.base.total));
        });
        return std::move(result_);
    }

private:
    [[nodiscard]] bool isUsual(const NameChange& name, std::size_t side) const {
        return 2 * name.runs[side] >= result_.runs[side];
    }

    /// The nanoseconds that a zone may lose by being taken off its core a few times. Short runs lose less. Short names
    /// that got faster by luck show how busy the machine is, and raise the estimate.
    [[nodiscard]] double likelyStall() const {
        const double most = std::min(40e6, baseLength_ / 15);
        Nanos gained = 0;
        for (const NameChange& name : result_.names) {
            if (real(name.base.total) < 4 * most) gained = std::max(gained, name.base.total - name.changed.total);
        }
        return std::clamp(3 * real(gained), most / 4, most);
    }

    [[nodiscard]] Reading readingOf(const NameSummary& name, Measure measure) const {
        const auto logOf = [&](Nanos time) { return std::log(real(time) + tick_); };
        const RunFigures& own = name.figures;
        switch (measure) {
            case Measure::Median: return {.value = logOf(own.median), .error = name.medianError};
            case Measure::P99: return {.value = logOf(own.p99), .error = name.p99Error};
            case Measure::Total: return {.value = logOf(own.total), .error = name.totalError};
            default: return {.value = logOf(own.median) + std::log(real(own.count)), .error = name.medianError};
        }
    }

    /// The places of the names that can be tested, and what was found.
    [[nodiscard]] std::pair<std::vector<std::size_t>, TestResult> test(Measure measure, std::size_t measures) const {
        std::vector<std::size_t> places;
        std::vector<Readings> names;
        for (std::size_t place = 0; place < result_.names.size(); ++place) {
            throwIfStopped(stop_);
            const NameChange& name = result_.names[place];
            const auto needed = measure == Measure::Total ? &RunFigures::total : &RunFigures::median;
            if (!isUsual(name, 0) || !isUsual(name, 1) || std::min(name.base.*needed, name.changed.*needed) < 0)
                continue;
            places.push_back(place);
            Readings& readings = names.emplace_back();
            for (std::size_t side = 0; side < 2; ++side) {
                for (const auto& [run, summary] : appearances_[place][side]) {
                    Reading& reading = readings.emplace_back(readingOf(*summary, measure));
                    reading.isNew = side == 1;
                    reading.run = run;
                }
            }
        }
        return {places, testAcrossRuns(names, {result_.runs[0] + result_.runs[1], measures, result_.options.relative})};
    }

    void noteDrift(const std::pair<std::vector<std::size_t>, TestResult>& test) {
        const Finding& shared = test.second.shared;
        result_.driftNoise = percentOfLog(shared.noise);
        if (test.first.size() < kFewestNames) return;
        result_.drift = std::exp(shared.change);
        result_.driftIsReal = shared.pValue < kSignificant;
        for (NameChange& name : result_.names) {
            for (const auto time : {&RunFigures::total, &RunFigures::self, &RunFigures::median, &RunFigures::p99})
                takeOutDrift(name.changed.*time);
        }
    }

    void takeOutDrift(Nanos& time) const {
        if (result_.options.relative && result_.drift && time > 0)
            time = std::llround(std::min<double>(real(time) / *result_.drift, kTimeLimit));
    }

    /// The change in the metric that stalls may explain, where too few calls and runs are there to outvote them.
    [[nodiscard]] double stallIn(const NameChange& name, Measure measure) const {
        const std::int64_t calls = std::min(name.base.count, name.changed.count);
        const auto runs = static_cast<std::int64_t>(std::min(name.runs[0], name.runs[1]));
        // The 99th percentile of fewer than 100 calls is the slowest one, and a total takes every stall.
        if (measure == Measure::P99 && calls < 100) return stall_;
        return runs < 7 && (calls < 5 || measure == Measure::Total) ? stall_ / real(runs) : 0;
    }

    void judge(NameChange& name, Measure measure, const Finding& finding) const {
        const auto figure = figureOf(result_.options.metric);
        const double difference = real(name.changed.*figure - name.base.*figure);
        const double percent = name.percent(figure).value_or(0);
        const double step = tick_ * (measure == Measure::CountTimesMedian ? real(name.base.count) : 1);
        const double stalled = stallIn(name, measure);
        const double larger = real(std::max(name.base.*figure, name.changed.*figure));
        const bool outlastsStalls =
            stalled == 0 ||
            (larger > stalled && std::abs(finding.change) + std::log1p(-stalled / larger) > finding.noise);
        const double pValue =
            difference * finding.change > 0 && std::abs(difference) > step && outlastsStalls ? finding.pValue : 1;
        name.pValue = std::min(name.pValue.value_or(1), pValue);
        const double base = real(name.base.*figure) + 1;
        name.noise = std::min(name.noise.value_or(INFINITY),
                              std::max(percentOfLog(finding.noise), 100 * step / base) + 100 * stalled / base);
        if (name.verdict == Verdict::Untested) name.verdict = Verdict::Same;
        const LeastChange& least = result_.options.least;
        if (pValue >= kSignificant || std::abs(difference) < real(least.time) || std::abs(percent) < least.percent)
            return;
        name.verdict = difference > 0 ? Verdict::Slower : Verdict::Faster;
        const bool isBacking = measure != measuresOf(result_.options.metric)[0];
        const double rise = percentOfLog(finding.change);
        if (difference > 0) name.excess = std::max(name.excess.value_or(0), isBacking ? std::min(percent, rise) : rise);
    }

    /// A new name has no base of its own, so the time that all of them add is held against the length of a run. Time
    /// that only has another name now does not count.
    void weighNewNames() {
        const double allowance = 1 + result_.driftNoise / 100;
        const auto selfOf = [](const RunFigures& run) { return real(run.self < 0 ? run.total : run.self); };
        const auto isNew = [&](const NameChange& name) {
            // A name that is in four new runs and in no base run is unlikely to be there by chance.
            return name.verdict == Verdict::Appeared && !name.isFrames &&
                   (isUsual(name, 1) || (name.runs[0] == 0 && name.runs[1] >= 4));
        };
        double added = 0;
        for (const NameChange& name : result_.names) {
            if (isNew(name))
                added += selfOf(name.changed) * (isUsual(name, 1) ? 1 : real(name.runs[1]) / real(result_.runs[1]));
            if (name.isFrames || !isUsual(name, 0)) continue;
            // It was renamed, or a part of its own time has been given a zone.
            double handedOver = selfOf(name.base) * allowance;
            if (isUsual(name, 1)) {
                const double expected = real(name.changed.total) * selfOf(name.base) / (real(name.base.total) + 1);
                handedOver = std::clamp(expected - selfOf(name.changed), 0.0, handedOver);
            }
            added -= handedOver;
        }
        const double percent = 100 * added / (baseLength_ + 1);
        const LeastChange& least = result_.options.least;
        if (added <= std::max(stall_, real(least.time)) || percent < std::max(1.0, least.percent)) return;
        result_.addedTime = std::llround(std::min<double>(added, kTimeLimit));
        result_.addedPercent = percent;
    }

    /// A zone that never ended has no time to test. But one that always ends in the base, and in most new runs is open
    /// for far longer than it ever took there, hangs.
    void lookForHang(NameChange& name) const {
        const auto openIn = [&](const RunSummary& run) {
            const auto found = run.unfinished.find(name.name);
            return found == run.unfinished.end() ? 0 : real(found->second);
        };
        if (name.isFrames || name.base.p99 < 0 || std::ranges::any_of(sides_[0], openIn)) return;
        std::vector<double> times;
        for (const RunSummary& run : sides_[1]) times.push_back(openIn(run));
        const double open = quantileOf(std::move(times), 0.5);
        if (open <= std::max({3 * real(name.base.p99) + stall_, baseLength_ / 2, real(result_.options.least.time)}))
            return;
        name.verdict = Verdict::Slower;
        name.hungFor = std::llround(std::min<double>(open, kTimeLimit));
        name.excess = 100 * (open / (real(name.base.p99) + 1) - 1);
    }

    Comparison result_;
    std::array<std::span<const RunSummary>, 2> sides_;
    std::stop_token stop_;
    std::vector<Appearances> appearances_;  // of each name
    double tick_ = 1;
    double baseLength_ = 0;
    double stall_ = 0;
};

/// The unit that all the runs share.
SampleUnit unitOf(std::array<std::span<const RunSummary>, 2> sides, const LeastChange& least) {
    const auto nameOf = [](const RunSummary& run) { return run.measure ? run.measure->name : "time"; };
    const RunSummary* first = nullptr;
    for (const std::span<const RunSummary> side : sides) {
        for (const RunSummary& run : side) {
            if (run.names.empty()) continue;
            if (first == nullptr) first = &run;
            if (run.measure != first->measure)
                throw Error(fmt::format("the runs measure different things: {} and {}", nameOf(*first), nameOf(run)));
        }
    }
    if (first == nullptr || !first->measure) return SampleUnit::Nanoseconds;
    if (least.time > 0)
        throw Error(fmt::format("the runs measure {}, so the least change must be a percentage", nameOf(*first)));
    return first->measure->unit;
}

double typicalNoise(const Comparison& comparison) {
    std::vector<std::pair<double, double>> noises;
    double half = 0;
    for (const NameChange& name : comparison.names) {
        if (name.noise) half += noises.emplace_back(*name.noise, real(name.base.total)).second / 2;
    }
    std::ranges::sort(noises);
    for (const auto& [noise, time] : noises) {
        half -= time;
        if (half <= 0) return noise;
    }
    return 0;
}

}  // namespace

bool LeastChange::read(std::string_view text) {
    if (text.ends_with('%')) {
        percent = parseReal(text.substr(0, text.size() - 1)).value_or(-1);
        return percent >= 0 && std::isfinite(percent);
    }
    time = parseDuration(text).value_or(-1);
    return time >= 0;
}

std::optional<double> NameChange::percent(Nanos RunFigures::* figure) const {
    if (verdict == Verdict::Appeared || verdict == Verdict::Vanished || hungFor > 0 ||
        std::min(base.*figure, changed.*figure) < 0)
        return std::nullopt;
    if (base.*figure == 0) return changed.*figure == 0 ? 0 : INFINITY;
    return 100 * real(changed.*figure - base.*figure) / real(base.*figure);
}

std::optional<Nanos> NameChange::difference(Nanos RunFigures::* figure) const {
    const Nanos before = runs[0] == 0 ? 0 : base.*figure;
    const Nanos after = hungFor > 0 ? hungFor : runs[1] == 0 ? 0 : changed.*figure;
    return std::min(before, after) < 0 ? std::nullopt : std::optional(after - before);
}

bool Comparison::regressed(double percent) const {
    return addedPercent > percent ||
           std::ranges::any_of(names, [&](const NameChange& name) { return name.excess > percent; });
}

Nanos RunFigures::* figureOf(CompareMetric metric) {
    return metric == CompareMetric::Median ? &RunFigures::median
           : metric == CompareMetric::P99  ? &RunFigures::p99
                                           : &RunFigures::total;
}

bool hasOnlyTotals(std::span<const RunSummary> runs) {
    return std::ranges::all_of(runs, [](const RunSummary& run) {
        return !run.names.empty() && std::ranges::all_of(run.names, [](const NameSummary& name) {
            return name.figures.median == kUnknownTime;
        });
    });
}

Comparison compareRuns(std::span<const RunSummary> base, std::span<const RunSummary> changed,
                       const CompareOptions& options, const std::stop_token& stop) {
    const SampleUnit unit = unitOf({base, changed}, options.least);
    Comparison comparison = Comparer({base, changed}, options, stop).compare();
    comparison.unit = unit;
    comparison.typicalNoise = typicalNoise(comparison);
    return comparison;
}

}  // namespace zs
