#pragma once

#include <array>
#include <stop_token>
#include <string>
#include <vector>

#include "core/model/trace.h"

namespace zs {

enum class CompareMetric : std::uint8_t { Median, P99, Total };
inline constexpr std::array kCompareMetricKeys{"median", "p99", "total"};

enum class Verdict : std::uint8_t { Slower, Faster, Appeared, Vanished, Same, Untested };
/// Scripts depend on these.
inline constexpr std::array kVerdictKeys{"slower", "faster", "appeared", "vanished", "same", "untested"};

/// A name's figures in one run. One that the file cannot give is kUnknownTime.
struct RunFigures {
    std::int64_t count = 0;
    Nanos total = 0;
    Nanos self = kUnknownTime;
    Nanos median = kUnknownTime;
    Nanos p99 = kUnknownTime;
};

struct NameChange {
    std::string name;
    bool isFrames = false;
    RunFigures base;
    RunFigures changed;
    Verdict verdict = Verdict::Untested;
    std::optional<double> pValue;  ///< Of the metric's test, corrected for the number of names.
    std::optional<double> effectSize;

    /// Nothing if either side lacks the figure. It is infinite for a rise from 0.
    [[nodiscard]] std::optional<double> percent(Nanos RunFigures::* figure) const;
};

Nanos RunFigures::* figureOf(CompareMetric metric);

struct Comparison {
    CompareMetric metric = CompareMetric::Median;
    std::vector<NameChange> names;  ///< In order of verdict, and then of the time that was gained or lost.
    std::size_t tested = 0;
    /// The median over the names of new median / base median: how much the whole run moved. It takes five names.
    std::optional<double> drift;

    /// Whether a name is significantly slower, by more than `percent`.
    [[nodiscard]] bool regressed(const NameChange& name, double percent) const {
        return name.verdict == Verdict::Slower && name.percent(figureOf(metric)) > percent;
    }
};

/// Removing it divides all new times by it, and counts only changes that stand out from the other names'.
enum class Drift : std::uint8_t { Keep, Remove };

/// Matches zones by name, and frame sets by title. A change counts when its corrected p-value is below 0.05.
Comparison compareRuns(const Trace& base, const Trace& changed, CompareMetric metric, Drift drift = Drift::Keep,
                       const std::stop_token& stop = {});

/// Such as `+12.5%`.
std::string formatChange(std::optional<double> percent);

}  // namespace zs
