#include <cmath>

#include "ui/timeline/decorations.h"
#include "ui/widgets/text.h"
#include "ui/widgets/ticks.h"

namespace zs::ui {

void drawRuler(ImDrawList& draw, const Viewport& view, const Rect& ruler, const Rect& lanes) {
    const Nanos origin = timeStyle.origin;
    const TimeRange range{view.range().start - origin, view.range().end - origin};
    // Labels grow longer as the zoom deepens. Counting characters keeps the spacing steady while panning.
    const std::size_t characters = exactText(range.end, roundStep(view.nanosPerPixel() * px(90))).size();
    const Nanos step =
        roundStep(view.nanosPerPixel() * std::max(px(90), px(8) * static_cast<float>(characters) + px(16)));
    const Nanos minor = std::max<Nanos>(1, step / 5);

    fill(draw, ruler, color::kPanel);
    for (Nanos tick = firstMultipleFrom(range.start, step) - step; tick <= range.end; tick += minor) {
        const float x = std::round(view.xOf(origin + tick));
        const bool major = tick % step == 0;
        fill(draw, {{x, ruler.max.y - px(major ? 16 : 4)}, {x + 1, ruler.max.y}},
             major ? color::kLine : color::kControlHover);
        if (!major) continue;
        fill(draw, {{x, lanes.min.y}, {x + 1, lanes.max.y}}, color::kGrid);
        const std::string label = exactText(tick, step);
        const bool fits = x >= ruler.min.x && x + px(5) + textWidth(label, Face::Small) <= ruler.max.x;
        if ((tick >= 0 || origin == 0 || range.end < 0) && fits)
            drawText(draw, {x + px(5), ruler.min.y + px(2)}, label, color::kMuted, Face::Small);
    }
}

void drawMeasuredRange(ImDrawList& draw, const Viewport& view, TimeRange range, const Rect& ruler, const Rect& lanes) {
    const float left = std::round(view.xOf(range.start));
    const float right = std::round(view.xOf(range.end));
    if (right < ruler.min.x || left > ruler.max.x) return;
    fill(draw, {{left, ruler.min.y}, {right, lanes.max.y}}, withAlpha(color::kAccent, 32));
    for (const float x : {left, right}) fill(draw, {{x, ruler.min.y}, {x + 1, lanes.max.y}}, color::kAccent);

    const std::string label = durationText(range.length());
    const float half = textWidth(label, Face::Bold) / 2 + px(8);
    const float middle = std::round(
        std::min(std::max((std::max(left, ruler.min.x) + std::min(right, ruler.max.x)) / 2, ruler.min.x + half),
                 ruler.max.x - half));
    fill(draw, {{middle - half, ruler.min.y + px(1)}, {middle + half, ruler.max.y - px(1)}}, color::kAccent, px(4));
    drawText(draw, {middle - half + px(8), std::round(ruler.center().y - textHeight() / 2)}, label, color::kCanvas,
             Face::Bold);
}

}  // namespace zs::ui
