#pragma once

#include <vector>

#include "core/model/strip.h"
#include "core/model/table.h"

// Locks and memory.
namespace zs {

enum class LockState : std::uint8_t { None, Holding, Blocking, Waiting };

/// What one thread did with a lock. The key of a span is its LockState.
struct LockUser {
    TrackId thread{};
    Strip states;
    Strip contention;  ///< Only Blocking and Waiting.

    static void describe(auto&& column) {
        column("thread", &LockUser::thread);
        column("states", &LockUser::states);
        column("contention", &LockUser::contention);
    }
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

        static void describe(auto&& column) {
            column("asked", &Acquisition::asked, kTime);
            column("obtained", &Acquisition::obtained, kEndTime);
            column("released", &Acquisition::released, kEndTime);
        }
    };
    Table<Acquisition> acquisitions;  ///< Outermost only, where a thread takes it again.

    static void describe(auto&& column) {
        column("name", &Lock::name);
        column("site", &Lock::site);
        column("shared", &Lock::shared);
        column("contended", &Lock::contended);
        column("event_count", &Lock::eventCount);
        column("user", &Lock::users);
        column("acquisition", &Lock::acquisitions);
    }
};

struct Allocation {
    static constexpr Nanos kNeverFreed = kNoEnd;

    Nanos time = 0;
    Nanos freed = kNeverFreed;
    std::uint64_t address = 0;
    std::uint64_t size = 0;
    StackId stack{};
    StackId freeStack{};
    TrackId thread = TrackId::None;
    TrackId freeThread = TrackId::None;

    static void describe(auto&& column) {
        column("ts", &Allocation::time, kTime);
        column("freed", &Allocation::freed, kEndTime);
        column("address", &Allocation::address);
        column("size", &Allocation::size);
        column("stack", &Allocation::stack);
        column("free_stack", &Allocation::freeStack);
        column("thread", &Allocation::thread, kOrNone);
        column("free_thread", &Allocation::freeThread, kOrNone);
    }
};

struct MemoryPool {
    StringId name{};  ///< Empty for the program's general heap.
    Table<Allocation> allocations;  ///< In time order.

    static void describe(auto&& column) {
        column("name", &MemoryPool::name);
        column("allocation", &MemoryPool::allocations);
    }
};

}  // namespace zs
