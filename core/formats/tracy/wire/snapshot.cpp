#include "core/formats/tracy/wire/snapshot.h"

namespace zs::tracy::wire {
namespace {

/// A copy of `lane` with the duplicates replaced, if it has any.
Lane withoutDuplicates(Lane lane, const Map<SiteId, SiteId>& duplicates, BlockStore& store) {
    bool hasAny = false;
    for (std::uint32_t number = 0; !duplicates.empty() && !hasAny && number < lane.blockCount(); ++number) {
        const ZoneBlock block = lane.block(number);
        for (ZoneIndex index = 0; index < block.size(); ++index)
            hasAny = hasAny || duplicates.contains(block.site(index));
    }
    if (!hasAny) return lane;
    LaneWriter writer(store, lane.track(), lane.depth());
    for (std::uint32_t number = 0; number < lane.blockCount(); ++number) {
        const ZoneBlock block = lane.block(number);
        for (ZoneIndex index = 0; index < block.size(); ++index) {
            Zone zone = block.zone(index);
            if (const auto first = duplicates.find(zone.facts.site); first != duplicates.end())
                zone.facts.site = first->second;
            writer.append(zone);
        }
    }
    return writer.finish();
}

}  // namespace

void Snapshot::addLanes(TrackId track, std::vector<Lane> lanes) {
    for (Lane& lane : lanes) lane = withoutDuplicates(std::move(lane), duplicateSites, builder.blocks());
    builder.addLanes(track, std::move(lanes));
}

}  // namespace zs::tracy::wire
