#pragma once

#include <ranges>

#include "core/model/trace.h"

namespace zs {

template <class T>
concept MapLike = requires { typename T::mapped_type; };
template <class T>
concept VectorLike = std::same_as<T, std::vector<typename T::value_type>>;

/// Calls `visit(leaf, role)` for all that `value` declares, however deep: single values, text, heaps, columns, tables
/// and lanes.
template <class T, class Visit>
void walk(T& value, Visit& visit, Role role = {}) {
    if constexpr (std::same_as<T, TableSet>) {
        for (const auto& [name, table] : value.all()) visit(*table, role);
    } else if constexpr (Described<T> && !std::same_as<T, Lane>) {
        T::describe([&](std::string_view, auto member, Role own = {}) { walk(value.*member, visit, own); });
    } else if constexpr (kIsOptional<T>) {
        if (value) walk(*value, visit, role);
    } else if constexpr (MapLike<T>) {
        for (auto& [key, item] : value) {
            visit(key, role);
            walk(item, visit);
        }
    } else if constexpr (VectorLike<T>) {
        for (auto& item : value) walk(item, visit, role);
    } else {
        visit(value, role);
    }
}

}  // namespace zs
