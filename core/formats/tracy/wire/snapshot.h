#pragma once

#include "core/formats/tracy/assembly/assembly.h"

namespace zs::tracy::wire {

// How long the newest records wait for earlier ones that are still on their way.
inline constexpr Nanos kThreadsWait = 250'000'000;
inline constexpr Nanos kSystemWait = 1'000'000'000;

/// One snapshot in the making.
struct Snapshot : Assembly {
    using Assembly::Assembly;

    /// Gives a track its zones, with the duplicate sites replaced.
    void addLanes(TrackId track, std::vector<Lane> lanes);

    bool isFinal = false;  ///< Nothing more will come, so what is missing is a problem.
    Map<SiteId, SiteId> duplicateSites;
};

}  // namespace zs::tracy::wire
