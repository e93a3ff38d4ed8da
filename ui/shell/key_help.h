#pragma once

namespace zs::ui {

/// A sheet with how to move on the timeline, and every key. It stays until dismissed once `open` has been true.
void drawKeyHelp(bool open);

}  // namespace zs::ui
