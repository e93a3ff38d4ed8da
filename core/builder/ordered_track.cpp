#include "core/builder/ordered_track.h"

namespace zs {

void OrderedTrack::abandon(std::uint64_t offset) {
    builder_.trace().problems.report(problem::kUnfinishedZone, offset);
    close(std::max(traceEnd_, now_), true);
}

void OrderedTrack::finish(std::uint64_t offset) {
    while (writer_.depth() > 0 || !open_.empty()) abandon(offset);
    std::vector<Lane> lanes;
    writer_.finish(lanes);
    builder_.addLanes(track_, std::move(lanes));
}

void OrderedTrack::spill() {
    staging_ = true;
    open_ = writer_.takeOpen();
    std::vector<Lane> lanes;
    writer_.finish(lanes);
    for (const Lane& lane : lanes) {
        for (ZoneIndex index = 0; index < lane.size(); ++index) stage(lane.zone(index));
    }
}

void OrderedTrack::stage(const Zone& zone) {
    if (zone.duration < 0) builder_.trace().problems.report(problem::kEndsBeforeStart, std::nullopt);
    builder_.stage(track_, {.kind = zone.unfinished ? StagedEvent::Kind::Unfinished : StagedEvent::Kind::Whole,
                            .time = zone.start,
                            .duration = std::max<Nanos>(zone.duration, 0),
                            .facts = zone.facts});
}

}  // namespace zs
