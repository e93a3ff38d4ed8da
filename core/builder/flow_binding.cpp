#include "core/builder/flow_binding.h"

#include <algorithm>
#include <span>
#include <tuple>

#include "core/base/search.h"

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

std::optional<FlowEnd> instantBefore(const Trace& trace, const FlowPoint& point,
                                     std::span<const MessageIndex> arrivals) {
    const Column<MessageIndex>& own = trace.track(point.track).messages;
    const auto after = partitionPoint<std::size_t>(0, own.size(), [&](std::size_t i) {
        return std::pair(trace.messages[own[i]].time, arrivals.empty() ? own[i] : arrivals[own[i]]) <
               std::pair(point.time, point.messagesBefore);
    });
    if (after == 0) return std::nullopt;
    const Message last = trace.messages[own[after - 1]];
    return last.time == point.time && last.kind == MessageKind::Instant
               ? std::optional(FlowEnd::ofInstant(own[after - 1]))
               : std::nullopt;
}

std::optional<FlowEnd> endOf(const Trace& trace, const FlowPoint& point, std::span<const MessageIndex> arrivals) {
    using enum FlowPoint::Binding;
    if (point.binding == Next) return nextZone(trace, trace.track(point.track), point.time);
    if (point.binding == Own) return ownZone(trace, trace.track(point.track), point);
    const std::optional<FlowEnd> instant =
        point.messagesBefore > 0 ? instantBefore(trace, point, arrivals) : std::nullopt;
    if (point.binding == Instant) return instant;
    const std::optional<ZoneId> zone = trace.innermostAt(point.track, point.time, point.tie);
    // A flow that arrives just as a zone starts is what started it.
    const bool startsZone = zone && point.role != FlowPoint::Role::Start && trace.zone(*zone).start == point.time;
    return instant && !startsZone ? instant : std::optional<FlowEnd>(zone);
}

void linkChain(std::span<FlowPoint> chain, std::span<const MessageIndex> arrivals, Trace& trace,
               BigVector<Flow>& flows) {
    if (chain.size() == 1 && chain[0].mayBeAlone) return;
    // Two clocks, such as a CPU's and a GPU's, can put the only end before the only start.
    if (chain.size() == 2 && chain[1].role == FlowPoint::Role::Start && chain[0].role != FlowPoint::Role::Start)
        std::swap(chain[0], chain[1]);

    const FlowPoint* origin = nullptr;
    FlowEnd originEnd;
    bool originLinked = false;
    const auto dropOrigin = [&] {
        if (origin != nullptr && !originLinked) trace.problems.report(problem::kUnboundFlow, origin->offset);
        origin = nullptr;
    };
    for (const FlowPoint& point : chain) {
        if (point.role == FlowPoint::Role::Start) dropOrigin();
        const std::optional<FlowEnd> end = endOf(trace, point, arrivals);
        const bool isLast = point.role == FlowPoint::Role::Last;
        if (!end || (origin == nullptr && (point.role == FlowPoint::Role::End || isLast))) {
            trace.problems.report(problem::kUnboundFlow, point.offset);
            if (isLast) dropOrigin();
            continue;
        }
        const bool linked = origin != nullptr;
        if (linked) {
            const Nanos arrival = std::max(point.time, trace.startOf(*end));
            flows.push_back({.from = originEnd,
                             .to = *end,
                             .fromTime = origin->time,
                             .toTime = arrival,
                             .isLink = point.isLink,
                             .label = origin->label,
                             .id = point.keyIsId ? std::optional(static_cast<std::int64_t>(point.key)) : std::nullopt});
        }
        originLinked = linked;
        // The origin stays after an end, because one start may lead to several.
        if (point.role == FlowPoint::Role::End) continue;
        origin = isLast ? nullptr : &point;
        originEnd = *end;
    }
    dropOrigin();
}

}  // namespace

void bindFlows(BigVector<FlowPoint> points, std::span<const MessageIndex> arrivals, Trace& trace) {
    stableSort(points, [](const FlowPoint& a, const FlowPoint& b) {
        return std::tie(a.key, a.time) < std::tie(b.key, b.time);
    });
    BigVector<Flow> flows;
    for (auto first = points.begin(); first != points.end();) {
        const auto last =
            std::find_if(first, points.end(), [&](const FlowPoint& point) { return point.key != first->key; });
        linkChain({first, last}, arrivals, trace, flows);
        first = last;
    }
    stableSortBy(flows, &Flow::toTime);
    trace.flows = FlowTable(std::move(flows));
}

}  // namespace zs
