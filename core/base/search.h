#pragma once

#include <algorithm>
#include <concepts>

#include "core/base/time.h"

namespace zs {

/// The first index in [first, last) where `before` is false. It must be true and then false.
template <std::integral Index, class Predicate>
Index partitionPoint(Index first, Index last, Predicate before) {
    while (first < last) {
        const Index middle = first + (last - first) / 2;
        if (before(middle)) first = middle + 1;
        else last = middle;
    }
    return first;
}

/// As partitionPoint, at a cost that follows the distance from `first` to the answer.
template <std::integral Index, class Predicate>
Index gallop(Index first, Index last, Predicate before) {
    Index stride = 1;
    while (last - first > stride && before(first + stride - 1)) {
        first += stride;
        stride *= 2;
    }
    return partitionPoint<Index>(first, first + std::min<Index>(stride, last - first), before);
}

/// As partitionPoint, at a cost that follows the distance from `guess` to the answer.
template <std::integral Index, class Predicate>
Index searchNear(Index first, Index last, Index guess, Predicate before) {
    guess = std::clamp(guess, first, last);
    const Index back = gallop<Index>(0, guess - first, [&](Index steps) { return !before(guess - 1 - steps); });
    return back > 0 ? guess - back : gallop(guess, last, before);
}

/// The indexes from `first` up to but not including `last`.
struct IndexRange {
    std::size_t first = 0;
    std::size_t last = 0;

    [[nodiscard]] bool empty() const { return first >= last; }
};

/// Those of `count` things in time order whose time is in `range`.
template <class TimeOf>
IndexRange indexesIn(TimeRange range, std::size_t count, TimeOf timeOf) {
    const auto first = partitionPoint<std::size_t>(0, count, [&](std::size_t i) { return timeOf(i) < range.start; });
    return {first, gallop(first, count, [&](std::size_t i) { return timeOf(i) <= range.end; })};
}

}  // namespace zs
