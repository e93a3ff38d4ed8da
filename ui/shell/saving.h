#pragma once

#include "ui/shell/workspace.h"
#include "ui/widgets/geometry.h"

namespace zs::ui {

/// Opens the dialog that saves the trace, or a part of it, with its marks.
void askToSave(Workspace& workspace);

/// If files are waiting because they may not fit in memory, takes a bar from the top of `rest` to offer converting
/// them.
void drawConvertOffer(Workspace& workspace, Rect& rest);

}  // namespace zs::ui
