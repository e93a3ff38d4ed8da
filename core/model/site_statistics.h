#pragma once

#include <map>
#include <optional>

#include "core/base/time.h"
#include "core/model/table.h"
#include "core/model/zone.h"

namespace zs {

/// Figures over the finished zones of one site. One that a file with only totals cannot give is kUnknownTime.
struct SiteStatistics {
    SiteId site{};
    std::uint64_t count = 0;
    Nanos sum = 0;  ///< Of all durations, so recursion is counted at each level.
    Nanos self = 0;
    std::optional<Nanos> running;  ///< Of the zones that have one.
    Nanos mean = 0;
    Nanos median = 0;
    Nanos min = 0;
    Nanos max = 0;
    Nanos p99 = 0;
    std::optional<Nanos> deviation;
    bool operator==(const SiteStatistics&) const = default;

    static void describe(auto&& column) {
        column("site", &SiteStatistics::site);
        column("count", &SiteStatistics::count);
        column("sum", &SiteStatistics::sum);
        column("self", &SiteStatistics::self);
        column("running", &SiteStatistics::running, kSum);
        column("mean", &SiteStatistics::mean);
        column("median", &SiteStatistics::median);
        column("min", &SiteStatistics::min);
        column("max", &SiteStatistics::max);
        column("p99", &SiteStatistics::p99);
        column("deviation", &SiteStatistics::deviation, kSum);
    }
};

/// The time of zones that are inside another of their kind, which a total must not count again.
struct NestedTime {
    Nanos time = 0;
    Nanos running = 0;

    static void describe(auto&& column) {
        column("time", &NestedTime::time, kSum);
        column("running", &NestedTime::running, kSum);
    }
};

struct ValueCount {
    Nanos value = 0;
    std::uint64_t count = 0;

    static void describe(auto&& column) {
        column("value", &ValueCount::value, kLength);
        column("count", &ValueCount::count);
    }
};

/// A zone's id, which is checked when it is used.
struct StoredZone {
    std::uint32_t lane = 0;
    std::uint32_t index = 0;

    static void describe(auto&& column) {
        column("lane", &StoredZone::lane);
        column("index", &StoredZone::index);
    }
};

/// Figures for the whole trace that a saved file has, so that no zone is read for them.
struct StoredStatistics {
    std::map<SiteKind, Table<SiteStatistics>> sites;
    std::optional<std::map<SiteId, NestedTime>> nested;  ///< Of the sites that have any, if the file has this.
    std::map<SiteId, Column<ValueCount>> durations;  ///< Ascending; only for sites with very many zones.
    std::map<SiteId, Column<StoredZone>> longest;  ///< The first few of such sites, longest first.

    static void describe(auto&& column) {
        column("sites", &StoredStatistics::sites);
        column("nested", &StoredStatistics::nested);
        column("durations", &StoredStatistics::durations);
        column("longest", &StoredStatistics::longest);
    }
};

}  // namespace zs
