#pragma once

#include <stop_token>

#include "core/model/trace.h"

namespace zs {

/// The direct children of a zone that share a site.
struct ChildGroup {
    SiteId site{};
    std::uint64_t count = 0;
    Nanos total = 0;  ///< Of the finished ones.
    ZoneId longest;
};

/// Largest total first.
std::vector<ChildGroup> groupChildren(const Trace& trace, ZoneId parent, const std::stop_token& stop = {});

}  // namespace zs
