#pragma once

#include <vector>

#include "core/model/strip.h"

// Locks and memory.
namespace zs {

enum class LockState : std::uint8_t { None, Holding, Blocking, Waiting };

/// What one thread did with a lock. The key of a span is its LockState.
struct LockUser {
    TrackId thread{};
    Strip states;
    Strip contention;  ///< Only Blocking and Waiting.
};

struct Lock {
    StringId name{};
    SiteId site{};
    bool shared = false;
    bool contended = false;  ///< Some thread had to wait for another.
    std::uint64_t eventCount = 0;
    std::vector<LockUser> users;

    struct Acquisition {
        Nanos asked = 0;
        Nanos obtained = 0;
        Nanos released = 0;  ///< The end of the trace, if it never was.
    };
    Column<Acquisition> acquisitions;  ///< Outermost only, where a thread takes it again.
};

struct Allocation {
    static constexpr Nanos kNeverFreed = kTimeLimit + 1;

    Nanos time = 0;
    Nanos freed = kNeverFreed;
    std::uint64_t address = 0;
    std::uint64_t size = 0;
    StackId stack{};
    StackId freeStack{};
    TrackId thread = TrackId::None;
    TrackId freeThread = TrackId::None;
};

struct MemoryPool {
    StringId name{};  ///< Empty for the program's general heap.
    Column<Allocation> allocations;  ///< In time order.
};

}  // namespace zs
