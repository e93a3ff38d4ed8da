#include "core/builder/lock_replay.h"

#include <utility>

namespace zs {

LockReplay::LockReplay(BlockStore& store, std::size_t users) : store_(&store) {
    while (users_.size() < users) addUser({});
}

LockReplay::LockReplay(const LockReplay& other, BlockStore& store)
    : store_(&store),
      events_(other.events_),
      acquisitions_(other.acquisitions_.fork()),
      eventCount_(other.eventCount_),
      isContended_(other.isContended_) {
    for (const User& user : other.users_)
        users_.push_back(
            {static_cast<const Standing&>(user), StripWriter(user.states, store), StripWriter(user.contention, store)});
}

LockReplay LockReplay::successor(BlockStore& store) const {
    LockReplay next(store, 0);
    next.events_ = events_;
    for (const User& user : users_) {
        next.addUser(user);
        next.isContended_ = next.isContended_ || user.state == LockState::Waiting;
        if (user.exclusive + user.shared > 0)
            next.users_.back().acquisition = next.acquisitions_.push(acquisitions_[user.acquisition]);
    }
    return next;
}

void LockReplay::addUser(const Standing& standing) {
    users_.push_back({standing, StripWriter(*store_), StripWriter(*store_)});
}

void LockReplay::apply(Nanos time, std::size_t index, LockAction action) {
    while (users_.size() <= index) addUser({});
    events_.add({time, static_cast<std::uint16_t>(index), action});
    replayCertain();
}

void LockReplay::replayCertain() {
    while (const std::optional<LockEvent> event = events_.takeCertain()) replay(*event);
}

void LockReplay::replay(const LockEvent& event) {
    using enum LockAction;
    const auto [time, index, action] = event;
    User& user = users_[index];
    std::uint32_t& held = action < WaitShared ? user.exclusive : user.shared;
    ++eventCount_;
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
        if (user.exclusive + user.shared == 0) acquisitions_.close(user.acquisition, time);
    }
    updateStates(time);
}

// The obtain proves that the earlier holders have let go, although their releases may be recorded later.
void LockReplay::takeFromOthers(const User& taker, bool exclusive, Nanos time) {
    for (User& other : users_) {
        if (&other == &taker || (other.exclusive == 0 && (!exclusive || other.shared == 0))) continue;
        other.exclusive = 0;
        other.shared = 0;
        acquisitions_.close(other.acquisition, time);
    }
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
    isContended_ = isContended_ || state == LockState::Waiting;
    user.state = state;
    user.since = time;
}

Lock LockReplay::finish(Nanos traceEnd) {
    events_.finish();
    replayCertain();
    Lock lock{.contended = isContended_, .eventCount = eventCount_};
    for (User& user : users_) {
        enter(user, LockState::None, traceEnd);
        lock.users.push_back({.states = user.states.finish(), .contention = user.contention.finish()});
    }
    lock.acquisitions = acquisitions_.table([traceEnd](Lock::Acquisition& turn, std::optional<Nanos> released) {
        turn.released = std::max(released.value_or(traceEnd), turn.obtained);
    });
    return lock;
}

}  // namespace zs
