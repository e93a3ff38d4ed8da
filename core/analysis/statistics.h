#pragma once

#include <set>
#include <stop_token>

#include "core/model/trace.h"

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
};

struct Statistics {
    std::vector<SiteStatistics> sites;  ///< Largest total first.
    std::uint64_t unfinished = 0;  ///< Left out.
};

/// Exact figures for the zones wholly inside `range`, on the tracks that are not hidden.
Statistics computeStatistics(const Trace& trace, TimeRange range = kAllTime, SiteKind kind = SiteKind::Cpu,
                             const std::stop_token& stop = {}, const std::set<TrackId>& hidden = {});

}  // namespace zs
