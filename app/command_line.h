#pragma once

#include "app/command.h"

namespace zs::app {

/// Runs the program with these arguments, its own name left out, and returns its exit status.
int runCommandLine(std::vector<std::string> arguments, Console& console);

}  // namespace zs::app
