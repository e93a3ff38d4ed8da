#pragma once

#include <optional>

#include "core/analysis/histogram.h"
#include "ui/widgets/theme.h"

namespace zs::ui {

/// Draws a distribution's histogram with labelled axes, its mean and median, and optionally a part of the
/// values over it. Dragging selects a range of values; a click clears it.
class HistogramPlot {
public:
    /// `values` must not be empty. Returns what was drawn.
    Histogram draw(const Distribution& values, const Distribution* overlay, const HistogramOptions& options,
                   std::optional<TimeRange>& selection);

private:
    std::size_t dragStart_ = 0;
};

/// The figures that go under a histogram, and those of its selection.
void drawFigures(const Distribution& values, Nanos total, const Histogram& histogram,
                 std::optional<TimeRange> selection);

}  // namespace zs::ui
