#pragma once

#include "ui/shell/bars.h"
#include "ui/shell/search_box.h"

namespace zs::ui {

void drawToolbar(Workspace& workspace, SearchBox& search, Rect& rest);

}  // namespace zs::ui
