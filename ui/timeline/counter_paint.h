#pragma once

#include "ui/timeline/row.h"

namespace zs::ui {

/// A plot between two heights. Its scale is that of the values in view, with labels, or else that of all.
void paintCounter(Canvas& canvas, const Counter& counter, std::pair<float, float> heights, ImU32 line, bool fitsView);

}  // namespace zs::ui
