#pragma once

#include <set>
#include <stop_token>

#include "core/model/trace.h"

namespace zs {

struct SiteFigures : SiteStatistics {
    /// Here and in `running`, a zone inside another of the site adds nothing. Nor does a summary, to these or `self`.
    Nanos total = 0;

    bool operator==(const SiteFigures&) const = default;
};

struct Statistics {
    std::vector<SiteFigures> sites;  ///< Largest total first.
    std::uint64_t unfinished = 0;  ///< Left out.
    bool isFromTotals = false;  ///< The file summed up the calls itself, so there are no medians.
};

/// Exact figures for the zones wholly inside `range`, on the tracks that are not hidden.
Statistics computeStatistics(const Trace& trace, TimeRange range = kAllTime, SiteKind kind = SiteKind::Cpu,
                             const std::stop_token& stop = {}, const std::set<TrackId>& hidden = {});

StoredStatistics statisticsToStore(const Trace& trace, const std::stop_token& stop = {});

}  // namespace zs
