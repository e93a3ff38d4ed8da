#pragma once

#include "ui/timeline/row.h"

namespace zs::ui {

/// The room that the marks of the visible frame sets take under the ruler.
float frameMarksHeight(const Context& context);
/// A line of marks for each visible frame set, from the top of the canvas.
void drawFrameMarks(Canvas& canvas);
/// Over the lanes: where the chosen set's frames begin, and the time that they ran past the target.
void drawFrameOverlay(Canvas& canvas);

/// Draws a frame's title, its time and its image.
void drawFrameTooltip(const Trace& trace, const FrameSet& set, ZoneIndex frame);

}  // namespace zs::ui
