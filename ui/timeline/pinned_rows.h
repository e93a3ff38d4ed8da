#pragma once

#include "ui/timeline/row.h"

namespace zs::ui {

/// The height that the pinned tracks would like, together.
float pinnedHeight(const Session& session);
/// Draws them into the canvas's area, sharing it out if it is smaller.
void drawPinnedTracks(Canvas& canvas);

}  // namespace zs::ui
