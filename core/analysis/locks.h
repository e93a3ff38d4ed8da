#pragma once

#include "core/model/resources.h"

namespace zs {

struct LockStatistics {
    std::uint64_t count = 0;
    Nanos wait = 0;  ///< From asking to obtaining, contended or not.
    Nanos longestWait = 0;
    Nanos hold = 0;
    Nanos longestHold = 0;
    std::optional<TimeRange> whenLongest;  ///< The longest wait.
};

/// Over the acquisitions wholly inside `range`.
LockStatistics lockStatistics(const Lock& lock, TimeRange range = kAllTime);

/// The threads that hold the lock at `time`, or else those that wait for it.
std::vector<TrackId> lockUsersAt(const Lock& lock, Nanos time, bool waiting);

}  // namespace zs
