#pragma once

#include "core/model/series.h"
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

}  // namespace zs::ui
