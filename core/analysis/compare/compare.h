#pragma once

#include <array>
#include <span>

#include "core/analysis/compare/run_summary.h"
#include "core/base/language.h"

namespace zs {

enum class CompareMetric : std::uint8_t { Median, P99, Total };
inline constexpr std::array<const char*, 3> kCompareMetricKeys{"median", "p99", "total"};

enum class Verdict : std::uint8_t { Slower, Faster, Appeared, Vanished, Same, Untested };
/// Scripts depend on these.
inline constexpr std::array<const char*, 6> kVerdictKeys{translatable("slower"),   translatable("faster"),
                                                         translatable("appeared"), translatable("vanished"),
                                                         translatable("same"),     translatable("untested")};

/// A change that is smaller than either of these does not matter, however sure it is.
struct LeastChange {
    /// Reads a time such as `2ms`, or a percentage such as `5%`. False if it is neither.
    bool read(std::string_view text);
    bool operator==(const LeastChange&) const = default;

    Nanos time = 0;
    double percent = 0;
};

struct CompareOptions {
    CompareMetric metric = CompareMetric::Median;
    /// Divides all new times by the drift, and counts only changes that stand out from the other names'.
    bool relative = false;
    LeastChange least;
    bool operator==(const CompareOptions&) const = default;
};

struct NameChange {
    std::string name;
    bool isFrames = false;
    /// Each figure is typical of the side's runs that have the name.
    RunFigures base;
    RunFigures changed;
    std::array<std::size_t, 2> runs{};  ///< How many those are.
    Verdict verdict = Verdict::Untested;
    std::optional<double> pValue;  ///< Corrected for the number of names.
    std::optional<double> effectSize;
    std::optional<double> noise;  ///< About the least rise, in percent, that these runs could tell from noise.
    /// Of a slower name: its rise in percent, with the machine's part taken out. A limit is held against it.
    std::optional<double> excess;
    Nanos hungFor = 0;  ///< It ends in the base, and in the new runs it was still open after this long.

    /// Nothing if either side lacks the figure. It is infinite for a rise from 0.
    [[nodiscard]] std::optional<double> percent(Nanos RunFigures::* figure) const;
    /// New less base. A side that lacks the name counts as 0.
    [[nodiscard]] std::optional<Nanos> difference(Nanos RunFigures::* figure) const;
};

Nanos RunFigures::* figureOf(CompareMetric metric);

struct Comparison {
    CompareOptions options;
    std::array<std::size_t, 2> runs{};
    std::vector<NameChange> names;  ///< In order of verdict, and then of the time that was gained or lost.
    std::size_t tested = 0;
    SampleUnit unit = SampleUnit::Nanoseconds;  ///< Of all that is called a time.
    /// New time / base time of the middle name: how much the whole run moved. It takes five names.
    std::optional<double> drift;
    double driftNoise = 0;  ///< The least such rise, in percent, that these runs could tell from the machine's.
    bool driftIsReal = false;
    double typicalNoise = 0;  ///< Half of the time is in names whose noise is no more than this.
    Nanos addedTime = 0;  ///< What new names add to a run, if that is more than noise.
    double addedPercent = 0;  ///< The same, of a base run's length.

    /// Whether a name is slower by more than `percent`, or new names add more than that.
    [[nodiscard]] bool regressed(double percent) const;
};

/// Whether no name has a median or a P99, as in a profile.
bool hasOnlyTotals(std::span<const RunSummary> runs);

/// Matches zones by name, and frame sets by title. Neither side may be empty. docs/compare.md gives the method.
/// Throws Error if the runs measure different things.
Comparison compareRuns(std::span<const RunSummary> base, std::span<const RunSummary> changed,
                       const CompareOptions& options = {}, const std::stop_token& stop = {});

}  // namespace zs
