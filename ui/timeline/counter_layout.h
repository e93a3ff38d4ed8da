#pragma once

#include "core/model/series.h"
#include "ui/timeline/outline.h"
#include "ui/timeline/viewport.h"

namespace zs::ui {

/// The points of a counter that fall in one pixel or two, and the level that they leave it at.
struct CounterBand {
    float left = 0;
    float right = 0;  ///< Where the next band starts, or the trace ends.
    ValueRange values;  ///< Their extremes, so that no spike is lost.
    double last = 0;
    std::size_t first = 0;
    std::size_t count = 0;
};

/// The bands in view, from the point before it if there is one. The cost follows the pixels.
std::vector<CounterBand> layOutCounter(const Series& points, const Viewport& view, Nanos traceEnd);
/// The values at the foot and the top of the plot, for these bands, which must not be none.
ValueRange scaleOf(const Counter& counter, std::span<const CounterBand> bands, const CounterScale& scale);
/// Where a band's line ends: at its own level, or at the next point's.
double endValueOf(const Counter& counter, const CounterBand& band);

}  // namespace zs::ui
