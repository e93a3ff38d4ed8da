#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace zs {

/// The memory that this process has in RAM now, less the pages of files, which the system can drop.
std::uint64_t residentBytes();

struct MemoryRoom {
    std::uint64_t ram = 0;
    std::uint64_t swap = 0;
};
/// What more it could take, by the machine and by the limits of its control groups, of either version. `root` is the
/// folder that holds `proc` and `sys`.
MemoryRoom memoryRoom(const std::filesystem::path& root = "/");
inline std::uint64_t availableBytes() { return memoryRoom().ram; }

/// Hands what has been freed back to the system, which until then counts it as taken.
void returnFreedMemory();

/// What more it could map, by the limits that `ulimit -v` and `ulimit -d` set.
std::uint64_t mappableBytes();

/// For work whose memory follows the size of the trace. Throws an Error that ends in `advice` if `bytes` would not fit.
void requireMemory(std::uint64_t bytes, std::string_view advice);

}  // namespace zs
