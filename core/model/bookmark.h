#pragma once

#include <string>

#include "core/base/time.h"

namespace zs {

/// A moment or a range that the user has named.
struct Bookmark {
    TimeRange time;
    std::string name;
    std::string note;
    bool operator==(const Bookmark&) const = default;

    static void describe(auto&& column) {
        column("time", &Bookmark::time);
        column("name", &Bookmark::name);
        column("note", &Bookmark::note);
    }
};

}  // namespace zs
