#include "core/analysis/overview.h"

#include <map>

#include "core/analysis/matches.h"
#include "core/base/error.h"

namespace zs {

Standouts findStandouts(const Trace& trace, const Families& families, std::size_t most, const std::stop_token& stop) {
    Statistics statistics = computeStatistics(trace, kAllTime, SiteKind::Cpu, stop);
    Standouts found;
    mergeFamilies(trace, families, statistics, kAllTime, {}, stop);
    std::erase_if(statistics.sites,
                  [&](const SiteFigures& each) { return each.self <= 0 || trace.isOutsidePart(each.site); });
    // Async zones and a compositor's frames overlap the threads' work, and are none of their own.
    const auto isWork = [&](const SiteFigures& each) {
        const std::vector<BlockRun> blocks =
            trace.hasTimes() ? trace.names.blocksOf({&each.site, 1}) : std::vector<BlockRun>();
        return !blocks.empty() && trace.track(trace.lane(blocks.front().lane).track()).kind == TrackKind::Thread;
    };
    if (std::ranges::any_of(statistics.sites, isWork)) std::erase_if(statistics.sites, std::not_fn(isWork));
    for (const SiteFigures& figures : statistics.sites) found.selfTime = addDurations(found.selfTime, figures.self);
    found.costliest.resize(std::min(most, statistics.sites.size()));
    std::ranges::partial_sort_copy(statistics.sites, found.costliest, std::greater(), &SiteFigures::self,
                                   &SiteFigures::self);
    return found;
}

std::vector<Problem> faultsOf(const Trace& trace) {
    std::vector<Problem> faults = trace.problems.list();
    std::erase_if(faults, [](const Problem& each) {
        return each.kind == problem::kUnsupported.key || each.kind == problem::kUnfinishedZone.key ||
               each.kind == problem::kUnboundFlow.key || each.kind == problem::kStrayEnd.key;
    });
    return faults;
}

std::vector<ZoneIndex> longestFrames(const FrameSet& set, std::size_t most) {
    struct Stretch {
        ZoneIndex first;
        ZoneIndex longest;
        ZoneIndex last;
    };
    std::multimap<Nanos, Stretch, std::greater<>> stretches;
    const auto add = [&](ZoneIndex first, ZoneIndex last) {
        if (first >= last) return;
        const ZoneIndex longest = set.longestOf(first, last);
        stretches.insert({set.timeOf(longest).length(), {first, longest, last}});
    };
    add(set.firstWhole, set.endOfWhole);
    std::vector<ZoneIndex> frames;
    while (frames.size() < most && !stretches.empty()) {
        const Stretch stretch = stretches.extract(stretches.begin()).mapped();
        frames.push_back(stretch.longest);
        add(stretch.first, stretch.longest);
        add(stretch.longest + 1, stretch.last);
    }
    return frames;
}

std::vector<Nanos> timeInFrames(const Trace& trace, const FrameSet& set, const ZoneSet& zones,
                                const std::stop_token& stop) {
    std::vector<Nanos> times(set.frames.size());
    for (const Track& track : trace.tracks) {
        Nanos counted = -kTimeLimit;
        const auto add = [&](LaneId, const ZoneBlock& block, ZoneIndex i) {
            const TimeRange range{std::max(block.start(i), counted), block.start(i) + block.duration(i)};
            if (range.start >= range.end) return;
            counted = range.end;
            for (ZoneIndex frame = set.frames.lane().firstEndingFrom(range.start);
                 frame < set.frames.size() && set.frames.range(frame).start < range.end; ++frame) {
                const TimeRange own = set.frames.range(frame);
                times[frame] =
                    addDurations(times[frame], std::min(own.end, range.end) - std::max(own.start, range.start));
            }
        };
        forEachByStart(trace, zones.blocksOf(LaneId{track.firstLane}, track.laneCount), stop, add);
    }
    return times;
}

}  // namespace zs
