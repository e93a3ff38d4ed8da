#pragma once

#include "ui/shell/bars.h"

namespace zs::ui {

/// The file, its size and its problems; or the progress of a load.
void drawStatusBar(Workspace& workspace, Rect& rest);

}  // namespace zs::ui
