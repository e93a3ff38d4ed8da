#pragma once

#include <map>
#include <optional>

#include "core/base/time.h"
#include "core/model/column.h"
#include "core/model/zone.h"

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

struct ValueCount {
    Nanos value = 0;
    std::uint64_t count = 0;
};

/// Figures for the whole trace that a saved file has, so that no zone is read for them.
struct StoredStatistics {
    std::map<SiteKind, Column<SiteStatistics>> sites;  ///< Largest total first.
    std::map<SiteId, Column<ValueCount>> durations;  ///< Ascending; only for sites with very many zones.
};

}  // namespace zs
