#pragma once

#include <optional>
#include <string>

namespace zs::app {

/// Opens the window, with `file` or the start screen, and returns when it is closed.
/// Throws Error if there is no display or no OpenGL 3.3.
void runWindow(const std::optional<std::string>& file);

}  // namespace zs::app
