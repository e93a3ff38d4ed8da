#include <algorithm>
#include <cmath>

#include "ui/panels/panels.h"
#include "ui/timeline/row_paint.h"
#include "ui/timeline/zone_styles.h"
#include "ui/widgets/text.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

/// Labels are drawn last, so that dimming a zone leaves its name readable.
struct Label {
    Box box;
    NoteId note;
    float top;
    ImU32 behind;
};

void paintLabel(Canvas& canvas, const Label& wanted) {
    const auto& [box, note, top, behind] = wanted;
    const Trace& trace = canvas.context.trace;
    const float left = std::max(box.left, canvas.area.min.x) + px(4);
    const float room = std::min(box.right, canvas.area.max.x) - px(3) - left;
    if (room < px(18)) return;
    const SiteId own = trace.note(note).label;
    const std::string_view label =
        canvas.styles.label(trace, trace.site(own != SiteId::None ? own : box.site).name, room);
    const ImU32 tint = textColorOn(behind);
    // Dark text would be lost where a bright zone is dimmed.
    if (tint == IM_COL32_BLACK && !isLightTheme() && trace.hasSchedules)
        fill(canvas.draw,
             Rect::at({left - px(2), top}, {std::min(room, textWidth(label, Face::Small)) + px(4), laneHeight() - 1}),
             behind);
    drawText(canvas.draw, {left, top + std::floor((laneHeight() - 1 - textHeight(Face::Small)) / 2)}, label, tint,
             Face::Small, room);
}

void paintLane(Canvas& canvas, LaneId id, float top, float bottom, std::vector<Label>& labels) {
    const Trace& trace = canvas.context.trace;
    const Lane& lane = trace.lane(id);
    const auto& highlighted = canvas.context.session.highlight.zones;
    const bool isAnyLit = highlighted && !highlighted->empty();
    const ZoneBlocks litHere = isAnyLit ? highlighted->blocksOf(id) : ZoneBlocks();
    const float labelled = px(24);
    const std::size_t firstLabel = labels.size();
    const auto noteOf = [&](ZoneIndex zone) {
        return lane.hasNotes() ? lane.blockAround(zone).note(zone % kBlockZones) : NoteId::None;
    };
    const auto plainTint = [&](ZoneIndex zone, SiteId site) {
        const ImU32 tint = canvas.styles.color(trace, lane.track(), site, noteOf(zone));
        return isAnyLit ? mix(tint, color::kCanvas, 110) : tint;
    };
    PixelRow row = pixelRowOf(canvas, top, bottom);
    const std::span<const Span> wide = canvas.slivers.paint(
        {lane, id, litHere, plainTint, trace.track(lane.track()).kind == TrackKind::Thread}, canvas.view, row);
    const auto tintOf = [&](const Box& box) {
        const bool isLit = ZoneSet::isIn(litHere, {id, box.zone});
        const ImU32 tint = isLit ? color::kLit : plainTint(box.zone, box.site);
        if (!box.merged && box.right - box.left >= labelled) labels.push_back({box, noteOf(box.zone), top, tint});
        return tint;
    };
    paintBoxes(canvas, canvas.layout.layOut(wide, canvas.view), top, bottom, tintOf, row);
    for (const Label& label : std::span(labels).subspan(firstLabel)) {
        if (!lane.zone(label.box.zone).unfinished) continue;
        // It fades out, because its end is the trace's and not its own.
        const float fade = std::max(label.box.left, label.box.right - px(60));
        const ImU32 clear = withAlpha(color::kCanvas, 0);
        canvas.draw.AddRectFilledMultiColor({fade, top}, {label.box.right, bottom}, clear, color::kCanvas,
                                            color::kCanvas, clear);
    }
}

/// Dims the time between `top` and `bottom` in which the thread was off the CPU.
void darkenInactive(Canvas& canvas, const Schedule& schedule, float top, float bottom) {
    PixelRow row = pixelRowOf(canvas, top, bottom);
    const auto dim = [&](float left, float right) {
        // A sliver of a zone may be drawn a pixel from its run, and would be lost.
        if (right - left > px(4))
            row.paint(left + 1, right - 1, isLightTheme() ? rgb(0x666C77, 170) : withAlpha(color::kCanvas, 110));
    };
    float from = std::max(canvas.area.min.x, std::round(canvas.view.xOf(schedule[0].time.start)));
    for (const Box& box : boxesOf(canvas, schedule.running)) {
        dim(from, box.left);
        from = std::max(from, box.right);
    }
    dim(from, canvas.area.max.x);
    row.draw();
}

void pointAtLane(Canvas& canvas, LaneId id, float top, float bottom) {
    const std::optional<ZoneIndex> index = zoneAt(canvas.context.trace.lane(id), canvas.view, canvas.pointer->x, px(3));
    if (!index) return;
    Session& session = canvas.context.session;
    const ZoneId zone{id, *index};
    outlineSpan(canvas, canvas.context.trace.zone(zone).range(), top, bottom, false);
    canvas.hit = {.describe = [&session, zone] { drawZoneTooltip(*session.trace, zone); },
                  .click =
                      [&context = canvas.context, zone] {
                          context.session.selection.pick(FlowEnd(zone));
                          context.panels.openAfterClick("zone");
                      },
                  .doubleClick = [&session, zone] { session.goTo(zone); }};
}

void drawLanes(Canvas& canvas, double top, std::span<const LaneId> lanes, float step) {
    const auto first = static_cast<std::size_t>(std::max(0.0, (canvas.area.min.y - top) / step));
    const auto topOf = [&](std::size_t index) { return static_cast<float>(top + static_cast<double>(index) * step); };
    std::vector<Label> labels;
    std::size_t last = first;
    for (; last < lanes.size() && topOf(last) < canvas.area.max.y; ++last)
        paintLane(canvas, lanes[last], topOf(last), topOf(last + 1) - 1, labels);

    const Schedule& schedule = canvas.context.trace.track(canvas.context.trace.lane(lanes.front()).track()).schedule;
    if (canvas.context.options.darkenInactive && !schedule.empty() && step == laneHeight())
        darkenInactive(canvas, schedule, topOf(first), topOf(last));
    for (const Label& label : labels) paintLabel(canvas, label);

    const std::optional<ZoneId> selected = canvas.context.session.selection.zone;
    for (std::size_t index = first; index < last; ++index) {
        const float y = topOf(index);
        if (canvas.pointsAt(y, y + step)) pointAtLane(canvas, lanes[index], y, y + step);
        if (selected && selected->lane == lanes[index])
            outlineSpan(canvas, canvas.context.trace.zone(*selected).range(), y, y + step, true);
    }
}

}  // namespace

float laneHeight() { return px(17); }

Row zoneRow(const std::vector<LaneId>& lanes, bool areThin) {
    const float step = areThin ? px(5) : laneHeight();
    return {static_cast<double>(lanes.size()) * step,
            [lanes, step](Canvas& canvas, double top) { drawLanes(canvas, top, lanes, step); }, lanes, step};
}

}  // namespace zs::ui
