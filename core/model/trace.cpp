#include "core/model/trace.h"

#include "core/base/search.h"

namespace zs {

std::optional<ZoneId> Trace::parentOf(ZoneId id) const {
    if (lane(id.lane).depth() == 0) return std::nullopt;
    const auto above = static_cast<LaneId>(raw(id.lane) - 1);
    const Lane& parents = lane(above);
    const ZoneIndex after =
        partitionPoint(0U, parents.size(), [&](ZoneIndex i) { return parents.zone(i).firstChild <= id.index; });
    return ZoneId{above, after - 1};
}

ZoneRun Trace::childrenOf(ZoneId id) const {
    const std::size_t below = raw(id.lane) + 1;
    if (below == lanes.size() || lanes[below].depth() == 0) return {};
    const Lane& own = lane(id.lane);
    const ZoneIndex last = id.index + 1 < own.size() ? own.zone(id.index + 1).firstChild : lanes[below].size();
    return {static_cast<LaneId>(below), own.zone(id.index).firstChild, last};
}

TrackId Trace::threadOf(LaneId laneId, NoteId noteId) const {
    const TrackId origin = note(noteId).thread;
    return origin == TrackId::None ? lane(laneId).track() : origin;
}

std::optional<Nanos> Trace::runningTime(LaneId laneId, const ZoneBlock& zones, ZoneIndex i) const {
    if (track(lane(laneId).track()).kind != TrackKind::Thread || zones.unfinished(i) ||
        zones.cpuTime(i) == kUnknownTime)
        return std::nullopt;
    return std::min(zones.cpuTime(i), zones.duration(i));
}

std::size_t Trace::threadCount() const {
    return static_cast<std::size_t>(std::ranges::count(tracks, TrackKind::Thread, &Track::kind));
}

std::uint64_t Trace::counterPointCount() const {
    std::uint64_t count = 0;
    for (const Counter& counter : counters) count += counter.points.size();
    return count;
}

}  // namespace zs
