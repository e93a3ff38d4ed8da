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
};

}  // namespace zs
