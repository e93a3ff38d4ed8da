#pragma once

#include "core/platform/memory.h"

namespace zs {

/// By the machine and by the process's control groups, of either version. `root` is the folder with `proc` and `sys`.
MemoryRoom memoryRoomUnder(const std::filesystem::path& root);

}  // namespace zs
