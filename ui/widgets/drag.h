#pragma once

#include <optional>

#include "ui/widgets/geometry.h"

// Items that cover a given rectangle, and are dragged.
namespace zs::ui {

/// Covers `rect` with an item that takes the mouse.
void interactiveArea(const char* id, const Rect& rect);

/// A bar in `rect` that scrolls `offset` over `total`, of which `visible` shows. Doubles, because ImGui's own
/// scrolling is a float and cannot address millions of rows.
void scrollbar(const char* id, const Rect& rect, double& offset, double visible, double total);
/// A handle in `rect` between two regions. Returns where it is being dragged to.
std::optional<ImVec2> splitter(const char* id, const Rect& rect);

}  // namespace zs::ui
