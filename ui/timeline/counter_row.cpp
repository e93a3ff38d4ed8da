#include <fmt/core.h>

#include <cmath>

#include "core/base/units.h"
#include "ui/timeline/counter_layout.h"
#include "ui/timeline/row.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

void describeBand(const Session& session, const Counter& counter, const CounterBand& band) {
    text(session.trace->strings[counter.name], color::kText, Face::Bold);
    figure(band.count == 1 ? "Value" : "Last", formatNumber(band.last));
    if (band.count > 1) {
        figure("Range", fmt::format("{} – {}", formatNumber(band.values.min), formatNumber(band.values.max)),
               formatCount(band.count, "point"));
    }
    figure("Since", session.timeText(counter.points[band.first + band.count - 1].time));
}

void drawScaleLabel(Canvas& canvas, float y, const std::string& label) {
    const ImVec2 corner{canvas.area.min.x + px(34), y};
    fill(canvas.draw, Rect::at({corner.x - px(3), y}, {textWidth(label, Face::Small) + px(6), textHeight(Face::Small)}),
         withAlpha(color::kCanvas, 190), px(3));
    drawText(canvas.draw, corner, label, color::kMuted, Face::Small);
}

/// A step plot, scaled to the values in view.
class CounterRow final : public Row {
public:
    explicit CounterRow(CounterId counter) : counter_(counter) {}

    [[nodiscard]] double height() const override { return px(48); }

    void draw(Canvas& canvas, double rowTop) const override {
        const Counter& counter = canvas.context.trace.counters[raw(counter_)];
        const std::vector<CounterBand> bands =
            layOutCounter(counter.points, canvas.view, canvas.context.trace.bounds.end);
        if (bands.empty()) return;
        ValueRange scale = bands.front().values;
        for (const CounterBand& band : bands) scale.include(band.values);
        const auto top = static_cast<float>(rowTop);
        const float bottom = top + px(44);
        const auto yOf = [&](double value) {
            // Halved first, so that the difference of two huge values stays finite.
            const double range = scale.max / 2 - scale.min / 2;
            const double share = range > 0 ? (value / 2 - scale.min / 2) / range : 0.5;
            return std::round(bottom - px(2) - (bottom - top - px(3)) * static_cast<float>(share));
        };

        const ImU32 line = mix(paletteColor(raw(counter_) + 1), color::kWhite, 70);
        const ImU32 body = mix(line, color::kCanvas, 200);
        double level = bands.front().last;
        for (const CounterBand& band : bands) {
            const float y = yOf(band.last);
            fill(canvas.draw, {{band.left, y}, {band.right, bottom}}, body);
            fill(canvas.draw, {{band.left, y}, {band.right, y + px(1)}}, line);
            ValueRange moved = band.values;
            if (&band != bands.data()) moved.include({level, level});
            fill(canvas.draw, {{band.left, yOf(moved.max)}, {band.left + px(1), yOf(moved.min) + px(1)}}, line);
            level = band.last;
            if (!canvas.pointsAt(top, bottom) || canvas.pointer->x < band.left || canvas.pointer->x >= band.right)
                continue;
            canvas.draw.AddCircleFilled({band.left, y}, px(3), color::kWhite);
            canvas.hit = {.describe = [&session = canvas.context.session, &counter, band] {
                describeBand(session, counter, band);
            }};
        }
        drawScaleLabel(canvas, top, formatNumber(scale.max));
        if (scale.min != scale.max) drawScaleLabel(canvas, bottom - textHeight(Face::Small), formatNumber(scale.min));
    }

private:
    CounterId counter_;
};

}  // namespace

std::unique_ptr<Row> makeCounterRow(CounterId counter) { return std::make_unique<CounterRow>(counter); }

}  // namespace zs::ui
