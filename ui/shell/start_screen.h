#pragma once

#include "ui/shell/workspace.h"

namespace zs::ui {

/// Fills the current region while no trace is open: how to open one, and the recent files.
void drawStartScreen(Workspace& workspace);

}  // namespace zs::ui
