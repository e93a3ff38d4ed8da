#pragma once

#include <stop_token>

#include "core/base/error.h"
#include "core/base/search.h"
#include "core/model/trace.h"

namespace zs {

/// Every block of the trace.
inline std::vector<BlockRun> allBlocks(const Trace& trace) {
    std::vector<BlockRun> runs;
    runs.reserve(trace.lanes.size());
    for (std::size_t lane = 0; lane < trace.lanes.size(); ++lane)
        runs.push_back({static_cast<LaneId>(lane), 0, trace.lanes[lane].blockCount()});
    return runs;
}

/// The parts of `runs` that touch `range`, in pieces of at most `mostBlocks`, for sharing among cores.
inline std::vector<BlockRun> sharesOf(const Trace& trace, std::span<const BlockRun> runs, TimeRange range,
                                      std::uint32_t mostBlocks) {
    std::vector<BlockRun> shares;
    for (const BlockRun& run : runs) {
        const Lane& lane = trace.lane(run.lane);
        std::uint32_t first = run.first;
        std::uint32_t last = run.first + run.count;
        if (!range.contains(trace.bounds)) {
            first = partitionPoint(first, last,
                                   [&](std::uint32_t block) { return lane.blockSummary(block).end < range.start; });
            last = partitionPoint(first, last,
                                  [&](std::uint32_t block) { return lane.blockSummary(block).start <= range.end; });
        }
        for (; first < last; first += shares.back().count)
            shares.push_back({run.lane, first, std::min(mostBlocks, last - first)});
    }
    return shares;
}

inline std::uint64_t blockCountOf(std::span<const BlockRun> runs) {
    std::uint64_t count = 0;
    for (const BlockRun& run : runs) count += run.count;
    return count;
}

/// Calls `visit(first, block, inside)` for each block of `runs` that touches `range`, in order. `first` is the id of
/// its first zone, and `inside(i)` says whether a zone of it lies wholly in the range.
template <class Visitor>
void scanBlocks(const Trace& trace, std::span<const BlockRun> runs, TimeRange range, const std::stop_token& stop,
                Visitor visit) {
    for (const BlockRun& run : runs) {
        const Lane& lane = trace.lane(run.lane);
        const auto isEarly = [&](std::uint32_t block) { return lane.blockSummary(block).end < range.start; };
        for (std::uint32_t block = gallop(run.first, run.first + run.count, isEarly); block < run.first + run.count;
             ++block) {
            const ZoneSummary& summary = lane.blockSummary(block);
            if (summary.start > range.end) break;
            throwIfStopped(stop);
            const ZoneBlock zones = lane.block(block);
            visit(ZoneId{run.lane, block * kBlockZones}, zones,
                  [&, all = range.contains({summary.start, summary.end})](ZoneIndex i) {
                      return all || range.contains({zones.start(i), zones.start(i) + zones.duration(i)});
                  });
        }
    }
}

/// Calls `visit(id, block, index in the block)` for each zone of `runs` that lies wholly in `range`, in order of id.
template <class Visitor>
void scanZones(const Trace& trace, std::span<const BlockRun> runs, TimeRange range, const std::stop_token& stop,
               Visitor visit) {
    scanBlocks(trace, runs, range, stop, [&](ZoneId first, const ZoneBlock& zones, auto inside) {
        for (ZoneIndex i = 0; i < zones.size(); ++i) {
            if (inside(i)) visit(ZoneId{first.lane, first.index + i}, zones, i);
        }
    });
}

}  // namespace zs
