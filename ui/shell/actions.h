#pragma once

#include "ui/input.h"
#include "ui/shell/workspace.h"

namespace zs::ui {

enum class Modifiers : std::uint8_t { None, Control, Shift, ControlShift, Alt };

/// Something the user can ask for. The keys, the command palette and the help sheet all come from this one table.
struct Action {
    std::string_view title;
    Modifiers modifiers;
    Key key;  ///< None for one that is only in the palette.
    bool needsTrace;
    void (*run)(Workspace&);

    [[nodiscard]] std::string shortcut() const;
};

std::span<const Action> actions();

/// Runs the action whose key was pressed in this frame, or that was chosen in the last, if any.
void runPressedAction(Workspace& workspace);

}  // namespace zs::ui
