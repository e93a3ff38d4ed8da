#pragma once

#include <cstddef>

namespace zs {

/// What two cores write at once must lie this far apart, or each takes the other's cache lines.
inline constexpr std::size_t kApart = 128;

/// Asks for the memory some way after `place`, which need not exist. The processor looks ahead by itself, but not far
/// enough for what another core has just written.
inline void prefetchAfter([[maybe_unused]] const void* place) {
#ifdef __GNUC__
    constexpr std::size_t kAhead = 1024;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not go past its array
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::size_t>(place) + kAhead));
#endif
}

}  // namespace zs
