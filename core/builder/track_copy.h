// Copies one track's zones and runs to another trace, or those that touch a range.
#pragma once

#include <functional>
#include <stop_token>
#include <vector>

#include "core/builder/id_map.h"
#include "core/builder/part.h"

namespace zs {

/// For a zone that stands for children which were left out, so that its parent keeps its self time.
SiteId standInSite(TraceBuilder& builder, SiteKind kind);

/// Where the zones of one lane went.
struct CopiedLane {
    IndexRange zones;
    std::uint32_t place = 0;  ///< Among the lanes of the new track.
    ZoneIndex firstCopy = 0;  ///< The new index of the first.
};

/// A zone that crosses an edge of `range` keeps its self time and its running time: its children beyond that edge
/// become one zone named kOutsidePart, as long as they were together. Fills in `copied`, which is by lane.
void copyZones(const Trace& from, const Track& track, TimeRange range, IdMap& of, TraceBuilder& builder, TrackId to,
               std::span<CopiedLane> copied, const std::stop_token& stop);

/// With the runs on either side that give the waits at the edges their true length. `unnamed` gives the stand-in for a
/// waker that is not copied.
Schedule copyRuns(const Schedule& schedule, TimeRange range, IdMap& of, BlockStore& store, std::uint16_t firstCore,
                  const std::function<SystemThreadId()>& unnamed);

}  // namespace zs
