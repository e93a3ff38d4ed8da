#include "core/formats/tracy/wire/locks.h"

#include "core/formats/tracy/wire/heritage.h"

namespace zs::tracy::wire {
namespace {

void applyTo(LockReplay& replay, const LockEvent& event) { replay.apply(event.time, event.user, event.action); }

}  // namespace

Locks::History& Locks::historyOf(std::uint64_t id) {
    History& lock = locks_[id];
    if (!lock.replay) lock.replay.emplace(builder_.blocks(), 0);
    return lock;
}

void Locks::take(const Event& event) {
    constexpr std::size_t kMostUsers = 256;
    // Every location is asked for, even this one that is not shown, so that a recording's answers stay in step.
    const SiteId site = event.has(Field::Location) ? names_.siteOf(event, SiteKind::Cpu) : SiteId::None;
    if (event.kind() == Kind::LockMark) return;
    History* const lock = &historyOf(event[Field::Id]);
    if (event.kind() == Kind::LockEnd) lock->isDestroyed = true;
    if (event.kind() == Kind::LockAnnounce) {
        lock->record = {lock->record.name, site, event[Field::Flags] != 0};
        lock->isAnnounced = true;
    }
    if (event.kind() == Kind::LockName) lock->record.name = names_.intern(names_.takeText());
    if (event.kind() > Kind::LockSharedRelease) return;

    const std::uint64_t tid = event.has(Field::Thread)          ? event[Field::Thread]
                              : threads_.protocol().serialLocks ? lock->holder
                                                                : threads_.currentTid();
    if (event.kind() == Kind::LockObtain) lock->holder = tid;
    if (tid == 0) return;  // it was taken before an on-demand connection
    const auto user = static_cast<std::size_t>(std::ranges::find(lock->tids, tid) - lock->tids.begin());
    if (user == kMostUsers)
        return threads_.report(problem::kUnsupported, "the events of a lock's threads after the first 256");
    if (user == lock->tids.size()) {
        threads_.trackOf(tid);
        lock->tids.push_back(tid);
    }
    const LockEvent taken{event.time, static_cast<std::uint16_t>(user),
                          static_cast<LockAction>(raw(event.kind()) - raw(Kind::LockWait))};
    if (threads_.protocol().serialLocks) applyTo(lock->replay.value(), taken);
    else lock->unsorted.push(taken);
}

std::size_t Locks::settle(Nanos horizon) {
    if (threads_.protocol().serialLocks) return 0;
    std::size_t work = 0;
    for (auto& entry : locks_.entries) {
        History& lock = entry.second;
        work += lock.unsorted.settle([&](const LockEvent& event) { return event.time < horizon; });
        work += lock.unsorted.catchUp(
            builder_.blocks(), [&](BlockStore& store) { return lock.replay.value().successor(store); }, applyTo);
    }
    return work;
}

LockReplay Locks::replayOf(const History& lock, BlockStore& store) const {
    if (threads_.protocol().serialLocks) return {lock.replay.value(), store};
    return lock.unsorted.snapshot(
        store, {}, [&](BlockStore& own) { return lock.replay.value().successor(own); }, applyTo);
}

void Locks::addTo(Snapshot& snapshot) const {
    for (const auto& [id, lock] : locks_.entries) {
        if (lock.isAnnounced) {
            LockReplay replay = replayOf(lock, snapshot.builder.blocks());
            addLock(snapshot, replay, lock.record, lock.tids);
        } else if (snapshot.isFinal && !lock.tids.empty()) {
            snapshot.trace.problems.report(problem::kBadValue, std::nullopt, "a lock that was never announced");
        }
    }
}

void Locks::inherit(const Locks& older, Heritage& heritage) {
    ByteHeap unused;
    BlockStore store(unused);
    for (const auto& [id, from] : older.locks_.entries) {
        if (from.isDestroyed) continue;
        History& lock = locks_[id];
        lock.record = {heritage(from.record.name), heritage(from.record.site), from.record.shared};
        lock.isAnnounced = from.isAnnounced;
        lock.holder = from.holder;
        for (const std::uint64_t tid : lock.tids = from.tids) threads_.trackOf(tid);
        lock.replay.emplace(older.replayOf(from, store).successor(builder_.blocks()));
    }
}

}  // namespace zs::tracy::wire
