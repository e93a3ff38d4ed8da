#pragma once

#include "ui/context.h"
#include "ui/panels/panel.h"
#include "ui/widgets/geometry.h"

namespace zs::ui {

/// The strip above a panel: the tabs of its dock, and the buttons that move and close it.
void drawTabs(Context& context, const PanelKind& shown, Rect rect);

}  // namespace zs::ui
