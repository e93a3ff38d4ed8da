#pragma once

#include "ui/shell/workspace.h"

// What opens over the window. Those that draw are called in every frame, and show only once they are asked for.
namespace zs::ui {

/// Opens the dialog that saves the trace, or a part of it, with its marks.
void askToSave(Workspace& workspace);
/// Asks before an unsaved capture is lost.
void drawDiscardQuestion(Workspace& workspace);
void drawAbout(Workspace& workspace);
/// How to move on the timeline, and every key.
void drawKeyHelp(Workspace& workspace);

/// Has the desktop open it, or else shows the README.
void openProjectPage(Workspace& workspace);

}  // namespace zs::ui
