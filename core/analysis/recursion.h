// A zone inside another of its name took time that the outer one has already counted. Totals leave that out.
#pragma once

#include <set>
#include <span>
#include <stop_token>
#include <vector>

#include "core/model/trace.h"

namespace zs {

/// What makes two zones the same.
enum class SameBy : std::uint8_t { Site, Name, Anything };

/// For each of `sites`, the time of its zones that are inside another that is the same. Only finished zones wholly in
/// `range`, on tracks that are not hidden, take part. It reads only the tracks that have a name at two depths.
std::vector<NestedTime> nestedTimes(const Trace& trace, std::span<const SiteId> sites, SameBy sameBy,
                                    TimeRange range = kAllTime, const std::set<TrackId>& hidden = {},
                                    const std::stop_token& stop = {});

}  // namespace zs
