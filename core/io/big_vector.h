#pragma once

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <vector>

#include "core/io/allocation.h"

// Containers for what grows with a trace. Their memory comes from allocateBytes().

namespace zs {

template <class T>
struct BigAllocator {
    using value_type = T;

    BigAllocator() = default;
    template <class Other>
    BigAllocator(const BigAllocator<Other>& /*other*/) {}

    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may well be a pointer
    T* allocate(std::size_t count) { return static_cast<T*>(allocateBytes(count * sizeof(T), std::size_t{8} << 20)); }
    void deallocate(T* values, std::size_t /*count*/) { Scratch::release(values); }  // NOLINT(bugprone-multi-level-*)
    bool operator==(const BigAllocator&) const = default;
};

/// All of a hash table is in use all the time, so pages that were taken from it would be fetched again at once.
template <class T>
struct HashAllocator : BigAllocator<T> {
    using BigAllocator<T>::BigAllocator;

    T* allocate(std::size_t count) {
        T* const values = BigAllocator<T>::allocate(count);
        Scratch::spare(values);
        return values;
    }
};

template <class T>
using BigVector = std::vector<T, BigAllocator<T>>;

template <class T>
using BigDeque = std::deque<T, BigAllocator<T>>;

template <class Key, class Value, class Usual = absl::flat_hash_map<Key, Value>>
using BigMap = absl::flat_hash_map<Key, Value, typename Usual::hasher, typename Usual::key_equal,
                                   HashAllocator<std::pair<const Key, Value>>>;

/// As std::stable_sort, which would take its working memory from the heap however large that is.
template <class T, class Before>
void stableSort(BigVector<T>& values, Before before) {
    constexpr std::ptrdiff_t kSmall = 1 << 14;
    BigVector<T> left;
    const auto sort = [&](const auto& self, T* first, T* last) -> void {
        if (last - first <= kSmall) return std::stable_sort(first, last, before);
        T* right = first + (last - first) / 2;
        self(self, first, right);
        self(self, right, last);
        left.assign(std::make_move_iterator(first), std::make_move_iterator(right));
        for (T& value : left) {
            while (right != last && before(*right, value)) *first++ = std::move(*right++);
            *first++ = std::move(value);
        }
    };
    if (!std::is_sorted(values.begin(), values.end(), before)) sort(sort, values.data(), values.data() + values.size());
}

template <class T, class Key>
void stableSortBy(BigVector<T>& values, Key key) {
    stableSort(values, [&](const T& a, const T& b) { return std::invoke(key, a) < std::invoke(key, b); });
}

}  // namespace zs
