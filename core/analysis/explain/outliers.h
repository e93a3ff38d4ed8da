#pragma once

#include <set>
#include <stop_token>

#include "core/model/trace.h"

namespace zs {

struct Outlier {
    ZoneId zone;
    Nanos excess = 0;  ///< Above the median of its name.
    Nanos median = 0;
};

/// The finished zones that are furthest above their name's median, worst first. Names with too few zones to explain
/// are left out.
std::vector<Outlier> findOutliers(const Trace& trace, std::size_t limit, TimeRange range = kAllTime,
                                  const std::stop_token& stop = {}, const std::set<TrackId>& hidden = {});

}  // namespace zs
