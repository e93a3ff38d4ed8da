#include "core/io/allocation.h"

#include <algorithm>
#include <cstdlib>

#include "core/io/memory.h"

namespace zs {
namespace {

void requireRoom(std::size_t size) {
    constexpr std::size_t kBetweenLooks = std::size_t{32} << 20;
    thread_local std::size_t sinceLook = 0;
    sinceLook += std::min(size, kBetweenLooks);
    if (sinceLook < kBetweenLooks) return;
    sinceLook = 0;
    const auto [ram, swap] = memoryRoom();
    const std::uint64_t room = ram + swap;
    if (size > room || room - size < 4 * kBetweenLooks) throw std::bad_alloc();
}

}  // namespace

void* allocateBytes(std::size_t size, std::size_t hugeFrom) {
    if (void* spilled = Scratch::allocate(size)) return spilled;
    requireRoom(size);
    void* bytes = size >= hugeFrom ? allocateInHugePages(size) : std::malloc(std::max<std::size_t>(size, 1));
    if (bytes == nullptr) throw std::bad_alloc();
    return bytes;
}

std::string whyNoMemory(const std::bad_alloc& error) {
    if (const auto* const full = dynamic_cast<const Scratch::Full*>(&error))
        return std::string("cannot write working data: ") + full->cause.what();
    return "out of memory; free some, or open a large trace as a .zscope file, which `zonescope convert` makes";
}

}  // namespace zs
