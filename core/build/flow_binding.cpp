#include "core/build/flow_binding.h"

#include <algorithm>
#include <span>
#include <tuple>

namespace zs {
namespace {

std::optional<ZoneIndex> candidateIn(const Lane& lane, const FlowPoint& point) {
    for (ZoneIndex index = lane.firstStartingFrom(point.time); index < lane.size(); ++index) {
        if (point.binding == FlowPoint::Binding::Next) return index;
        const Zone zone = lane.zone(index);
        if (zone.start != point.time) break;
        if (zone.facts.site == point.site) return index;
    }
    return std::nullopt;
}

std::optional<ZoneId> zoneOf(const Trace& trace, const FlowPoint& point) {
    if (point.binding == FlowPoint::Binding::Enclosing) return trace.innermostAt(point.track, point.time);
    const Track& track = trace.track(point.track);
    std::optional<ZoneId> best;
    Nanos bestStart = 0;
    for (std::uint32_t lane = track.firstLane; lane < track.firstLane + track.laneCount; ++lane) {
        const auto index = candidateIn(trace.lanes[lane], point);
        if (!index) continue;
        const Nanos start = trace.lanes[lane].zone(*index).start;
        if (!best || start < bestStart) {
            best = ZoneId{static_cast<LaneId>(lane), *index};
            bestStart = start;
        }
    }
    return best;
}

void linkChain(std::span<FlowPoint> chain, Trace& trace, std::vector<Flow>& flows) {
    // Two clocks, such as a CPU's and a GPU's, can put the only end before the only start.
    if (chain.size() == 2 && chain[1].role == FlowPoint::Role::Start && chain[0].role != FlowPoint::Role::Start)
        std::swap(chain[0], chain[1]);

    const FlowPoint* origin = nullptr;
    ZoneId originZone;
    bool originLinked = false;
    const auto dropOrigin = [&] {
        if (origin != nullptr && !originLinked) trace.problems.report(problem::kUnboundFlow, origin->offset);
        origin = nullptr;
    };
    for (const FlowPoint& point : chain) {
        if (point.role == FlowPoint::Role::Start) dropOrigin();
        const std::optional<ZoneId> zone = zoneOf(trace, point);
        const bool isLast = point.role == FlowPoint::Role::Last;
        if (!zone || (origin == nullptr && (point.role == FlowPoint::Role::End || isLast))) {
            trace.problems.report(problem::kUnboundFlow, point.offset);
            if (isLast) dropOrigin();
            continue;
        }
        const bool linked = origin != nullptr;
        if (linked) {
            const Nanos arrival = std::max(point.time, trace.zone(*zone).start);
            flows.push_back(
                {.from = originZone, .to = *zone, .fromTime = origin->time, .toTime = arrival, .isLink = point.isLink});
        }
        originLinked = linked;
        // The origin stays after an end, because one start may lead to several.
        if (point.role == FlowPoint::Role::End) continue;
        origin = isLast ? nullptr : &point;
        originZone = *zone;
    }
    dropOrigin();
}

}  // namespace

void bindFlows(std::vector<FlowPoint> points, Trace& trace) {
    std::ranges::stable_sort(points, [](const FlowPoint& a, const FlowPoint& b) {
        return std::tie(a.key, a.time) < std::tie(b.key, b.time);
    });
    std::vector<Flow> flows;
    for (auto first = points.begin(); first != points.end();) {
        const auto last =
            std::find_if(first, points.end(), [&](const FlowPoint& point) { return point.key != first->key; });
        linkChain({first, last}, trace, flows);
        first = last;
    }
    std::ranges::stable_sort(flows, {}, &Flow::toTime);
    trace.flows = FlowTable(std::move(flows));
}

}  // namespace zs
