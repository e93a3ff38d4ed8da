#pragma once

#include <cstdint>
#include <string_view>

#include "core/platform/memory.h"

namespace zs {

inline std::uint64_t availableBytes() { return memoryRoom().ram; }

/// For work whose memory follows the size of the trace. Throws an Error that ends in `advice` if `bytes` would not fit.
void requireMemory(std::uint64_t bytes, std::string_view advice);

}  // namespace zs
