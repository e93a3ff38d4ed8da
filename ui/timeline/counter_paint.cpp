#include <fmt/core.h>

#include <cmath>

#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/timeline/counter_layout.h"
#include "ui/timeline/row_paint.h"
#include "ui/widgets/text.h"
#include "ui/widgets/times.h"

namespace zs::ui {
namespace {

void describeBand(const Trace& trace, const Counter& counter, const CounterBand& band) {
    const std::string_view name = trace.strings[counter.name];
    if (!name.empty())
        text(counter.cpu ? fmt::format("{} of core {}", name, *counter.cpu) : std::string(name), color::kText,
             Face::Bold);
    figure(band.count == 1 ? "Value" : "Last", counterValueText(counter, band.last, timeStyle.unit));
    if (band.count > 1) {
        figure("Range",
               fmt::format("{} – {}", counterValueText(counter, band.values.min, timeStyle.unit),
                           counterValueText(counter, band.values.max, timeStyle.unit)),
               formatCount(band.count, "point"));
    }
    figure("Since", timeText(counter.points[band.first + band.count - 1].time));
}

void drawSlope(ImDrawList& draw, ImVec2 from, ImVec2 to, std::optional<float> floor, ImU32 body, ImU32 line) {
    if (floor) {
        // With no smoothed edges, so that neighbours join without a seam.
        const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
        draw.PrimReserve(6, 4);
        draw.PrimQuadUV(from, to, {to.x, *floor}, {from.x, *floor}, white, white, white, white, body);
    }
    draw.AddLine(from, to, line, px(1));
}

}  // namespace

void paintCounter(Canvas& canvas, const Counter& counter, std::pair<float, float> heights, ImU32 line, bool fitsView) {
    const std::vector<CounterBand> bands = layOutCounter(counter.points, canvas.view, canvas.context.trace.bounds.end);
    if (bands.empty()) return;
    ValueRange scale = bands.front().values;
    for (const CounterBand& band : bands) scale.include(band.values);
    // A line slopes toward the next point, which may be out of view.
    const auto nextOf = [&](const CounterBand& band) {
        const std::size_t next = band.first + band.count;
        return counter.steps || next == counter.points.size() ? band.last : counter.points[next].value;
    };
    scale.include({nextOf(bands.back()), nextOf(bands.back())});
    if (!fitsView)
        scale = {std::min(0.0, counter.points.extremes(0, counter.points.size()).min),
                 counter.points.extremes(0, counter.points.size()).max};
    const float top = heights.first;
    const float bottom = heights.second;
    const auto yOf = [&](double value) {
        // Halved first, so that the difference of two huge values stays finite.
        const double range = scale.max / 2 - scale.min / 2;
        const double share = range > 0 ? (value / 2 - scale.min / 2) / range : 0.5;
        return std::round(bottom - px(2) - (bottom - top - px(3)) * static_cast<float>(share));
    };

    const ImU32 body = mix(line, color::kCanvas, 200);
    double level = bands.front().last;
    for (const CounterBand& band : bands) {
        const float y = yOf(band.last);
        const float endY = band.right - band.left > 2 ? yOf(nextOf(band)) : y;
        if (endY == y) {
            if (counter.filled) fill(canvas.draw, {{band.left, y}, {band.right, bottom}}, body);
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
            drawSlope(canvas.draw, pointAt(canvas.view.range().start), pointAt(canvas.view.range().end),
                      counter.filled ? bottom : std::optional<float>(), body, line);
        }
        ValueRange moved = band.values;
        if (&band != bands.data()) moved.include({level, level});
        fill(canvas.draw, {{band.left, yOf(moved.max)}, {band.left + px(1), yOf(moved.min) + px(1)}}, line);
        level = endY == y ? band.last : nextOf(band);
        if (!canvas.pointsAt(top, bottom) || canvas.pointer->x < band.left || canvas.pointer->x >= band.right) continue;
        canvas.draw.AddCircleFilled({band.left, y}, px(3), color::kContrast);
        canvas.hit = {
            .describe = [&trace = canvas.context.trace, &counter, band] { describeBand(trace, counter, band); }};
    }
    if (!fitsView) return;
    paintRowLabel(canvas, top, counterValueText(counter, scale.max, timeStyle.unit));
    if (scale.min != scale.max)
        paintRowLabel(canvas, bottom - textHeight(Face::Small), counterValueText(counter, scale.min, timeStyle.unit));
}

}  // namespace zs::ui
