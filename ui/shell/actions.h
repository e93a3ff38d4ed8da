#pragma once

#include <functional>

#include "ui/input.h"
#include "ui/shell/workspace.h"

namespace zs::ui {

enum class Menu : std::uint8_t { File, View, Go, Analyse, Help, None };

/// Something the user can ask for. The keys, the menus, the palette and the help sheet all come from this one table.
struct Action {
    Menu menu;
    std::string_view title;  ///< In English.
    Shortcut shortcut;
    bool needsTrace;
    std::function<void(Workspace&)> run;
    const PanelKind* panel = nullptr;  ///< The one that it belongs to, if any.

    [[nodiscard]] bool isOffered(const Workspace& workspace) const;
};

/// The window's own, and then those of the panels.
std::span<const Action> actions();

/// Runs the action whose key was pressed in this frame, or that was chosen in the last, if any.
void runPressedAction(Workspace& workspace);

}  // namespace zs::ui
