#include "ui/timeline/decorations.h"
#include "ui/widgets/text.h"

namespace zs::ui {

void drawPartEdges(Canvas& canvas) {
    const Trace& trace = canvas.context.trace;
    const Rect area = canvas.area;
    const auto xOf = [&](Nanos time) { return std::clamp(canvas.view.xOf(time), area.min.x - 1, area.max.x + 1); };
    const auto dim = [&](float left, float right, float edge) {
        const std::string_view label = tr("Outside the part");
        fill(canvas.draw, {{left, area.min.y}, {right, area.max.y}}, withAlpha(color::kCanvas, 105));
        fill(canvas.draw, {{edge, area.min.y}, {edge + 1, area.max.y}}, color::kMuted);
        // Beside the edge, and only where it stays clear of the tracks' names.
        const ImVec2 size{textWidth(label) + px(16), textHeight() + px(6)};
        const ImVec2 corner{std::round(edge == left ? edge + px(8) : edge - px(8) - size.x),
                            area.max.y - size.y - px(8)};
        if (corner.x < area.min.x + px(140) || corner.x + size.x > area.max.x) return;
        canvas.draw.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, color::kControl, px(4));
        drawText(canvas.draw, {corner.x + px(8), corner.y + px(3)}, label, color::kMuted);
    };
    const TimeRange known = trace.known();
    if (trace.bounds.start < known.start) dim(area.min.x - 1, xOf(known.start), xOf(known.start));
    if (trace.bounds.end > known.end) dim(xOf(known.end), area.max.x + 1, xOf(known.end));
}

}  // namespace zs::ui
