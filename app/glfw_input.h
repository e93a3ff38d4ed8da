#pragma once

#include "ui/interface.h"

struct GLFWwindow;

namespace zs::app {

/// Sends the window's keys, mouse and dropped files to `interface`, and gives it the clipboard.
void connectInput(GLFWwindow* window, ui::Interface& interface);
/// Throws what went wrong in passing on an event. Call it after GLFW has handled its events.
void rethrowInputFailure();

}  // namespace zs::app
