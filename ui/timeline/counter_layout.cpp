#include "ui/timeline/counter_layout.h"

#include <cmath>

namespace zs::ui {

std::vector<CounterBand> layOutCounter(const Series& points, const Viewport& view, Nanos traceEnd) {
    const Nanos step = view.step(1);
    const Nanos from = view.range().start & -step;
    std::vector<CounterBand> bands;
    std::size_t first = points.firstFrom(from);
    if (first > 0) --first;
    while (first < points.size() && points[first].time <= view.range().end) {
        const Nanos time = points[first].time;
        const std::size_t last = time < from ? first + 1 : points.firstFrom((time & -step) + step, first);
        const float left = std::round(view.xOf(time));
        const float right = std::round(view.xOf(last < points.size() ? points[last].time : traceEnd));
        bands.push_back({left, std::max(right, left + 1), points.extremes(first, last), points[last - 1].value, first,
                         last - first});
        first = last;
    }
    return bands;
}

double endValueOf(const Counter& counter, const CounterBand& band) {
    const std::size_t next = band.first + band.count;
    return counter.steps || next == counter.points.size() ? band.last : counter.points[next].value;
}

ValueRange scaleOf(const Counter& counter, std::span<const CounterBand> bands, const CounterScale& scale) {
    using Fit = CounterScale::Kind;
    if (scale.kind == Fit::Fixed) return {std::min(scale.low, scale.high), std::max(scale.low, scale.high)};
    std::vector<double> values{endValueOf(counter, bands.back())};
    for (const CounterBand& band : bands) values.insert(values.end(), {band.values.min, band.values.max});
    if (scale.kind == Fit::WithoutOutliers) {
        // Those further from the middle nine tenths than these are wide.
        std::ranges::sort(values);
        const double low = values[values.size() / 20];
        const double high = values[values.size() - 1 - values.size() / 20];
        std::erase_if(values, [&](double value) { return value < low - (high - low) || value > high + (high - low); });
    }
    ValueRange range = scale.kind == Fit::Whole ? counter.points.extremes(0, counter.points.size())
                                                : ValueRange{std::ranges::min(values), std::ranges::max(values)};
    // A level line says something only by its distance from zero.
    if (scale.kind == Fit::Whole || range.min == range.max) range.include({0, 0});
    return range;
}

}  // namespace zs::ui
