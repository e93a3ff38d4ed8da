#pragma once

#include "ui/timeline/row_list.h"

namespace zs::ui {

/// Draws the flows that leave and reach the selected zone, and for a GPU zone the CPU time that issued it.
void drawFlowArrows(const Canvas& canvas, const RowList& rows, double scroll);

}  // namespace zs::ui
