#include "ui/timeline/flow_arrows.h"

#include <cmath>

#include "ui/widgets/probe.h"
#include "ui/widgets/theme.h"

namespace zs::ui {

void drawFlowArrows(const Canvas& canvas, const RowList& rows, double scroll) {
    constexpr std::size_t kMostArrows = 200;
    const Trace& trace = canvas.context.trace;
    const std::optional<ZoneId> selected = canvas.context.session.selectedZone;
    if (!selected || !canvas.context.options.drawZones) return;
    const auto pointOf = [&](ZoneId zone, Nanos time) {
        const double y =
            rows.topOf(canvas.context, trace.lane(zone.lane).track(), zone.lane) - scroll + laneHeight() / 2;
        const double far = 3.0 * canvas.area.height();
        return ImVec2(canvas.view.xOf(time), canvas.area.min.y + static_cast<float>(std::clamp(y, -far, far)));
    };
    for (const auto& flows :
         {trace.flows.arriving(*selected, kMostArrows), trace.flows.leaving(*selected, kMostArrows)}) {
        for (const Flow& flow : flows) {
            const ImVec2 from = pointOf(flow.from, flow.fromTime);
            const ImVec2 to = pointOf(flow.to, flow.toTime);
            const float bend = std::clamp(std::abs(to.x - from.x) / 2, px(24), px(120));
            const float head = px(7);
            canvas.draw.AddBezierCubic(from, {from.x + bend, from.y}, {to.x - bend, to.y}, {to.x - head, to.y},
                                       color::kFlow, px(3) / 2, 32);
            canvas.draw.AddCircleFilled(from, px(3), color::kFlow);
            canvas.draw.AddTriangleFilled(to, {to.x - head, to.y + px(4)}, {to.x - head, to.y - px(4)}, color::kFlow);
            Probe::record("flow arrow", {from, to});
        }
    }
}

}  // namespace zs::ui
