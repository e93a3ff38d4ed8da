#pragma once

#include "ui/timeline/viewport.h"
#include "ui/widgets/geometry.h"

namespace zs::ui {

/// Labels round times, counted from `origin`, in `ruler`, and draws their lines down through `lanes`.
void drawRuler(ImDrawList& draw, const Viewport& view, Nanos origin, const Rect& ruler, const Rect& lanes);

/// Tints `range` over the lanes and writes its length on the ruler.
void drawMeasuredRange(ImDrawList& draw, const Viewport& view, TimeRange range, const Rect& ruler, const Rect& lanes);

}  // namespace zs::ui
