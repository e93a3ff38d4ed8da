#pragma once

#include "ui/shell/connect_form.h"
#include "ui/widgets/geometry.h"

// What fills the window between its bars.
namespace zs::ui {

/// While no trace is open: how to open one, and the recent files.
void drawStartScreen(Workspace& workspace, ConnectForm& form, const Rect& rest);
/// The timeline, and the panels around it.
void drawTraceView(Workspace& workspace, Rect rest);

}  // namespace zs::ui
