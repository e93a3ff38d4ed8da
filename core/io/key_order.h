#pragma once

#include "core/io/big_vector.h"

namespace zs {

struct Keyed {
    std::uint64_t key;
    std::uint64_t index;
};

/// Equal keys keep their order. It takes linear time, and one pass for each 11 bits in which the keys differ.
void sortByKey(BigVector<Keyed>& entries);

/// A key that sorts as a signed number does.
inline std::uint64_t keyOfSigned(std::int64_t number) { return static_cast<std::uint64_t>(number) ^ (1ULL << 63); }

/// The numbers below `count`, in order of `keyOf(number)`.
template <class KeyOf>
BigVector<Keyed> orderOf(std::size_t count, KeyOf keyOf) {
    BigVector<Keyed> entries;
    entries.reserve(count);
    for (std::size_t index = 0; index < count; ++index) entries.push_back({keyOf(index), index});
    sortByKey(entries);
    return entries;
}

}  // namespace zs
