#pragma once

#include "ui/timeline/row.h"

namespace zs::ui {

float bookmarksHeight(const Session& session);
/// The marks' names, in the canvas's area.
void drawBookmarkFlags(Canvas& canvas);
/// Their lines, over the canvas's area.
void drawBookmarkLines(const Canvas& canvas);

}  // namespace zs::ui
