#pragma once

#include <functional>

#include "app/command.h"
#include "core/io/progress.h"

namespace zs::app {

/// Runs `work`, and on a terminal draws its progress meanwhile.
void runWithProgress(Console& console, const std::function<void(Progress*)>& work);

}  // namespace zs::app
