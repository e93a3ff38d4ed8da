#pragma once

#include <cmath>

#include "core/base/search.h"
#include "ui/timeline/row.h"

// What several kinds of row draw in the same way.
namespace zs::ui {

std::span<const Box> boxesOf(Canvas& canvas, const Strip& strip);
/// The span of `strip` that the pointer means, if it is between `top` and `bottom`.
std::optional<ZoneIndex> pointedSpan(const Canvas& canvas, const Strip& strip, float top, float bottom);
/// Whether a box is worth the cost of making a label for it.
bool hasRoomForLabel(const Canvas& canvas, const Box& box);
/// Writes in the visible part of a box, right of `least`.
void paintBoxLabel(Canvas& canvas, const Box& box, float top, float height, std::string_view label, ImU32 tint,
                   float least = 0);
/// A small label at the left of a row, over whatever is drawn there. Returns its right edge.
float paintRowLabel(Canvas& canvas, float top, std::string_view label);

/// A plot between two heights. Its scale is that of the values in view, with labels, or else that of all.
void paintCounter(Canvas& canvas, const Counter& counter, std::pair<float, float> heights, ImU32 line, bool fitsView);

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
