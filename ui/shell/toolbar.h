#pragma once

#include "ui/shell/bars.h"

namespace zs::ui {

void drawToolbar(Workspace& workspace, Rect& rest);

}  // namespace zs::ui
