#include "core/analysis/busy.h"

#include <algorithm>

#include "core/base/error.h"

namespace zs {
namespace {

/// Reads a lane's spans in order.
struct LaneCursor {
    const Lane* lane;
    ZoneIndex next;
    std::optional<ZoneBlock> block;
    TimeRange span;

    bool advance() {
        if (next == lane->size()) return false;
        if (!block || next % kBlockZones == 0) block.emplace(lane->block(next / kBlockZones));
        const ZoneIndex i = next++ % kBlockZones;
        span = {block->start(i), block->start(i) + block->duration(i)};
        return true;
    }
};

}  // namespace

std::optional<TrackLoad> loadOf(const Trace& trace, TrackId id, TimeRange range, std::size_t mostGaps,
                                const std::stop_token& stop) {
    const Track& track = trace.track(id);
    if (track.kind == TrackKind::Sampled || trace.isSummary(id) || (track.zoneCount == 0 && track.schedule.empty()))
        return std::nullopt;
    std::vector<LaneCursor> cursors;
    const auto open = [&](const Lane& lane) { cursors.push_back({&lane, lane.firstEndingFrom(range.start)}); };
    if (track.zoneCount == 0) open(track.schedule.running.lane());
    for (std::uint32_t lane = track.firstLane; lane < track.firstLane + track.laneCount; ++lane) {
        if (trace.lanes[lane].depth() == 0) open(trace.lanes[lane]);
    }
    std::vector<LaneCursor*> heap;
    const auto later = [](const LaneCursor* a, const LaneCursor* b) { return a->span.start > b->span.start; };
    for (LaneCursor& cursor : cursors) {
        if (cursor.advance()) heap.push_back(&cursor);
    }
    std::ranges::make_heap(heap, later);

    TrackLoad load{.track = id, .busy = range.length()};
    if (!track.schedule.empty()) load.running = track.schedule.runningTime(range).value_or(0);
    const auto longer = [](TimeRange a, TimeRange b) {
        return std::pair(a.length(), b.start) > std::pair(b.length(), a.start);
    };
    const auto addGap = [&](TimeRange gap) {
        if (gap.length() <= 0) return;
        load.busy -= gap.length();
        if (load.gaps.size() == mostGaps && (mostGaps == 0 || !longer(gap, load.gaps.back()))) return;
        load.gaps.insert(std::ranges::upper_bound(load.gaps, gap, longer), gap);
        load.gaps.resize(std::min(load.gaps.size(), mostGaps));
    };
    Nanos covered = range.start;
    while (!heap.empty() && heap.front()->span.start < range.end) {
        throwIfStopped(stop);
        std::ranges::pop_heap(heap, later);
        const TimeRange span = heap.back()->span;
        if (span.length() > 0) {
            addGap({covered, span.start});
            covered = std::max(covered, span.end);
        }
        if (heap.back()->advance()) std::ranges::push_heap(heap, later);
        else heap.pop_back();
    }
    addGap({covered, range.end});
    return load;
}

}  // namespace zs
