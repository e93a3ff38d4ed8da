#pragma once

namespace zs::ui {

/// How to move on the timeline.
void drawPointerHelp();
/// A sheet with that and every key. It stays until dismissed once `open` has been true.
void drawKeyHelp(bool open);

}  // namespace zs::ui
