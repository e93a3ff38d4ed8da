#include "core/analysis/frames.h"

#include <algorithm>

#include "core/analysis/find.h"
#include "core/builder/strips.h"

namespace zs {
namespace {

struct Owner {
    ByteHeap heap;
    FrameSet set;
};

}  // namespace

Distribution frameTimes(const FrameSet& set) {
    std::vector<Nanos> times;
    for (ZoneIndex index = set.firstWhole; index < set.endOfWhole; ++index) times.push_back(set.timeOf(index).length());
    return Distribution(times);
}

std::shared_ptr<const FrameSet> frameSetOf(std::string name, std::vector<FrameFacts> frames,
                                           std::int64_t numberOfFirst) {
    std::ranges::stable_sort(frames, {}, [](const FrameFacts& frame) { return frame.time.start; });
    const auto owner = std::make_shared<Owner>();
    BlockStore store(owner->heap);
    StripWriter strip(store);
    for (std::size_t index = 0; index < frames.size(); ++index)
        strip.append(frames[index].time.cutTo(
            {-kTimeLimit, index + 1 < frames.size() ? frames[index + 1].time.start : kTimeLimit}));
    owner->set = {.name = std::move(name),
                  .continuous = false,
                  .endOfWhole = strip.size(),
                  .numberOfFirst = numberOfFirst,
                  .facts = std::move(frames)};
    owner->set.frames = strip.finish();
    return {owner, &owner->set};
}

std::shared_ptr<const FrameSet> framesFromZones(const Trace& trace, SiteId site, const std::stop_token& stop) {
    std::vector<TimeRange> zones;
    findZones(trace, {.sites = {site}}, stop).zones.forEach([&](ZoneId id) {
        zones.push_back(trace.zone(id).range());
    });
    std::ranges::sort(zones, {}, &TimeRange::start);

    const auto owner = std::make_shared<Owner>();
    BlockStore store(owner->heap);
    StripWriter frames(store);
    for (auto zone = zones.begin(); zone != zones.end();) {
        TimeRange frame = *zone;
        for (++zone; zone != zones.end() && zone->start < frame.end; ++zone) frame.end = std::max(frame.end, zone->end);
        frames.append(frame);
    }
    owner->set = {.name = std::string(trace.name(site)), .continuous = false, .endOfWhole = frames.size()};
    owner->set.frames = frames.finish();
    return {owner, &owner->set};
}

}  // namespace zs
