#include <cmath>

#include "ui/timeline/decorations.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

std::string distanceText(Nanos distance) {
    constexpr Nanos kDay = 86'400'000'000'000;
    const auto days = static_cast<std::uint64_t>(distance / kDay);
    return days >= 730 ? tr.counted(days * 4 / 1461, "year")
           : days >= 2 ? tr.counted(days, "day")
                       : durationText(distance);
}

/// At the foot of one edge. Returns whether the pointer is on it.
bool drawEdgeChip(Canvas& canvas, const std::string& words, bool pointsLeft) {
    const std::string label =
        pointsLeft ? fmt::format("{}  {}", icon::kPrevious, words) : fmt::format("{}  {}", words, icon::kNext);
    const ImVec2 size{textWidth(label, Face::Small) + px(16), textHeight(Face::Small) + px(6)};
    const Rect chip = Rect::at({pointsLeft ? canvas.area.min.x + px(6) : canvas.area.max.x - size.x - px(6),
                                canvas.area.max.y - size.y - px(6)},
                               size);
    const bool hovered = canvas.pointer && chip.contains(*canvas.pointer);
    fill(canvas.draw, chip, color::kControl, px(4));
    canvas.draw.AddRect(chip.min, chip.max, hovered ? color::kWarning : color::kControlHover, px(4));
    drawText(canvas.draw, {chip.min.x + px(8), chip.min.y + px(3)}, label, color::kWarning, Face::Small);
    return hovered;
}

void drawStrays(Canvas& canvas, const Bulk::Strays& strays, bool areBefore) {
    Session& session = canvas.context.session;
    const TimeRange bulk = session.bulk.time;
    const TimeRange view = canvas.view.range();
    if (strays.count == 0) return;
    if (areBefore ? view.end < bulk.start : view.start > bulk.end) {
        if (drawEdgeChip(canvas, tr("The other events"), !areBefore))
            canvas.hit = {.click = [&session] { session.camera.fit(); }};
        return;
    }
    if (areBefore ? strays.nearest >= view.start : strays.nearest <= view.end) return;
    const std::string count = tr.counted(strays.count, "event");
    const std::string words = areBefore ? tr("{}, {} earlier", count, distanceText(bulk.start - strays.nearest))
                                        : tr("{}, {} later", count, distanceText(strays.nearest - bulk.end));
    if (view.end < bulk.start || view.start > bulk.end || !drawEdgeChip(canvas, words, areBefore)) return;
    canvas.hit = {
        .describe =
            [] { paragraph(tr("These few are far from the other events. Click to go there; Home comes back.")); },
        .click = [&session, time = strays.nearest] { session.camera.centerOn(time); }};
}

}  // namespace

void drawStrayMarks(Canvas& canvas) {
    drawStrays(canvas, canvas.context.session.bulk.before, true);
    drawStrays(canvas, canvas.context.session.bulk.after, false);
}

}  // namespace zs::ui
