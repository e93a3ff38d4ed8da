#include "core/builder/lock_replay.h"

#include <utility>

namespace zs {

LockReplay::LockReplay(BlockStore& store, std::size_t users) {
    users_.reserve(users);
    while (users_.size() < users) users_.push_back({.states = StripWriter(store), .contention = StripWriter(store)});
}

void LockReplay::replay(const LockEvent& event) {
    using enum LockAction;
    const auto [time, index, action] = event;
    User& user = users_[index];
    std::uint32_t& held = action < WaitShared ? user.exclusive : user.shared;
    ++lock_.eventCount;
    if (action == Wait || action == WaitShared) {
        user.waiting = action;
        user.asked = time;
    } else if (action == Obtain || action == ObtainShared) {
        takeFromOthers(user, action == Obtain, time);
        if (user.exclusive + user.shared == 0)
            user.acquisition = acquisitions_.push({user.waiting ? std::min(user.asked, time) : time, time, time});
        user.waiting.reset();
        ++held;
    } else if (held > 0) {  // a capture may begin while the lock is held
        --held;
        markReleased(user, time);
    }
    updateStates(time);
}

// The obtain proves that the earlier holders have let go, although their releases may be recorded later.
void LockReplay::takeFromOthers(const User& taker, bool exclusive, Nanos time) {
    for (User& other : users_) {
        if (&other == &taker || (other.exclusive == 0 && (!exclusive || other.shared == 0))) continue;
        other.exclusive = 0;
        other.shared = 0;
        markReleased(other, time);
    }
}

void LockReplay::markReleased(const User& user, Nanos time) {
    Lock::Acquisition& acquisition = acquisitions_[user.acquisition];
    acquisition.released = std::max(time, acquisition.obtained);
}

void LockReplay::updateStates(Nanos time) {
    struct Counts {
        int exclusive = 0;
        int shared = 0;
        int wantExclusive = 0;
        int wantShared = 0;

        void add(const User& user, int sign) {
            exclusive += user.exclusive > 0 ? sign : 0;
            shared += user.shared > 0 ? sign : 0;
            wantExclusive += user.waiting == LockAction::Wait ? sign : 0;
            wantShared += user.waiting == LockAction::WaitShared ? sign : 0;
        }
    };
    Counts all;
    for (const User& user : users_) all.add(user, 1);
    for (User& user : users_) {
        Counts others = all;
        others.add(user, -1);
        const bool blocked = others.exclusive > 0 || (user.waiting == LockAction::Wait && others.shared > 0);
        const bool blocks = others.wantExclusive > 0 || (user.exclusive > 0 && others.wantShared > 0);
        if (user.waiting && (blocked || user.state == LockState::Waiting)) enter(user, LockState::Waiting, time);
        else if (user.exclusive + user.shared > 0) enter(user, blocks ? LockState::Blocking : LockState::Holding, time);
        else enter(user, LockState::None, time);
    }
}

void LockReplay::enter(User& user, LockState state, Nanos time) {
    if (state == user.state) return;
    if (user.state >= LockState::Holding) user.states.append({user.since, time}, raw(user.state));
    if (user.state >= LockState::Blocking) user.contention.append({user.since, time}, raw(user.state));
    lock_.contended = lock_.contended || state == LockState::Waiting;
    user.state = state;
    user.since = time;
}

Lock LockReplay::finish(Nanos traceEnd) {
    attributeReleases(events_, users_.size());
    for (const LockEvent& event : events_) replay(event);
    for (User& user : users_) {
        if (user.exclusive + user.shared > 0) markReleased(user, traceEnd);
        enter(user, LockState::None, traceEnd);
        lock_.users.push_back({.states = user.states.finish(), .contention = user.contention.finish()});
    }
    for (const Lock::Acquisition& acquisition : acquisitions_) lock_.acquisitions.push(acquisition);
    return std::move(lock_);
}

}  // namespace zs
