#pragma once

#include "core/builder/lock_events.h"
#include "core/builder/open_rows.h"
#include "core/builder/strips.h"
#include "core/model/resources.h"

namespace zs {

/// Works out from a lock's events, in time order, when each thread held it, blocked others or waited.
class LockReplay {
public:
    LockReplay(BlockStore& store, std::size_t users);
    /// As for LaneWriter.
    LockReplay(const LockReplay& other, BlockStore& store);
    /// One that knows who holds the lock and who waits, and nothing of the past.
    [[nodiscard]] LockReplay successor(BlockStore& store) const;

    /// `index` says which of the users, and may be a new one; for an exclusive release, it may be whoever obtained the
    /// lock last.
    void apply(Nanos time, std::size_t index, LockAction action);
    /// All but the lock's name and site and its users' threads.
    Lock finish(Nanos traceEnd);

private:
    struct Standing {
        LockState state = LockState::None;
        Nanos since = 0;
        std::optional<LockAction> waiting;
        Nanos asked = 0;
        std::uint32_t exclusive = 0;  ///< How many times over it holds the lock.
        std::uint32_t shared = 0;
        std::size_t acquisition = 0;
    };
    struct User : Standing {
        StripWriter states;
        StripWriter contention;
    };

    void addUser(const Standing& standing);
    void replayCertain();
    void replay(const LockEvent& event);
    void takeFromOthers(const User& taker, bool exclusive, Nanos time);
    void updateStates(Nanos time);
    void enter(User& user, LockState state, Nanos time);

    BlockStore* store_;
    std::vector<User> users_;
    ReleaseAttribution events_;
    OpenRows<Lock::Acquisition, Nanos> acquisitions_;
    std::uint64_t eventCount_ = 0;
    bool isContended_ = false;
};

}  // namespace zs
