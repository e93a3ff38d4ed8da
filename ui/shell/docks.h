#pragma once

#include "ui/context.h"
#include "ui/panels/panel.h"
#include "ui/widgets/geometry.h"

namespace zs::ui {

/// A profile with no times has nothing to draw on one. A QProfile file says when its threads were active.
inline bool hasTimeline(const Trace& trace) { return trace.hasTimes() || trace.callTotals(); }

/// Draws the open panels: in the three areas around the timeline, each with its tabs, and in floating windows.
class Docks {
public:
    /// It takes the areas from `rest`.
    void draw(Context& context, Rect& rest);

private:
    void drawDock(Context& context, Dock dock, Rect& rest);

    const PanelKind* inDrawer_ = nullptr;
    float drawerContent_ = 0;  // it only grows, so that typing in a filter does not move the timeline
};

}  // namespace zs::ui
