#pragma once

#include "ui/shell/workspace.h"

namespace zs::ui {

// These have the desktop open the page, or leave a notice.
void openManual(Workspace& workspace);
void openProjectPage(Workspace& workspace);

/// Call every frame.
void drawAbout(Workspace& workspace);

}  // namespace zs::ui
