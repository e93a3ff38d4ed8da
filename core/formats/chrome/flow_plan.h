#pragma once

// Where to write each end of each flow, so that Perfetto and Zonescope both attach it to the right zone.
//
// Zonescope takes the innermost zone at the event's time. Perfetto sorts by time, and at equal times puts E events
// first, then X events from the longest, then the rest in the order of the file. It takes the slice that began last
// and that it has not closed yet; and it closes an X event or an instant only when the next slice of that thread
// begins or ends.

#include <map>
#include <set>
#include <stop_token>
#include <vector>

#include "core/model/trace.h"

namespace zs::chrome {

struct FlowPlan {
    struct End {
        std::size_t flow = 0;
        bool leaves = false;
        Nanos time = 0;
    };

    FlowPlan(const Trace& trace, const std::stop_token& stop);

    std::vector<End> afterZones;  ///< After all zones, and before the instants.
    std::multimap<FlowEnd, End> afterBegin;  ///< Straight after the zone's or the instant's own event.
    std::map<ZoneId, End> byBindId;  ///< In the zone's own event, which has room for one and for no name.
    std::set<ZoneId> asEdges;  ///< Outermost zones that must be written as B and E events, with all inside them.
    std::uint64_t leftOut = 0;
};

/// Whether the zones under `top` may be written as B and E events: no others on their tid may overlap them.
bool mayBeEdges(const Trace& trace, LaneId top);

}  // namespace zs::chrome
