#pragma once

#include "ui/shell/workspace.h"
#include "ui/widgets/geometry.h"

// The strips around the timeline. Each takes its room from `rest`, and none if it has nothing to say.
namespace zs::ui {

/// This one needs an open trace.
void drawToolbar(Workspace& workspace, Rect& rest);
/// The state of a live capture, and its buttons.
void drawCaptureBar(Workspace& workspace, Rect& rest);
/// When the file has changed.
void drawReloadOffer(Workspace& workspace, Rect& rest);
/// When files are waiting because they may not fit in memory.
void drawConvertOffer(Workspace& workspace, Rect& rest);
void drawGlimpseBar(const Workspace& workspace, Rect& rest);
void drawNotice(Workspace& workspace, Rect& rest);
/// The file, its size, its problems and the filter; or the progress of a load.
void drawStatusBar(Workspace& workspace, Rect& rest);

/// A line of controls, centred in `rect`. Pair it with ImGui::EndChild().
void beginBar(const char* id, const Rect& rect, ImU32 background);
/// An upright line between two of them.
void divider();
/// A line for a question and its buttons. Pair it with ImGui::EndChild().
void beginOfferBar(const char* id, Rect& rest);

}  // namespace zs::ui
