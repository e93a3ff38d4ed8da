#include <cmath>

#include "core/analysis/neighbours.h"
#include "ui/timeline/decorations.h"
#include "ui/widgets/probe.h"
#include "ui/widgets/theme.h"

namespace zs::ui {
namespace {

/// Between the middles of two lanes. It leaves and arrives at their edges, so that it covers no label.
void drawArrow(ImDrawList& draw, ImVec2 from, ImVec2 to) {
    const float leaving = to.y < from.y ? -1 : 1;
    const float arriving = to.y > from.y ? -1 : 1;
    const float bend = std::clamp(std::abs(to.y - from.y) / 2, px(16), px(80));
    const float head = px(7) * arriving;
    from.y += leaving * (laneHeight() / 2 - px(2));
    to.y += arriving * (laneHeight() / 2 - px(4));
    draw.AddBezierCubic(from, {from.x, from.y + leaving * bend}, {to.x, to.y + arriving * bend}, {to.x, to.y + head},
                        color::kFlow, px(3) / 2, 32);
    draw.AddCircleFilled(from, px(3), color::kFlow);
    draw.AddTriangleFilled(to, {to.x + head * 0.6F, to.y + head}, {to.x - head * 0.6F, to.y + head}, color::kFlow);
    Probe::record("flow arrow", {from, to});
}

}  // namespace

void drawFlowArrows(const Canvas& canvas, const std::function<double(TrackId, std::optional<LaneId>)>& topOf) {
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
    const auto drawChain = [&](FlowEnd start) {
        for (const Flow& flow : flowChain(trace, start, kMostArrows))
            drawArrow(canvas.draw, pointIn(flow.from, flow.fromTime), pointIn(flow.to, flow.toTime));
    };
    if (const auto message = canvas.context.session.selection.message) drawChain(FlowEnd::ofInstant(*message));
    if (!selected) return;
    drawChain(*selected);

    const Zone zone = trace.zone(*selected);
    const ZoneNote& note = trace.note(zone.facts.note);
    if (note.issued == TimeRange() || !canvas.context.options.drawGpuZones) return;
    const float left = canvas.view.xOf(note.issued.start);
    fill(canvas.draw,
         {{left, canvas.area.min.y}, {std::max(left + 1, canvas.view.xOf(note.issued.end)), canvas.area.max.y}},
         withAlpha(color::kFlow, 40));
    if (note.thread == TrackId::None) return;
    const std::optional<ZoneId> issuer = trace.innermostAt(note.thread, note.issued.start);
    drawArrow(canvas.draw,
              issuer ? pointIn(*issuer, note.issued.start) : pointOn(note.thread, std::nullopt, note.issued.start),
              pointIn(*selected, zone.start));
}

}  // namespace zs::ui
