#pragma once

#include <string>
#include <vector>

namespace zs::app {

/// Opens the window, with `file` or the start screen, and returns when it is closed.
/// Throws Error if there is no display or no OpenGL 3.3.
void runWindow(const std::vector<std::string>& files, bool watches);

}  // namespace zs::app
