#pragma once

#include <cstdint>
#include <span>

#include "core/platform/file.h"

namespace zs {

/// The memory that this process has in RAM now, less the pages of files, which the system can drop.
std::uint64_t residentBytes();

struct MemoryRoom {
    std::uint64_t ram = 0;
    std::uint64_t swap = 0;
};
/// What more it could take, by the machine and by the limits of its container.
MemoryRoom memoryRoom();
/// What more it could map, by such limits as `ulimit -v` and `ulimit -d` set.
std::uint64_t mappableBytes();
/// Hands what has been freed back to the system, which until then counts it as taken.
void returnFreedMemory();

/// As malloc, but in huge pages where a program may ask for them. That saves most page faults and TLB misses.
void* allocateInHugePages(std::size_t size);

/// Every system takes an offset that is a multiple of this.
inline constexpr std::size_t kMappingStep = std::size_t{1} << 16;
enum class Access : std::uint8_t { Read, Write };
/// Part of a file as memory, until unmap(). Throws SystemError.
std::span<std::uint8_t> mapFile(const File& file, std::uint64_t offset, std::size_t size, Access access);
void unmap(std::span<const std::uint8_t> mapping) noexcept;
/// Its pages no longer count as this process's, until they are used again. They keep their contents.
void evict(std::span<std::uint8_t> mapping) noexcept;

}  // namespace zs
