#pragma once

#include "ui/timeline/row.h"

namespace zs::ui {

/// Draws the flows that leave and reach the selected zone, and for a GPU zone the CPU time that issued it.
/// `topOf` gives a lane's place on screen.
void drawFlowArrows(const Canvas& canvas, const std::function<double(TrackId, std::optional<LaneId>)>& topOf);

}  // namespace zs::ui
