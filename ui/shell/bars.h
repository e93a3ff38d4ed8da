#pragma once

#include "ui/shell/search_box.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/geometry.h"

// The strips around the timeline. Each takes its room from `rest`.
namespace zs::ui {

void drawToolbar(Workspace& workspace, SearchBox& search, Rect& rest);
/// Offers to reload, if the file has changed.
void drawReloadOffer(Workspace& workspace, Rect& rest);
/// Draws nothing unless there is a notice.
void drawNotice(Workspace& workspace, Rect& rest);
/// The file, its size and its problems; or the progress of a load.
void drawStatusBar(Workspace& workspace, Rect& rest);

/// A line for a question and its buttons. Pair it with ImGui::EndChild().
void beginOfferBar(const char* id, Rect& rest);

}  // namespace zs::ui
