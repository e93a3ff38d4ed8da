#include "ui/timeline/part_edges.h"

#include "ui/widgets/text.h"

namespace zs::ui {

void drawPartEdges(Canvas& canvas) {
    const Trace& trace = canvas.context.trace;
    const Rect area = canvas.area;
    const auto xOf = [&](Nanos time) { return std::clamp(canvas.view.xOf(time), area.min.x - 1, area.max.x + 1); };
    const auto dim = [&](float left, float right, float edge) {
        constexpr std::string_view kLabel = "Outside the part";
        fill(canvas.draw, {{left, area.min.y}, {right, area.max.y}}, withAlpha(color::kCanvas, 130));
        fill(canvas.draw, {{edge, area.min.y}, {edge + 1, area.max.y}}, color::kMuted);
        if (const float room = right - left - textWidth(kLabel); room > px(12))
            drawText(canvas.draw, {std::round(left + room / 2), area.max.y - textHeight() - px(8)}, kLabel,
                     color::kMuted);
    };
    const TimeRange known = trace.known();
    if (trace.bounds.start < known.start) dim(area.min.x - 1, xOf(known.start), xOf(known.start));
    if (trace.bounds.end > known.end) dim(xOf(known.end), area.max.x + 1, xOf(known.end));
}

}  // namespace zs::ui
