#pragma once

#include "ui/input.h"
#include "ui/shell/workspace.h"

namespace zs::ui {

/// Something the user can ask for. The keys and the help sheet both come from this one table.
struct Action {
    std::string_view title;
    Key key;
    bool withControl;
    bool needsTrace;
    void (*run)(Workspace&);

    [[nodiscard]] std::string shortcut() const { return (withControl ? "Ctrl+" : "") + keyName(key); }
};

std::span<const Action> actions();

/// Runs the action whose key was pressed in this frame, if any.
void runPressedAction(Workspace& workspace);

}  // namespace zs::ui
