#include "core/io/memory.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/io/scratch.h"

namespace zs {

void requireMemory(std::uint64_t bytes, std::string_view advice) {
    constexpr std::uint64_t kAlwaysThere = std::uint64_t{64} << 20;
    if (bytes <= kAlwaysThere || Scratch::current()) return;
    // Several jobs may ask at once, so none gets it all.
    if (const std::uint64_t available = availableBytes(); bytes > available / 2)
        throw Error(fmt::format("That would take {} of memory, and {} is free. {}", formatBytes(bytes),
                                formatBytes(available), advice));
}

}  // namespace zs
