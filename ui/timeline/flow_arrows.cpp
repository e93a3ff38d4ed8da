#include <cmath>

#include "core/analysis/neighbours.h"
#include "ui/timeline/decorations.h"
#include "ui/timeline/row_paint.h"
#include "ui/widgets/probe.h"
#include "ui/widgets/theme.h"

namespace zs::ui {
namespace {

bool isNear(ImVec2 point, ImVec2 from, ImVec2 to) {
    const ImVec2 along{to.x - from.x, to.y - from.y};
    const float share = std::clamp(((point.x - from.x) * along.x + (point.y - from.y) * along.y) /
                                       std::max(along.x * along.x + along.y * along.y, 1.0F),
                                   0.0F, 1.0F);
    return std::hypot(from.x + along.x * share - point.x, from.y + along.y * share - point.y) <= px(3);
}

/// Between the middles of two lanes. It leaves and arrives at their edges, so that it covers no label. Returns whether
/// the pointer is on it.
bool drawArrow(const Canvas& canvas, ImVec2 from, ImVec2 to, bool isSelected = false) {
    ImDrawList& draw = canvas.draw;
    const float leaving = to.y < from.y ? -1 : 1;
    const float arriving = to.y > from.y ? -1 : 1;
    const float bend = std::clamp(std::abs(to.y - from.y) / 2, px(16), px(80));
    const float head = px(7) * arriving;
    from.y += leaving * (laneHeight() / 2 - px(2));
    to.y += arriving * (laneHeight() / 2 - px(4));
    draw.PathLineTo(from);
    draw.PathBezierCubicCurveTo({from.x, from.y + leaving * bend}, {to.x, to.y + arriving * bend}, {to.x, to.y + head},
                                32);
    bool isPointed = false;
    for (int index = 1; canvas.pointer && index < draw._Path.Size; ++index)
        isPointed = isPointed || isNear(*canvas.pointer, draw._Path[index - 1], draw._Path[index]);
    const ImU32 tint = isSelected ? color::kContrast : color::kFlow;
    draw.PathStroke(tint, 0, isPointed || isSelected ? px(5) / 2 : px(3) / 2);
    draw.AddCircleFilled(from, px(3), tint);
    draw.AddTriangleFilled(to, {to.x + head * 0.6F, to.y + head}, {to.x - head * 0.6F, to.y + head}, tint);
    Probe::record("flow arrow", {from, to});
    return isPointed;
}

}  // namespace

void drawFlowArrows(Canvas& canvas, const std::function<double(TrackId, std::optional<LaneId>)>& topOf) {
    constexpr std::size_t kMostArrows = 200;
    const Trace& trace = canvas.context.trace;
    const std::optional<ZoneId> selected = canvas.context.session.selection.zone;
    if (!canvas.context.options.drawZones) return;
    const auto pointOn = [&](TrackId track, std::optional<LaneId> lane, Nanos time) {
        const double y = topOf(track, lane) - canvas.area.min.y + laneHeight() / 2;
        const double far = 3.0 * canvas.area.height();
        return ImVec2(canvas.view.xOf(time), canvas.area.min.y + static_cast<float>(std::clamp(y, -far, far)));
    };
    const auto pointIn = [&](FlowEnd end, Nanos time) {
        if (!end.isInstant()) return pointOn(trace.trackOf(end), end.zone().lane, time);
        // An instant's mark is just under its track's heading.
        const ImVec2 heading = pointOn(trace.trackOf(end), std::nullopt, time);
        return ImVec2(heading.x, heading.y + laneHeight());
    };
    const std::optional<Spot>& spot = canvas.context.session.selection.spot;
    const auto selectedFlow =
        spot && spot->kind == Spot::Kind::Flow ? std::optional(trace.flows[spot->index]) : std::nullopt;
    const auto drawChain = [&](FlowEnd start) {
        for (const Flow& flow : flowChain(trace, start, kMostArrows)) {
            const bool isSelected = selectedFlow && selectedFlow->from == flow.from && selectedFlow->to == flow.to;
            if (!drawArrow(canvas, pointIn(flow.from, flow.fromTime), pointIn(flow.to, flow.toTime), isSelected))
                continue;
            if (const std::optional<Spot> pointed = spotOf(trace, flow))
                canvas.hit = hitOnSpot(canvas.context, *pointed);
        }
    };
    if (selectedFlow) drawChain(selectedFlow->from);
    if (spot && spot->isState() && spot->index < trace.track(spot->thread).schedule.size()) {
        const Run run = trace.track(spot->thread).schedule[spot->index];
        const TrackId waker =
            run.waker != SystemThreadId::None ? trace.systemThreads[raw(run.waker)].track : TrackId::None;
        const auto underHeading = [&](TrackId thread) {
            const ImVec2 heading = pointOn(thread, std::nullopt, run.ready());
            return ImVec2(heading.x, heading.y + laneHeight());
        };
        if (waker != TrackId::None) drawArrow(canvas, underHeading(waker), underHeading(spot->thread));
    }
    if (const auto message = canvas.context.session.selection.message) drawChain(FlowEnd::ofInstant(*message));
    if (!selected) return;
    drawChain(*selected);
    for (const Link& link : canvas.context.session.conventions->chainOf(*selected, kMostArrows)) {
        if (!trace.flows.arriving(link.to, 1).empty()) continue;
        const Nanos arrival = trace.zone(link.to).start;
        drawArrow(canvas, pointIn(link.from, std::min(trace.zone(link.from).end(), arrival)),
                  pointIn(link.to, arrival));
    }

    const Zone zone = trace.zone(*selected);
    const ZoneNote& note = trace.note(zone.facts.note);
    if (note.issued == TimeRange() || !canvas.context.options.drawGpuZones) return;
    const float left = canvas.view.xOf(note.issued.start);
    fill(canvas.draw,
         {{left, canvas.area.min.y}, {std::max(left + 1, canvas.view.xOf(note.issued.end)), canvas.area.max.y}},
         withAlpha(color::kFlow, 40));
    if (note.thread == TrackId::None) return;
    const std::optional<ZoneId> issuer = trace.innermostAt(note.thread, note.issued.start);
    drawArrow(canvas,
              issuer ? pointIn(*issuer, note.issued.start) : pointOn(note.thread, std::nullopt, note.issued.start),
              pointIn(*selected, zone.start));
}

}  // namespace zs::ui
