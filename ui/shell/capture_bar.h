#pragma once

#include "ui/shell/workspace.h"
#include "ui/widgets/geometry.h"

namespace zs::ui {

/// The state of a live capture and its buttons. Draws nothing unless one is open.
void drawCaptureBar(Workspace& workspace, Rect& rest);
/// Asks before an unsaved capture is lost.
void drawDiscardQuestion(Workspace& workspace);

}  // namespace zs::ui
