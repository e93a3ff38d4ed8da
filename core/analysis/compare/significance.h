#pragma once

#include <span>

#include "core/base/time.h"

// Tests of whether two lists of times, each sorted and not empty, come from one distribution. Each gives a
// two-sided p-value.
namespace zs {

struct RankTest {
    double pValue = 1;
    /// Cliff's delta: the chance that a new value is above a base one, less the chance that it is below.
    double effectSize = 0;
};

/// Mann and Whitney's U, by the normal approximation with a correction for ties.
RankTest rankTest(std::span<const Nanos> base, std::span<const Nanos> changed);

/// Whether the highest ranks go to one side more often than chance would have it: Fisher's exact test on the top
/// 0.5%, 1% and 2%.
double tailTest(std::span<const Nanos> base, std::span<const Nanos> changed);

/// Whether the sums differ by more than the spread of the values explains. The counts are taken as exact.
double sumTest(std::span<const Nanos> base, std::span<const Nanos> changed);

/// Raises p-values by Holm's method, so that the chance of any false alarm among them is what one alone had.
void correctForMany(std::span<double*> pValues);

}  // namespace zs
