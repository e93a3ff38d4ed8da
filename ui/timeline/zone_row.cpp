#include <algorithm>
#include <cmath>

#include "ui/panels/panels.h"
#include "ui/timeline/row_paint.h"
#include "ui/timeline/zone_styles.h"
#include "ui/widgets/text.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

void outlineZone(Canvas& canvas, const Zone& zone, float top, ImU32 tint, float thickness) {
    const float left = std::round(canvas.view.xOf(zone.start));
    const float right = std::max(std::round(canvas.view.xOf(zone.end())), left + px(2));
    canvas.draw.AddRect({left - 1, top - 1}, {right, top + laneHeight()}, tint, 0, 0, thickness);
}

/// Labels are drawn last, so that dimming a zone leaves its name readable.
struct Label {
    Box box;
    NoteId note;
    float top;
    ImU32 tint;
};

void paintLabel(Canvas& canvas, const Label& wanted) {
    const auto& [box, note, top, tint] = wanted;
    const Trace& trace = canvas.context.trace;
    const float left = std::max(box.left, canvas.area.min.x) + px(4);
    const float room = std::min(box.right, canvas.area.max.x) - px(3) - left;
    if (room < px(18)) return;
    const SiteId own = trace.note(note).label;
    const std::string_view label =
        canvas.styles.label(trace, trace.site(own != SiteId::None ? own : box.site).name, room);
    drawText(canvas.draw, {left, top + std::floor((laneHeight() - 1 - textHeight(Face::Small)) / 2)}, label, tint,
             Face::Small, room);
}

void paintLane(Canvas& canvas, LaneId id, float top, std::vector<Label>& labels) {
    const Trace& trace = canvas.context.trace;
    const Lane& lane = trace.lane(id);
    const auto& highlighted = canvas.context.session.highlight.zones;
    const std::span<const ZoneId> lit = highlighted ? std::span(*highlighted) : std::span<const ZoneId>();
    const float bottom = top + laneHeight() - 1;
    const float labelled = px(24);
    for (const Box& box : canvas.layout.layOut(lane, id, canvas.view, lit)) {
        const float width = box.right - box.left;
        const NoteId note =
            lane.hasNotes() ? lane.block(box.zone / kBlockZones).note(box.zone % kBlockZones) : NoteId::None;
        ImU32 tint = box.lit ? color::kHighlight : canvas.styles.color(trace, lane.track(), box.site, note);
        if (box.merged) tint = mix(tint, color::kMerged, 150);
        const bool dimmed = !lit.empty() && !box.lit;
        if (dimmed) tint = mix(tint, color::kCanvas, 110);
        canvas.draw.AddRectFilled({box.left, top}, {box.right - (width > 2 && !box.merged ? 1.0F : 0.0F), bottom},
                                  tint);
        if (box.merged || width < labelled) continue;

        const Zone zone = lane.zone(box.zone);
        if (zone.unfinished) {
            // It fades out, because its end is the trace's and not its own.
            const float fade = std::max(box.left, box.right - px(60));
            const ImU32 clear = withAlpha(color::kCanvas, 0);
            canvas.draw.AddRectFilledMultiColor({fade, top}, {box.right, bottom}, clear, color::kCanvas, color::kCanvas,
                                                clear);
        }
        labels.push_back({box, note, top,
                          !dimmed          ? textColorOn(tint)
                          : isLightTheme() ? color::kText
                                           : mix(textColorOn(tint), tint, 70)});
    }
}

/// Dims the time between `top` and `bottom` in which the thread was off the CPU.
void darkenInactive(Canvas& canvas, const Schedule& schedule, float top, float bottom) {
    // The names are light too, so zones fade less into a light canvas.
    const float strength = isLightTheme() ? 55 : 110;
    const auto dim = [&](float left, float right, float share) {
        if (right > left)
            fill(canvas.draw, {{left, top}, {right, bottom}},
                 withAlpha(color::kCanvas, static_cast<unsigned>(strength * share)));
    };
    float from = std::max(canvas.area.min.x, std::round(canvas.view.xOf(schedule[0].time.start)));
    for (const Box& box : boxesOf(canvas, schedule.running)) {
        dim(from, box.left, 1);
        if (box.merged) dim(box.left, box.right, 1 - box.busy);
        from = std::max(from, box.right);
    }
    dim(from, canvas.area.max.x, 1);
}

void pointAtLane(Canvas& canvas, LaneId id, float top, float x) {
    const std::optional<ZoneIndex> index = zoneAt(canvas.context.trace.lane(id), canvas.view, x, px(3));
    if (!index) return;
    Session& session = canvas.context.session;
    const ZoneId zone{id, *index};
    outlineZone(canvas, canvas.context.trace.zone(zone), top, withAlpha(color::kContrast, 170), 1);
    canvas.hit = {.describe = [&session, zone] { drawZoneTooltip(*session.trace, zone); },
                  .click =
                      [&context = canvas.context, zone] {
                          context.session.selection.zone = zone;
                          context.panels.openAfterClick("zone");
                      },
                  .doubleClick = [&session, zone] { session.goTo(zone); }};
}

void drawLanes(Canvas& canvas, double top, std::span<const LaneId> lanes) {
    const auto first = static_cast<std::size_t>(std::max(0.0, (canvas.area.min.y - top) / laneHeight()));
    const auto topOf = [&](std::size_t index) {
        return static_cast<float>(top + static_cast<double>(index) * laneHeight());
    };
    std::vector<Label> labels;
    std::size_t last = first;
    for (; last < lanes.size() && topOf(last) < canvas.area.max.y; ++last)
        paintLane(canvas, lanes[last], topOf(last), labels);

    const Schedule& schedule = canvas.context.trace.track(canvas.context.trace.lane(lanes.front()).track()).schedule;
    if (canvas.context.options.darkenInactive && !schedule.empty())
        darkenInactive(canvas, schedule, topOf(first), topOf(last));
    for (const Label& label : labels) paintLabel(canvas, label);

    const std::optional<ZoneId> selected = canvas.context.session.selection.zone;
    for (std::size_t index = first; index < last; ++index) {
        const float y = topOf(index);
        if (canvas.pointsAt(y, y + laneHeight())) pointAtLane(canvas, lanes[index], y, canvas.pointer->x);
        if (selected && selected->lane == lanes[index])
            outlineZone(canvas, canvas.context.trace.zone(*selected), y, color::kContrast, px(2));
    }
}

}  // namespace

float laneHeight() { return px(19); }

Row zoneRow(const std::vector<LaneId>& lanes) {
    return {static_cast<double>(lanes.size()) * laneHeight() + px(4),
            [lanes](Canvas& canvas, double top) { drawLanes(canvas, top, lanes); }, lanes};
}

}  // namespace zs::ui
