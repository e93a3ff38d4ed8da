#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "core/base/role.h"

namespace zs {

using Nanos = std::int64_t;

/// Readers refuse times beyond this (126 years), so the difference of any two fits in a Nanos.
inline constexpr Nanos kTimeLimit = 4'000'000'000'000'000'000;

/// The end of what never ended.
inline constexpr Nanos kNoEnd = kTimeLimit + 1;
// The roles of a length of time, and of a sum of lengths.
inline constexpr Role kLength = upTo(2 * kTimeLimit);
inline constexpr Role kSum = upTo(INT64_MAX);

/// A span of time, both ends included.
struct TimeRange {
    Nanos start = 0;
    Nanos end = 0;

    [[nodiscard]] Nanos length() const { return end - start; }
    [[nodiscard]] bool contains(Nanos time) const { return start <= time && time <= end; }
    [[nodiscard]] bool contains(TimeRange other) const { return start <= other.start && other.end <= end; }
    /// Its length is negative if they are apart.
    [[nodiscard]] TimeRange cutTo(TimeRange other) const {
        return {std::max(start, other.start), std::min(end, other.end)};
    }
    bool operator==(const TimeRange&) const = default;

    static void describe(auto&& column) {
        column("start", &TimeRange::start, kTime);
        column("end", &TimeRange::end, kEndTime);
    }
};

inline constexpr TimeRange kAllTime{-kTimeLimit, kTimeLimit};

/// Sums durations; a total too large to hold stays at the maximum instead of wrapping.
inline Nanos addDurations(Nanos a, Nanos b) {
    const auto sum = static_cast<Nanos>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
    const bool hasWrapped = ((a ^ sum) & (b ^ sum)) < 0;
    return hasWrapped ? std::numeric_limits<Nanos>::max() : sum;
}

}  // namespace zs
