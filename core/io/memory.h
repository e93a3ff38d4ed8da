#pragma once

#include <cstdint>
#include <string_view>

namespace zs {

/// The memory that this process has in RAM now, less the pages of files, which the system can drop.
std::uint64_t residentBytes();

/// What more it could take, by the machine and by its control group's limit.
std::uint64_t availableBytes();

std::uint64_t freeSwapBytes();

/// What more it could map, by the limits that `ulimit -v` and `ulimit -d` set.
std::uint64_t mappableBytes();

/// For work whose memory follows the size of the trace. Throws an Error that ends in `advice` if `bytes` would not fit.
void requireMemory(std::uint64_t bytes, std::string_view advice);

}  // namespace zs
