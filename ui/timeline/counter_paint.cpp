#include <fmt/core.h>

#include <cmath>

#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/timeline/counter_layout.h"
#include "ui/timeline/row_paint.h"
#include "ui/widgets/probe.h"
#include "ui/widgets/text.h"
#include "ui/widgets/times.h"

namespace zs::ui {
namespace {

/// The point that the pointer means: of many in one pixel, the extreme on its side.
std::size_t pointIn(const Series& points, const CounterBand& band, bool isHigh) {
    const double wanted = isHigh ? band.values.max : band.values.min;
    return partitionPoint(band.first, band.first + band.count - 1, [&](std::size_t index) {
        const ValueRange sofar = points.extremes(band.first, index + 1);
        return (isHigh ? sofar.max : sofar.min) != wanted;
    });
}

void pointAtBand(Canvas& canvas, const Counter& counter, const CounterBand& band, std::size_t point,
                 std::optional<CounterId> id) {
    const auto valueText = [&counter](double value) { return counterValueText(counter, value, timeStyle.unit); };
    if (id) canvas.hit = hitOnSpot(canvas.context, {Spot::Kind::CounterPoint, TrackId::None, raw(*id), point});
    canvas.hit.describe = [own = id ? canvas.hit.describe : nullptr, valueText, band, at = counter.points[point]] {
        if (own) own();
        if (!own) figure(tr("Value"), valueText(at.value));
        if (!own) figure(tr("At"), timeText(at.time));
        if (band.count > 1)
            figure(tr("Range"), valueText(band.values.min) + " – " + valueText(band.values.max),
                   tr.counted(band.count, "point"));
    };
}

/// The last value was not measured beyond its point, so it fades out.
void drawTail(ImDrawList& draw, const CounterBand& band, float y, float floor, ImU32 body, ImU32 line) {
    const float end = std::min(band.right, band.left + px(60));
    const ImU32 clear = withAlpha(body, 0);
    if (body != 0) draw.AddRectFilledMultiColor({band.left, y}, {end, floor}, body, clear, clear, body);
    const float left = std::max(band.left, draw.GetClipRectMin().x);
    const auto dashes = static_cast<int>((std::min(band.right, draw.GetClipRectMax().x) - left) / px(8));
    for (int dash = 0; dash <= dashes; ++dash)
        fill(draw, Rect::at({left + static_cast<float>(dash) * px(8), y}, {px(3), px(1)}), withAlpha(line, 150));
    draw.AddCircleFilled({band.left, y}, px(2), line);
    Probe::record("last point", Rect::at({band.left, y}, {}));
}

void drawSlope(ImDrawList& draw, ImVec2 from, ImVec2 to, float floor, ImU32 body, ImU32 line) {
    if (body != 0) {
        // With no smoothed edges, so that neighbours join without a seam.
        const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
        draw.PrimReserve(6, 4);
        draw.PrimQuadUV(from, to, {to.x, floor}, {from.x, floor}, white, white, white, white, body);
    }
    draw.AddLine(from, to, line, px(1));
}

}  // namespace

void paintCounter(Canvas& canvas, const Counter& counter, std::pair<float, float> heights, const CounterLook& look) {
    const std::vector<CounterBand> bands = layOutCounter(counter.points, canvas.view, canvas.context.trace.bounds.end);
    if (bands.empty()) return;
    const ValueRange scale = scaleOf(counter, bands, look.scale);
    const ImU32 line = look.line;
    const float top = heights.first;
    const float bottom = heights.second;
    const auto yOf = [&](double value) {
        // Halved first, so that the difference of two huge values stays finite.
        const double range = scale.max / 2 - scale.min / 2;
        const double share = range > 0 ? std::clamp((value / 2 - scale.min / 2) / range, 0.0, 1.0) : 0;
        return std::round(bottom - px(2) - (bottom - top - px(3)) * static_cast<float>(share));
    };

    const ImU32 body = counter.filled ? mix(line, color::kCanvas, 200) : 0;
    const float floor = yOf(0) + px(1);
    double level = bands.front().last;
    for (const CounterBand& band : bands) {
        const float y = yOf(band.last);
        const float endY = band.right - band.left > 2 ? yOf(endValueOf(counter, band)) : y;
        if (band.first + band.count == counter.points.size() && band.right - band.left > px(12)) {
            drawTail(canvas.draw, band, y, floor, body, line);
        } else if (endY == y) {
            if (body != 0) fill(canvas.draw, {{band.left, std::min(y, floor)}, {band.right, std::max(y, floor)}}, body);
            fill(canvas.draw, {{band.left, y}, {band.right, y + px(1)}}, line);
        } else {
            // Cut to the view in time: the x of a far-off point is pulled in, which would steepen the line.
            const SeriesPoint from = counter.points[band.first + band.count - 1];
            const SeriesPoint to = counter.points[band.first + band.count];
            const auto pointAt = [&](Nanos wanted) {
                const Nanos time = std::clamp(wanted, from.time, to.time);
                const double share = static_cast<double>(time - from.time) / static_cast<double>(to.time - from.time);
                return ImVec2(std::round(canvas.view.xOf(time)), yOf(std::lerp(from.value, to.value, share)));
            };
            drawSlope(canvas.draw, pointAt(canvas.view.range().start), pointAt(canvas.view.range().end), floor, body,
                      line);
        }
        ValueRange moved = band.values;
        if (&band != bands.data()) moved.include({level, level});
        fill(canvas.draw, {{band.left, yOf(moved.max)}, {band.left + px(1), yOf(moved.min) + px(1)}}, line);
        level = endY == y ? band.last : endValueOf(counter, band);
        if (band.values.max > scale.max || band.values.min < scale.min)
            fill(canvas.draw,
                 Rect::at({band.left - px(1), band.values.max > scale.max ? top : bottom - px(3)}, {px(3), px(3)}),
                 color::kWarning);
        if (!canvas.pointsAt(top, bottom) || canvas.pointer->x < band.left || canvas.pointer->x >= band.right) continue;
        const bool isHigh = canvas.pointer->y <= (yOf(band.values.min) + yOf(band.values.max)) / 2;
        const std::size_t point =
            canvas.pointer->x > band.left + px(3) ? band.first + band.count - 1 : pointIn(counter.points, band, isHigh);
        canvas.draw.AddCircleFilled({band.left, yOf(counter.points[point].value)}, px(3), color::kContrast);
        pointAtBand(canvas, counter, band, point, look.id);
    }
    const std::optional<Spot>& spot = canvas.context.session.selection.spot;
    if (spot && spot->kind == Spot::Kind::CounterPoint && CounterId{spot->subject} == look.id) {
        const SeriesPoint point = counter.points[spot->index];
        canvas.draw.AddCircle({std::round(canvas.view.xOf(point.time)), yOf(point.value)}, px(4), color::kContrast, 0,
                              px(2));
    }
    if (!look.hasLabels) return;
    paintRowLabel(canvas, scale.min != scale.max ? top : bottom - px(2) - textHeight(Face::Small),
                  counterValueText(counter, scale.max, timeStyle.unit));
    if (scale.min != scale.max)
        paintRowLabel(canvas, bottom - textHeight(Face::Small), counterValueText(counter, scale.min, timeStyle.unit));
}

}  // namespace zs::ui
