#pragma once

#include <optional>

#include "core/base/time.h"
#include "core/model/ids.h"

namespace zs {

/// Figures over the finished zones of one site. One that a file with only totals cannot give is kUnknownTime.
struct SiteStatistics {
    SiteId site{};
    std::uint64_t count = 0;
    Nanos total = 0;
    Nanos self = 0;
    std::optional<Nanos> running;  ///< Of the zones that have one.
    Nanos mean = 0;
    Nanos median = 0;
    Nanos min = 0;
    Nanos max = 0;
    Nanos p99 = 0;
    std::optional<Nanos> deviation;
    bool operator==(const SiteStatistics&) const = default;
};

}  // namespace zs
