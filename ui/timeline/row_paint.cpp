#include "ui/timeline/row_paint.h"

#include "ui/panels/links.h"
#include "ui/spot_facts.h"
#include "ui/widgets/text.h"
#include "ui/zone_look.h"

namespace zs::ui {

std::span<const Box> boxesOf(Canvas& canvas, const Strip& strip) {
    return canvas.layout.layOut(strip.lane(), {}, canvas.view, {});
}

void outlineSpan(const Canvas& canvas, TimeRange span, float top, float bottom, bool isSelected) {
    const float left = std::round(canvas.view.xOf(span.start));
    const float right = std::max(std::round(canvas.view.xOf(span.end)), left + px(2));
    canvas.draw.AddRect({left - 1, top - 1}, {right, bottom}, withAlpha(color::kContrast, isSelected ? 255 : 170), 0, 0,
                        isSelected ? px(2) : 1);
}

Hit hitOnSpot(Context& context, const Spot& spot) {
    return {.describe = [&context, spot] { drawSpotTooltip(context, spot); },
            .click =
                [&context, spot] {
                    context.session.selection.pick(spot);
                    context.panels.openAfterClick("zone");
                },
            .doubleClick = [&context,
                            spot] { context.session.camera.frame(timeOf(context.trace, spot).value_or(kAllTime)); }};
}

Hit hitOnMessage(Context& context, MessageIndex message) {
    return {
        .describe = [&context, message] { drawMessageTooltip(context, context.trace.messages[message]); },
        .click =
            [&context, message] {
                context.session.selection.pick(FlowEnd::ofInstant(message));
                context.panels.open(context.trace.messages[message].kind == MessageKind::Instant ? "zone" : "messages");
                revealMessage(context);
            }};
}

void markSpots(Canvas& canvas, std::optional<Spot> pointed, float top, float bottom,
               const std::function<bool(const Spot&)>& isOfRow) {
    const Session& session = canvas.context.session;
    if (const auto time =
            session.selection.spot && isOfRow(*session.selection.spot) ? session.spotTime() : std::nullopt)
        outlineSpan(canvas, *time, top, bottom, true);
    const std::optional<TimeRange> time = pointed ? timeOf(canvas.context.trace, *pointed) : std::nullopt;
    if (!pointed || !time) return;
    outlineSpan(canvas, *time, top, bottom, false);
    canvas.hit = hitOnSpot(canvas.context, *pointed);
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
    canvas.draw.AddRectFilled(plate.min, plate.max, withAlpha(color::kCanvas, 215), px(3),
                              ImDrawFlags_RoundCornersRight);
    drawText(canvas.draw, {plate.min.x + px(6), top}, label, mix(color::kMuted, color::kText, 110), Face::Small);
    return plate.max.x;
}

}  // namespace zs::ui
