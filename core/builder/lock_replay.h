#pragma once

#include "core/builder/lock_events.h"
#include "core/builder/strips.h"
#include "core/model/resources.h"

namespace zs {

/// Works out from a lock's events, in time order, when each thread held it, blocked others or waited.
class LockReplay {
public:
    LockReplay(BlockStore& store, std::size_t users);

    /// `index` says which of the users; for an exclusive release, it may be whoever obtained the lock last.
    void apply(Nanos time, std::size_t index, LockAction action) {
        events_.push({time, static_cast<std::uint16_t>(index), action});
    }
    /// All but the lock's name and site and its users' threads.
    Lock finish(Nanos traceEnd);

private:
    struct User {
        StripWriter states;
        StripWriter contention;
        LockState state = LockState::None;
        Nanos since = 0;
        std::optional<LockAction> waiting;
        Nanos asked = 0;
        std::uint32_t exclusive = 0;  ///< How many times over it holds the lock.
        std::uint32_t shared = 0;
        std::size_t acquisition = 0;
    };

    void replay(const LockEvent& event);
    void takeFromOthers(const User& taker, bool exclusive, Nanos time);
    void markReleased(const User& user, Nanos time);
    void updateStates(Nanos time);
    void enter(User& user, LockState state, Nanos time);

    std::vector<User> users_;
    Column<LockEvent> events_;
    Column<Lock::Acquisition> acquisitions_;
    Lock lock_;
};

}  // namespace zs
