#include "core/build/flow_binding.h"

#include <algorithm>
#include <span>
#include <tuple>

namespace zs {
namespace {

std::optional<ZoneId> nextZone(const Trace& trace, const Track& track, Nanos time) {
    std::optional<ZoneId> best;
    for (std::uint32_t lane = track.firstLane; lane < track.firstLane + track.laneCount; ++lane) {
        const ZoneId id{LaneId{lane}, trace.lanes[lane].firstStartingFrom(time)};
        if (id.index < trace.lanes[lane].size() && (!best || trace.zone(id).start < trace.zone(*best).start)) best = id;
    }
    return best;
}

std::optional<ZoneId> ownZone(const Trace& trace, const Track& track, const FlowPoint& point) {
    std::optional<ZoneId> found;
    unsigned passed = 0;
    for (std::uint32_t number = track.firstLane; number < track.firstLane + track.laneCount; ++number) {
        const Lane& lane = trace.lanes[number];
        for (ZoneIndex index = lane.firstStartingFrom(point.time); index < lane.size(); ++index) {
            const Zone zone = lane.zone(index);
            if (zone.start != point.time) break;
            if (zone.facts.site != point.site || (point.args != ArgsId::None && zone.facts.args != point.args))
                continue;
            found = ZoneId{LaneId{number}, index};
            if (passed++ == point.namesakes) return found;
        }
    }
    return found;
}

std::optional<ZoneId> zoneOf(const Trace& trace, const FlowPoint& point) {
    switch (point.binding) {
        case FlowPoint::Binding::Enclosing: return trace.innermostAt(point.track, point.time, point.tie);
        case FlowPoint::Binding::Next: return nextZone(trace, trace.track(point.track), point.time);
        default: return ownZone(trace, trace.track(point.track), point);
    }
}

void linkChain(std::span<FlowPoint> chain, Trace& trace, std::vector<Flow>& flows) {
    if (chain.size() == 1 && chain[0].mayBeAlone) return;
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
            flows.push_back({.from = originZone,
                             .to = *zone,
                             .fromTime = origin->time,
                             .toTime = arrival,
                             .isLink = point.isLink,
                             .label = origin->label});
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
