#include "core/model/growth.h"

#include <algorithm>

namespace zs {

bool keepsIds(const Trace& earlier, const Trace& later) {
    const auto onlyGrew = [](const Lane& before, const Lane& after) {
        return before.track() == after.track() && before.depth() == after.depth() && before.size() <= after.size();
    };
    return earlier.isGrowing == later.isGrowing && earlier.memoryPools.size() == later.memoryPools.size() &&
           std::ranges::mismatch(earlier.lanes, later.lanes, onlyGrew).in1 == earlier.lanes.end();
}

std::optional<ZoneId> sameZoneIn(const Trace& later, const Trace& earlier, ZoneId zone) {
    if (&later == &earlier) return zone;
    const Lane& own = earlier.lane(zone.lane);
    const Zone wanted = earlier.zone(zone);
    if (earlier.track(own.track()).kind == TrackKind::Thread)
        return ZoneId{LaneId{later.track(own.track()).firstLane + own.depth()}, zone.index};
    // The other tracks are built anew each time.
    for (std::uint32_t number = 0; number < later.lanes.size(); ++number) {
        const Lane& lane = later.lanes[number];
        const ZoneIndex index = lane.firstStartingFrom(wanted.start);
        if (index < lane.size() && lane.zone(index).start == wanted.start && lane.zone(index).facts == wanted.facts)
            return ZoneId{LaneId{number}, index};
    }
    return std::nullopt;
}

MessageIndex sameMessageIn(const Trace& later, const Trace& earlier, MessageIndex message) {
    const Nanos time = earlier.messages[message].time;
    while (message + 1 < later.messages.size() && later.messages[message].time < time) ++message;
    return message;
}

}  // namespace zs
