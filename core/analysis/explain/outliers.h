#pragma once

#include <set>
#include <stop_token>

#include "core/analysis/explain/inquiry.h"

namespace zs {

struct Outlier {
    ZoneId zone;
    Nanos excess = 0;  ///< Above the median of its name.
    Nanos median = 0;
};

/// The finished zones that are furthest above their name's median, worst first. Names with too few zones to explain
/// are left out, and so are zones that only wait for work.
std::vector<Outlier> findOutliers(Inquiry& inquiry, std::size_t limit, TimeRange range = kAllTime,
                                  const std::set<TrackId>& hidden = {});

}  // namespace zs
