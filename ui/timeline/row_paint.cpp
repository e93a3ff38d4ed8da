#include "ui/timeline/row_paint.h"

#include "ui/widgets/text.h"

namespace zs::ui {

std::span<const Box> boxesOf(Canvas& canvas, const Strip& strip) {
    return canvas.layout.layOut(strip.lane(), {}, canvas.view, {});
}

std::optional<ZoneIndex> pointedSpan(const Canvas& canvas, const Strip& strip, float top, float bottom) {
    return canvas.pointsAt(top, bottom) ? zoneAt(strip.lane(), canvas.view, canvas.pointer->x, px(2)) : std::nullopt;
}

bool hasRoomForLabel(const Canvas& canvas, const Box& box) {
    return !box.merged && std::min(box.right, canvas.area.max.x) - std::max(box.left, canvas.area.min.x) >= px(30);
}

void paintBoxLabel(Canvas& canvas, const Box& box, float top, float height, std::string_view label, ImU32 tint,
                   float least) {
    const float left = std::max({box.left, canvas.area.min.x, least}) + px(4);
    const float room = std::min(box.right, canvas.area.max.x) - px(3) - left;
    if (room >= px(22))
        drawText(canvas.draw, {left, top + std::floor((height - textHeight(Face::Small)) / 2)}, label, tint,
                 Face::Small, room);
}

float paintRowLabel(Canvas& canvas, float top, std::string_view label) {
    const Rect plate =
        Rect::at({canvas.area.min.x, top}, {textWidth(label, Face::Small) + px(12), textHeight(Face::Small)});
    canvas.draw.AddRectFilled(plate.min, plate.max, withAlpha(color::kCanvas, 150), px(3),
                              ImDrawFlags_RoundCornersRight);
    drawText(canvas.draw, {plate.min.x + px(6), top}, label, mix(color::kMuted, color::kText, 110), Face::Small);
    return plate.max.x;
}

}  // namespace zs::ui
