#pragma once

#include <algorithm>
#include <concepts>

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

}  // namespace zs
