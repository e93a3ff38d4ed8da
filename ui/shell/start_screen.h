#pragma once

#include "ui/shell/connect_form.h"

namespace zs::ui {

/// Fills the current region while no trace is open: how to open one, and the recent files.
void drawStartScreen(Workspace& workspace, ConnectForm& form);

}  // namespace zs::ui
