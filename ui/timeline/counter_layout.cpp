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

}  // namespace zs::ui
