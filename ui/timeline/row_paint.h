#pragma once

#include <cmath>

#include "core/base/search.h"
#include "ui/timeline/row.h"
#include "ui/timeline/sliver_cache.h"
#include "ui/widgets/pixel_row.h"
#include "ui/widgets/theme.h"

// What several kinds of row draw in the same way.
namespace zs::ui {

std::span<const Box> boxesOf(Canvas& canvas, const Strip& strip);
inline PixelRow pixelRowOf(const Canvas& canvas, float top, float bottom) {
    return {canvas.draw, {{canvas.area.min.x, top}, {canvas.area.max.x, bottom}}};
}

/// Paints each box in `tintOf(box)`, over what is in `begun` if that is given.
template <class TintOf>
void paintBoxes(Canvas& canvas, std::span<const Box> boxes, float top, float bottom, TintOf tintOf,
                std::optional<PixelRow> begun = {}) {
    const float narrow = px(12);
    PixelRow row = begun.value_or(pixelRowOf(canvas, top, bottom));
    for (const Box& box : boxes) {
        const ImU32 tint = tintOf(box);
        const float width = box.right - box.left;
        if (box.merged || (width <= 2 && !box.lit)) {
            const std::uint32_t first = box.merged ? patternOfMerged(box.zone) : box.zone;
            row.paintEach(box.left, box.right,
                          [&](int column) { return sliverShade(tint, box.busy, first + (box.merged ? column : 0)); });
        } else if (width < narrow) {
            row.paint(box.left, box.right - (width > 2 ? 1.0F : 0.0F), tint);
        } else {
            fill(canvas.draw, {{box.left, top}, {box.right - 1, bottom}}, tint);
        }
    }
    row.draw();
}

void outlineSpan(const Canvas& canvas, TimeRange span, float top, float bottom, bool isSelected);
/// A tooltip, a click that selects it, and a double click that zooms to it.
Hit hitOnSpot(Context& context, const Spot& spot);
Hit hitOnMessage(Context& context, MessageIndex message);
/// Outlines the spot that the pointer is on, and the selected one if `isOfRow` says that it belongs here.
void markSpots(Canvas& canvas, std::optional<Spot> pointed, float top, float bottom,
               const std::function<bool(const Spot&)>& isOfRow);

/// The span of `strip` that the pointer means, if it is between `top` and `bottom`.
std::optional<ZoneIndex> pointedSpan(const Canvas& canvas, const Strip& strip, float top, float bottom);
/// Whether a box is worth the cost of making a label for it.
bool hasRoomForLabel(const Canvas& canvas, const Box& box);
/// Writes in the visible part of a box, right of `least`.
void paintBoxLabel(Canvas& canvas, const Box& box, float top, float height, std::string_view label, ImU32 tint,
                   float least = 0);
/// A small label at the left of a row, over whatever is drawn there. Returns its right edge.
float paintRowLabel(Canvas& canvas, float top, std::string_view label);

struct CounterLook {
    ImU32 line = 0;
    CounterScale scale;
    bool hasLabels = true;
    std::optional<CounterId> id;  ///< If it is one of the trace's, whose points can be selected.
};
void paintCounter(Canvas& canvas, const Counter& counter, std::pair<float, float> heights, const CounterLook& look);

/// Things at single moments, some pixels' worth of which share a mark.
struct Mark {
    float x = 0;
    std::size_t first = 0;
    std::size_t count = 0;
};

/// Calls `paint(mark)` for the marks in view, of `count` things in time order, and returns the one that the
/// pointer is near, if `pointed`.
template <class TimeOf, class Paint>
std::optional<Mark> paintMarks(const Canvas& canvas, std::size_t count, float spacing, bool pointed, TimeOf timeOf,
                               Paint paint) {
    const auto firstFrom = [&](std::size_t from, Nanos time) {
        return gallop(from, count, [&](std::size_t i) { return timeOf(i) < time; });
    };
    const Nanos step = canvas.view.step(spacing);
    std::optional<Mark> hit;
    for (std::size_t first = firstFrom(0, canvas.view.range().start & -step);
         first < count && timeOf(first) <= canvas.view.range().end;) {
        const Mark mark{std::round(canvas.view.xOf(timeOf(first))), first,
                        firstFrom(first, (timeOf(first) & -step) + step) - first};
        paint(mark);
        if (pointed &&
            std::abs(canvas.pointer->x - mark.x) < (hit ? std::abs(canvas.pointer->x - hit->x) : 1.5F * spacing))
            hit = mark;
        first += mark.count;
    }
    return hit;
}

}  // namespace zs::ui
