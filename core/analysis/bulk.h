#pragma once

#include "core/model/trace.h"

namespace zs {

/// Where a trace's events are, without the few that are far away, as from a wrong clock or a ring buffer.
struct Bulk {
    struct Strays {
        std::uint64_t count = 0;
        Nanos nearest = 0;  ///< The start of the one that is closest to the rest.
    };

    TimeRange time;  ///< On a side with no strays, it reaches the trace's bound.
    Strays before;
    Strays after;
};

/// It looks at a few events of each track, so the cost follows the tracks.
Bulk findBulk(const Trace& trace);

}  // namespace zs
