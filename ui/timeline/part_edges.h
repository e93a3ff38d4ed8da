#pragma once

#include "ui/timeline/row.h"

namespace zs::ui {

/// Dims the time outside the range that a part was cut to: what looks idle there is only left out.
void drawPartEdges(Canvas& canvas);

}  // namespace zs::ui
