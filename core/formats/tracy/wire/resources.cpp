#include "core/formats/tracy/wire/resources.h"

#include <cmath>

namespace zs::tracy::wire {

void Resources::takeLockEvent(const Event& event) {
    constexpr std::size_t kMostUsers = 256;
    // Every location is asked for, even this one that is not shown, so that a recording's answers stay in step.
    const SiteId site = event.has(Field::Location) ? names_.siteOf(event, SiteKind::Cpu) : SiteId::None;
    if (event.kind() == Kind::LockMark) return;
    LockHistory* const lock = &locks_[event[Field::Id]];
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
    lock->events.push({event.time, static_cast<std::uint16_t>(user),
                       static_cast<LockAction>(raw(event.kind()) - raw(Kind::LockWait))});
}

void Resources::takeMemoryEvent(const Event& event) {
    if (event.kind() == Kind::PoolName) {
        nextPool_ = event[Field::Name];
        return;
    }
    const std::uint64_t name =
        (event.layout->takes & TakesPool) != 0 ? std::exchange(nextPool_, 0) : event[Field::Name];
    const std::uint64_t address = event[Field::Address];
    Pool& pool = pools_[name];
    const auto release = [&](std::size_t index) {
        Allocation& allocation = pool.allocations[index];
        allocation.freed = std::max(event.time, allocation.time);
        allocation.freeThread = threads_.trackOf(event[Field::Thread]);
        return &allocation;
    };
    if (event.kind() == Kind::FreeAll) {
        std::vector<Allocation*> all;
        for (const auto& entry : std::exchange(pool.live, {})) all.push_back(release(entry.second));
        return threads_.takeStack(event, [all = std::move(all)](StackId stack) {
            for (Allocation* const allocation : all) allocation->freeStack = stack;
        });
    }
    const auto earlier = pool.live.extract(address);
    Allocation* const freed = earlier ? release(earlier.mapped()) : nullptr;
    if (event.kind() == Kind::Free) {
        if (!earlier && address != 0 && !welcome_.toleratesFrees)
            threads_.report(problem::kBadValue, "a free of memory that is not allocated");
        return threads_.takeStack(event, [freed](StackId stack) {
            if (freed != nullptr) freed->freeStack = stack;
        });
    }
    if (earlier && !welcome_.toleratesFrees)
        threads_.report(problem::kLostEvents, "the free of an address that was allocated again");
    names_.questions.ask(Query::String, name);
    const std::size_t index = pool.live[address] =
        pool.allocations.push({.time = event.time,
                               .address = address,
                               .size = event[Field::Size],
                               .thread = threads_.trackOf(event[Field::Thread])});
    threads_.takeStack(event, [added = &pool.allocations[index]](StackId stack) { added->stack = stack; });
}

void Resources::takePlotEvent(const Event& event) {
    constexpr std::array kTagged{Kind::PlotFloat, Kind::PlotDouble, Kind::PlotInt};
    if (event.kind() == Kind::PlotTagged && event[Field::Format] >= kTagged.size())
        return threads_.report(problem::kBadValue, "a counter value of an unknown type");
    const Kind kind = event.kind() == Kind::PlotTagged ? kTagged[event[Field::Format]] : event.kind();
    Plot& plot = kind == Kind::SystemLoad ? systemLoad_ : plots_[event[Field::Name]];
    names_.questions.ask(kind == Kind::SystemPower ? Query::String : Query::PlotName, event[Field::Name]);
    if (kind == Kind::PlotConfig) {
        plot.style = {event.as<std::uint8_t>(Field::Format), event[Field::Steps] != 0,
                      !event.has(Field::Fill) || event[Field::Fill] != 0, event.as<std::uint32_t>(Field::Color)};
        return;
    }
    double value = kind == Kind::PlotDouble ? event.as<double>(Field::Value)
                   : kind == Kind::PlotInt || kind == Kind::SystemPower
                       ? static_cast<double>(event.as<std::int64_t>(Field::Value))
                       : event.as<float>(Field::Value);
    if (kind == Kind::SystemPower) {
        // It reports the microjoules since the last time.
        const std::optional<Nanos> last = std::exchange(plot.lastReport, event.time);
        plot.style.format = raw(CounterUnit::Watts);
        if (!last || *last == event.time) return;
        value = value * 1000 / static_cast<double>(event.time - *last);
    }
    if (std::isfinite(value)) plot.points.push({event.time, value});
    else threads_.report(problem::kBadValue, "a counter value that is not a finite number");
}

void Resources::addPlots(Snapshot& snapshot) {
    Map<StringId, CounterId> byName;
    const auto add = [&](std::optional<StringId> name, const Plot& plot) {
        if (!name || plot.points.empty()) return;
        const auto [entry, isNew] = byName.try_emplace(*name);
        Counter counter = counterOf(snapshot, plot.style);
        counter.name = *name;
        if (isNew || snapshot.trace.strings[*name] == kUnknown)
            entry->second = snapshot.builder.addCounter(std::move(counter));
        for (const SeriesPoint& point : plot.points) snapshot.builder.addCounterPoint(entry->second, point);
    };
    for (const auto& [address, plot] : plots_.entries) add(names_.textAt(address, snapshot.isFinal), plot);
    add(snapshot.builder.intern(kSystemLoadName), systemLoad_);
}

void Resources::addLocks(Snapshot& snapshot) const {
    const Protocol& protocol = threads_.protocol();
    for (const auto& [id, lock] : locks_.entries) {
        if (!lock.isAnnounced) {
            if (snapshot.isFinal)
                snapshot.trace.problems.report(problem::kBadValue, std::nullopt, "a lock that was never announced");
            continue;
        }
        LockReplay replay(snapshot.builder.blocks(), lock.tids.size());
        const auto apply = [&](const auto& events) {
            for (const LockEvent& event : events) replay.apply(event.time, event.user, event.action);
        };
        if (protocol.serialLocks) {
            apply(lock.events);
        } else {
            BigVector<LockEvent> sorted(lock.events.begin(), lock.events.end());
            stableSortBy(sorted, &LockEvent::time);
            apply(sorted);
        }
        addLock(snapshot, replay, lock.record, lock.tids);
    }
}

void Resources::addTo(Snapshot& snapshot) {
    addLocks(snapshot);
    addPlots(snapshot);
    for (const auto& [address, pool] : pools_.entries) {
        const std::optional<StringId> name = names_.textAt(address, snapshot.isFinal);
        if (!name) continue;
        Table<Allocation>& packed = snapshot.trace.memoryPools.emplace_back(MemoryPool{*name}).allocations;
        for (const Allocation& allocation : pool.allocations) packed.push(allocation);
    }
    finishResources(snapshot);
}

}  // namespace zs::tracy::wire
