#pragma once

#include <set>

namespace zs::ui {

/// Takes `value` out if it is there, and otherwise puts it in.
template <class T>
void flip(std::set<T>& set, const T& value) {
    if (set.erase(value) == 0) set.insert(value);
}

}  // namespace zs::ui
