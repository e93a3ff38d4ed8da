#include "core/analysis/neighbours.h"

#include <algorithm>
#include <set>

#include "core/base/search.h"

namespace zs {

std::optional<ZoneId> firstChildOf(const Trace& trace, ZoneId id) {
    const ZoneRun children = trace.childrenOf(id);
    return children.first < children.last ? std::optional(ZoneId{children.lane, children.first}) : std::nullopt;
}

std::optional<ZoneId> neighbourOf(const Trace& trace, ZoneId id, bool forward) {
    id.index = forward ? id.index + 1 : id.index - 1;
    return id.index < trace.lane(id.lane).size() ? std::optional(id) : std::nullopt;
}

std::optional<ZoneId> namesakeOf(const Trace& trace, ZoneId id, bool forward) {
    using Place = std::pair<Nanos, ZoneId>;
    const Zone own = trace.zone(id);
    const Place from{own.start, id};
    const auto precedes = [&](const Place& a, const Place& b) { return forward ? a < b : b < a; };
    std::optional<Place> best;
    std::vector<BlockRun> runs = trace.names.blocksOf({&own.facts.site, 1});
    if (!forward) std::ranges::reverse(runs);
    for (const BlockRun& run : runs) {
        const Lane& lane = trace.lane(run.lane);
        for (std::uint32_t step = 0; step < run.count; ++step) {
            const std::uint32_t block = forward ? run.first + step : run.first + run.count - 1 - step;
            const ZoneSummary& summary = lane.blockSummary(block);
            if (forward ? summary.end < own.start : summary.start > own.start) continue;
            if (best && (forward ? summary.start > best->first : summary.end < best->first)) break;
            const ZoneBlock zones = lane.block(block);
            for (ZoneIndex i = 0; i < zones.size(); ++i) {
                const Place place{zones.start(i), {run.lane, block * kBlockZones + i}};
                if (zones.site(i) == own.facts.site && precedes(from, place) && (!best || precedes(place, *best)))
                    best = place;
            }
        }
    }
    return best ? std::optional(best->second) : std::nullopt;
}

std::vector<std::pair<std::size_t, std::size_t>> flowsFromWithin(const Trace& trace, ZoneId id) {
    const auto firstFrom = [&](ZoneId zone) {
        return partitionPoint<std::size_t>(0, trace.flows.size(),
                                           [&](std::size_t i) { return trace.flows[i].from < zone; });
    };
    std::vector<std::pair<std::size_t, std::size_t>> ranges;
    for (ZoneRun run{id.lane, id.index, id.index + 1}; run.first < run.last; run = trace.childrenOf(run)) {
        const std::pair range{firstFrom({run.lane, run.first}), firstFrom({run.lane, run.last})};
        if (range.first < range.second) ranges.push_back(range);
    }
    return ranges;
}

std::optional<ZoneId> alongFlow(const Trace& trace, ZoneId id, bool forward) {
    if (forward) {
        const auto ranges = flowsFromWithin(trace, id);
        return ranges.empty() ? std::nullopt : std::optional(trace.flows[ranges.front().first].to);
    }
    for (std::optional<ZoneId> zone = id; zone; zone = trace.parentOf(*zone)) {
        if (const std::vector<Flow> flows = trace.flows.arriving(*zone, 1); !flows.empty()) return flows.front().from;
    }
    return std::nullopt;
}

std::vector<Flow> flowChain(const Trace& trace, ZoneId id, std::size_t limit) {
    std::vector<Flow> chain;
    for (const bool forward : {false, true}) {
        const std::size_t most = forward ? limit : limit / 2;
        std::set<ZoneId> seen{id};
        std::vector<ZoneId> waiting{id};
        for (std::size_t next = 0; next < waiting.size() && chain.size() < most; ++next) {
            for (const Flow& flow : forward ? trace.flows.leaving(waiting[next], most - chain.size())
                                            : trace.flows.arriving(waiting[next], most - chain.size())) {
                chain.push_back(flow);
                if (const ZoneId other = forward ? flow.to : flow.from; seen.insert(other).second)
                    waiting.push_back(other);
            }
        }
    }
    std::ranges::stable_sort(chain, {}, &Flow::fromTime);
    return chain;
}

}  // namespace zs
