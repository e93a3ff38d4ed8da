#pragma once

#include <deque>

#include "core/formats/tracy/assembly/assembly.h"

namespace zs::tracy::wire {

/// Values by key, in the order in which the keys appeared.
template <class Value>
struct InOrder {
    Value& operator[](std::uint64_t key) {
        const auto [place, isNew] = places.try_emplace(key, entries.size());
        return (isNew ? entries.emplace_back(key, Value()) : entries[place->second]).second;
    }
    Value* find(std::uint64_t key) { return places.contains(key) ? &(*this)[key] : nullptr; }

    std::deque<std::pair<std::uint64_t, Value>> entries;
    Map<std::uint64_t, std::size_t> places;
};

}  // namespace zs::tracy::wire
