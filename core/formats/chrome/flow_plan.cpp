#include "core/formats/chrome/flow_plan.h"

#include "core/base/error.h"
#include "core/base/search.h"
#include "core/formats/chrome/places.h"

namespace zs::chrome {
namespace {

enum class Way : std::uint8_t { AnyForm, OnlyEdges, AfterBegin };

LaneId topLaneOf(const Trace& trace, ZoneId id) { return LaneId{raw(id.lane) - trace.lane(id.lane).depth()}; }

/// Whether other zones of its tid overlap it or its kin without nesting.
bool isCrowded(const Trace& trace, LaneId top) {
    const TrackId id = trace.lane(top).track();
    const Track& track = trace.track(id);
    const std::uint32_t last = track.firstLane + track.laneCount - 1;
    return isOnParent(trace, id) || (trace.lanes[last].depth() + 1 != track.laneCount && hasOneTid(trace, id));
}

/// Whether something of no length lies in `range` on the tid of `top`. Perfetto would still have that open.
bool hasPointIn(const Trace& trace, LaneId top, TimeRange range) {
    for (std::uint32_t id = raw(top); id < trace.lanes.size() && trace.lanes[id].depth() == id - raw(top); ++id) {
        const Lane& lane = trace.lanes[id];
        const ZoneIndex index = lane.firstStartingFrom(range.start);
        if (index < lane.size() && lane.zone(index).duration == 0 && lane.zone(index).start <= range.end) return true;
    }
    const Column<MessageIndex>& instants = trace.track(trace.lane(top).track()).messages;
    const auto timeOf = [&](std::size_t i) { return trace.messages[instants[i]].time; };
    const auto next =
        partitionPoint<std::size_t>(0, instants.size(), [&](std::size_t i) { return timeOf(i) < range.start; });
    return next < instants.size() && timeOf(next) < range.end;
}

Way wayAt(const Trace& trace, ZoneId id, Nanos time) {
    const Zone zone = trace.zone(id);
    const LaneId top = topLaneOf(trace, id);
    const TrackId track = trace.lane(top).track();
    if (zone.duration == 0 || isOnParent(trace, track)) return Way::AfterBegin;
    const ZoneRun children = trace.childrenOf(id);
    const ZoneIndex begun = children.first == children.last ? 0 : trace.lane(children.lane).firstStartingFrom(time + 1);
    const bool followsChild = begun > children.first;
    const Nanos since = followsChild ? trace.zone({children.lane, begun - 1}).end() : zone.start;
    if ((followsChild && since >= time) || hasPointIn(trace, top, {since, time})) return Way::AfterBegin;
    if (!isCrowded(trace, top)) return followsChild ? Way::OnlyEdges : Way::AnyForm;
    const bool isClear =
        !followsChild && raw(top) == trace.track(track).firstLane && trace.innermostAt(track, time) == id;
    return isClear ? Way::AnyForm : Way::AfterBegin;
}

struct Choice {
    FlowEnd end;
    Nanos time;
    Way way;
};

Choice choose(const Trace& trace, FlowEnd end, Nanos wanted) {
    if (end.isInstant()) return {end, trace.startOf(end), Way::AfterBegin};
    const Zone zone = trace.zone(end.zone());
    const Nanos time = std::clamp(wanted, zone.start, std::max(zone.start, zone.end() - 1));
    const Way way = wayAt(trace, end.zone(), time);
    return way == Way::AfterBegin ? Choice{end, zone.start, wayAt(trace, end.zone(), zone.start)}
                                  : Choice{end, time, way};
}

}  // namespace

bool mayBeEdges(const Trace& trace, LaneId top) {
    const TrackId id = trace.lane(top).track();
    return !isCrowded(trace, top) || (raw(top) == trace.track(id).firstLane && !isOnParent(trace, id));
}

FlowPlan::FlowPlan(const Trace& trace, const std::stop_token& stop) {
    for (std::size_t index = 0; index < trace.flows.size(); ++index) {
        throwIfStopped(stop);
        const Flow& flow = trace.flows[index];
        const auto isAsync = [&](FlowEnd end) {
            return !end.isInstant() && trace.track(trace.trackOf(end)).kind == TrackKind::Async;
        };
        if (isAsync(flow.from) || isAsync(flow.to)) {
            ++leftOut;
            continue;
        }
        // Perfetto drops an end that comes before its start, in time or else in the file.
        const Choice to =
            choose(trace, flow.to, std::max(flow.toTime, flow.from.isInstant() ? flow.fromTime + 1 : flow.toTime));
        const Choice from =
            choose(trace, flow.from, std::min(flow.fromTime, to.time - (to.way == Way::AfterBegin ? 1 : 0)));

        const auto needsBindId = [&](const Choice& choice) {
            return choice.way == Way::AfterBegin && isCrowded(trace, topLaneOf(trace, choice.end.zone())) &&
                   !isOnParent(trace, trace.trackOf(choice.end));
        };
        const bool isBound = !flow.from.isInstant() && !flow.to.isInstant() && (needsBindId(from) || needsBindId(to)) &&
                             !flow.isLink && flow.from != flow.to && !byBindId.contains(flow.from.zone()) &&
                             !byBindId.contains(flow.to.zone());
        for (const Choice* choice : {&from, &to}) {
            const End end{index, choice == &from, choice->time};
            if (isBound) byBindId.emplace(choice->end.zone(), end);
            else if (choice->way == Way::AfterBegin) afterBegin.emplace(choice->end, end);
            else afterZones.push_back(end);
            if (isBound || choice->end.isInstant() || choice->way == Way::AnyForm ||
                isCrowded(trace, topLaneOf(trace, choice->end.zone())))
                continue;
            ZoneId root = choice->end.zone();
            while (const auto parent = trace.parentOf(root)) root = *parent;
            asEdges.insert(root);
        }
    }
}

}  // namespace zs::chrome
