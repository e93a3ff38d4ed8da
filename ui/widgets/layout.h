#pragma once

#include <array>

#include "core/io/progress.h"
#include "ui/widgets/geometry.h"
#include "ui/widgets/text.h"
#include "ui/widgets/words.h"

// What stands between and around the controls, and takes no input.
namespace zs::ui {

/// A line with a bar, the stage, what it is working on, and the bytes so far.
void drawProgress(const Progress& progress, std::string_view subject);

/// The modal popup `id`, in the middle of the screen. Follow a true result with ImGui::EndPopup().
bool beginDialog(const char* id, float width);

/// A window that the user can move and resize, and that stays on the screen. `box` keeps its place, as in Placement.
/// Returns its area. Pair it with ImGui::End().
Rect beginFloating(const char* id, std::array<float, 4>& box, ImVec2 firstSize);

/// What fills the height that is left says how much of it it has no use for, which is negative if it lacks some.
void noteSpareHeight(float spare);
/// The least that was noted since the last call, or 0.
float takeSpareHeight();

void heading(std::string_view title);
/// A muted word before a control on the same line.
void controlLabel(std::string_view label);
/// A small square of colour before some text on the same line.
void swatch(ImU32 color);
/// Stays on this line if `width` more pixels fit.
void sameLineIfFits(float width, float gap = -1);
/// Whether lists and plots should take less height than they would like.
inline bool isShortWindow() { return ImGui::GetIO().DisplaySize.y < px(860); }
/// Muted text in the middle of an empty region.
void placeholder(std::string_view message);

}  // namespace zs::ui
