#pragma once

#include "ui/shell/workspace.h"
#include "ui/widgets/geometry.h"

// The strips around the timeline. Each takes its room from `rest`.
namespace zs::ui {

/// Offers to reload, if the file has changed.
void drawReloadOffer(Workspace& workspace, Rect& rest);
/// Draws nothing unless there is a notice.
void drawNotice(Workspace& workspace, Rect& rest);

/// A line of controls, centred in `rect`. Pair it with ImGui::EndChild().
void beginBar(const char* id, const Rect& rect, ImU32 background);
/// An upright line between two of them.
void divider();
/// A line for a question and its buttons. Pair it with ImGui::EndChild().
void beginOfferBar(const char* id, Rect& rest);

}  // namespace zs::ui
