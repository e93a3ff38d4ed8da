#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/base/time.h"

// Tells change from noise, with the run as the unit. docs/compare.md gives the reasoning.
namespace zs {

inline constexpr double kSignificant = 0.05;
/// Fewer names cannot tell how the whole run moved, or how far names stray from that.
inline constexpr std::size_t kFewestNames = 5;

/// The logarithm of a name's figure in one run.
struct Reading {
    bool isNew = false;
    std::size_t run = 0;  ///< Counted over both sides.
    double value = 0;
    double error = 0;  ///< By the luck of that run's calls.
};
/// In order of run, with at least one on each side.
using Readings = std::vector<Reading>;

/// Changes are logarithms of new / base.
struct Finding {
    double pValue = 1;  ///< Two-sided, and corrected for all the tests made.
    double change = 0;  ///< The part of the change that the p-value speaks for.
    double noise = 0;  ///< The least change that would have been significant.
};

struct TestResult {
    std::vector<Finding> names;
    Finding shared;  ///< Of the change that most names have.
};

struct TestPlan {
    std::size_t runs = 0;  ///< Of both sides.
    std::size_t figures = 1;  ///< How many figures of each name are tested.
    bool onlyAgainstPeers = false;  ///< A change that the names share counts for nothing.
};

TestResult testAcrossRuns(std::span<const Readings> names, const TestPlan& plan);

/// The two-sided p-value of Student's t.
double chanceOfT(double t, double freedom);

/// Cliff's delta: the chance that a new value is above a base one, less the chance that it is below. Both are sorted.
double effectSize(std::span<const Nanos> base, std::span<const Nanos> changed);

}  // namespace zs
