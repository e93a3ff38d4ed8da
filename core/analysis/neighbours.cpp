#include "core/analysis/neighbours.h"

#include <algorithm>
#include <set>

#include "core/base/search.h"

namespace zs {

namespace {

/// The places among its track's messages of those at a zone's time.
std::pair<std::size_t, std::size_t> messagesDuring(const Trace& trace, ZoneId id) {
    const Column<MessageIndex>& own = trace.track(trace.trackOf(id)).messages;
    const auto firstFrom = [&](Nanos time) {
        return partitionPoint<std::size_t>(0, own.size(),
                                           [&](std::size_t i) { return trace.messages[own[i]].time < time; });
    };
    return {firstFrom(trace.zone(id).start), firstFrom(trace.zone(id).end() + 1)};
}

bool isWithin(const Trace& trace, FlowEnd end, ZoneId outer) {
    std::optional<ZoneId> zone = trace.zoneAround(end);
    while (zone && zone->lane > outer.lane) zone = trace.parentOf(*zone);
    return zone == outer;
}

}  // namespace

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

void forEachFlowFrom(const Trace& trace, ZoneId id, const std::function<bool(const Flow&)>& visit) {
    const FlowTable& flows = trace.flows;
    for (ZoneRun run{id.lane, id.index, id.index + 1}; run.first < run.last; run = trace.childrenOf(run)) {
        const std::size_t last = flows.firstFrom(ZoneId{run.lane, run.last});
        for (std::size_t index = flows.firstFrom(ZoneId{run.lane, run.first}); index < last; ++index) {
            if (!visit(flows[index])) return;
        }
    }
    const auto [first, last] = messagesDuring(trace, id);
    if (first >= last) return;
    const TrackId track = trace.trackOf(id);
    const Column<MessageIndex>& own = trace.track(track).messages;
    for (std::size_t index = flows.firstFrom(FlowEnd::ofInstant(own[first]));
         index < flows.size() && flows[index].from <= FlowEnd::ofInstant(own[last - 1]); ++index) {
        if (trace.trackOf(flows[index].from) == track && isWithin(trace, flows[index].from, id) && !visit(flows[index]))
            return;
    }
}

std::optional<ZoneId> alongFlow(const Trace& trace, ZoneId id, bool forward) {
    // An instant that is in no zone is passed through.
    const auto zoneAt = [&](FlowEnd end) {
        constexpr int kMostSteps = 100;
        std::optional<ZoneId> zone = trace.zoneAround(end);
        for (int step = 0; !zone && step < kMostSteps; ++step) {
            const std::vector<Flow> next = forward ? trace.flows.leaving(end, 1) : trace.flows.arriving(end, 1);
            if (next.empty()) break;
            zone = trace.zoneAround(end = forward ? next.front().to : next.front().from);
        }
        return zone;
    };
    std::optional<ZoneId> found;
    if (forward) forEachFlowFrom(trace, id, [&](const Flow& flow) { return !(found = zoneAt(flow.to)); });
    for (std::optional<ZoneId> zone = id; !forward && zone && !found; zone = trace.parentOf(*zone)) {
        if (const std::vector<Flow> flows = trace.flows.arriving(*zone, 1); !flows.empty())
            found = zoneAt(flows.front().from);
    }
    return found;
}

std::vector<Flow> flowChain(const Trace& trace, FlowEnd start, std::size_t limit) {
    if (trace.flows.size() == 0) return {};
    std::vector<FlowEnd> starts{start};
    if (!start.isInstant()) {
        const auto [first, last] = messagesDuring(trace, start.zone());
        for (std::size_t place = first; place < std::min(last, first + limit); ++place) {
            const FlowEnd instant = FlowEnd::ofInstant(trace.track(trace.trackOf(start)).messages[place]);
            if (trace.zoneAround(instant) == start.zone()) starts.push_back(instant);
        }
    }
    std::vector<Flow> chain;
    for (const bool forward : {false, true}) {
        const std::size_t most = forward ? limit : limit / 2;
        std::set<FlowEnd> seen(starts.begin(), starts.end());
        std::vector<FlowEnd> waiting = starts;
        for (std::size_t next = 0; next < waiting.size() && chain.size() < most; ++next) {
            for (const Flow& flow : forward ? trace.flows.leaving(waiting[next], most - chain.size())
                                            : trace.flows.arriving(waiting[next], most - chain.size())) {
                chain.push_back(flow);
                if (const FlowEnd other = forward ? flow.to : flow.from; seen.insert(other).second)
                    waiting.push_back(other);
            }
        }
    }
    std::ranges::stable_sort(chain, {}, &Flow::fromTime);
    return chain;
}

}  // namespace zs
