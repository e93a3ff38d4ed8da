#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

#include "core/base/time.h"

namespace zs {

/// The values that would be at these ranks if `values`, which are never negative, were sorted. It may reorder them.
///
/// Many values are first counted into buckets, and only the buckets that hold a rank are searched. That has no
/// branch to mispredict, which makes it several times as fast as partitioning them all.
template <class T, std::size_t N>
std::array<T, N> valuesAtRanks(std::span<T> values, std::array<std::size_t, N> ranks) {
    const auto select = [](std::span<T> among, std::size_t rank) {
        std::nth_element(among.begin(), among.begin() + static_cast<std::ptrdiff_t>(rank), among.end());
        return among[rank];
    };
    // A double's exponent and first 6 bits: in the values' own order, and 64 buckets to each power of two.
    const auto bucketOf = [](T value) {
        return (std::bit_cast<std::uint64_t>(static_cast<double>(value) + 1) >> 46) - (1023 << 6);
    };
    constexpr std::size_t kBuckets = 64 << 6;
    std::array<T, N> found{};
    if (values.size() < kBuckets) {
        std::ranges::transform(ranks, found.begin(), [&](std::size_t rank) { return select(values, rank); });
        return found;
    }

    std::vector<std::size_t> counts(kBuckets);
    for (const T value : values) ++counts[bucketOf(value)];
    std::array<std::size_t, N> buckets{};
    for (std::size_t i = 0; i < N; ++i) {
        while (ranks[i] >= counts[buckets[i]]) ranks[i] -= counts[buckets[i]++];
    }
    std::array<std::vector<T>, N> candidates;
    for (const T value : values) {
        for (std::size_t i = 0; i < N; ++i) {
            if (bucketOf(value) == buckets[i]) candidates[i].push_back(value);
        }
    }
    for (std::size_t i = 0; i < N; ++i) found[i] = select(candidates[i], ranks[i]);
    return found;
}

}  // namespace zs
