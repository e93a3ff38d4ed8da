// Locks, plots and allocations.
#include "core/builder/lock_events.h"
#include "core/formats/tracy/writer/sections.h"

namespace zs::tracy::writer {
namespace {

/// Events that give the states that the trace has.
BigVector<LockEvent> eventsOf(const Lock& lock) {
    BigVector<std::pair<int, LockEvent>> ranked;  // at one time, the lock is let go before it is taken
    for (std::size_t user = 0; user < lock.users.size(); ++user) {
        const Strip& states = lock.users[user].states;
        const auto add = [&](int rank, Nanos time, LockAction action) {
            ranked.push_back({rank, {time, static_cast<std::uint16_t>(user), action}});
        };
        const auto waits = [&](ZoneIndex index) { return states.key(index) == raw(LockState::Waiting); };
        for (ZoneIndex index = 0; index < states.size(); ++index) {
            const Nanos start = states.range(index).start;
            if (index == 0 || !waits(index - 1)) add(1, start, LockAction::Wait);
            if (waits(index)) continue;
            add(1, start, LockAction::Obtain);
            // A turn changes between holding and blocking.
            while (index + 1 < states.size() && !waits(index + 1) && states.key(index + 1) != states.key(index) &&
                   states.range(index + 1).start == states.range(index).end)
                ++index;
            add(states.range(index).end > start ? 0 : 1, states.range(index).end, LockAction::Release);
        }
    }
    stableSortBy(ranked, [](const auto& entry) { return std::pair(entry.second.time, entry.first); });
    BigVector<LockEvent> events;
    for (const auto& entry : ranked) events.push_back(entry.second);
    return events;
}

void writePool(Catalog& catalog, Output& out, std::uint64_t name, const Table<Allocation>& blocks) {
    std::uint64_t freed = 0;
    std::uint64_t inUse = 0;
    std::uint64_t lowest = UINT64_MAX;
    std::uint64_t highest = 0;
    for (const Allocation& block : blocks) {
        if (block.freed != Allocation::kNeverFreed) ++freed;
        else inUse += block.size;
        lowest = std::min(lowest, block.address);
        highest = std::max(highest, block.address + block.size);
    }
    for (const std::uint64_t figure : {name, std::uint64_t{blocks.size()}, blocks.size() - freed, freed})
        out.u64(figure);
    Nanos reference = 0;
    for (const Allocation& block : blocks) {
        out.u64(block.address);
        out.u64(block.size);
        out.u24(catalog.stack(block.stack));
        out.u24(catalog.stack(block.freeStack));
        out.delta(reference, block.time);
        out.put(block.freed == Allocation::kNeverFreed ? Nanos{-1} : out.timeOf(block.freed) - reference);
        out.u16(catalog.placeOf(block.thread));
        out.u16(catalog.placeOf(block.freeThread));
    }
    for (const std::uint64_t figure : {highest, lowest, inUse, name}) out.u64(figure);
}

}  // namespace

void writeLocks(Catalog& catalog, Output& out) {
    out.u64(static_cast<std::uint64_t>(std::ranges::count_if(catalog.trace.locks, canWrite)));
    std::uint32_t id = 0;
    for (const Lock& lock : catalog.trace.locks) {
        if (!canWrite(lock)) continue;
        out.u32(id++);
        out.u24(catalog.string(lock.name));
        out.put(catalog.site(lock.site));
        out.u8(0);  // not shared
        out.u8(1);  // announced
        out.zeros(2 * sizeof(Nanos));  // when, and when it was destroyed
        out.u64(lock.users.size());
        for (const LockUser& user : lock.users) out.u64(catalog.tidOf(user.thread));
        const BigVector<LockEvent> events = eventsOf(lock);
        out.u64(events.size());
        Nanos reference = 0;
        for (const LockEvent& event : events) {
            out.delta(reference, event.time);
            out.u16(0);  // the place that marked the lock
            out.u8(event.user);
            out.u8(raw(event.action));
        }
    }
}

void writePlots(Catalog& catalog, Output& out) {
    const Trace& trace = catalog.trace;
    // Tracy works out the memory in use itself.
    const auto isWritten = [&](const Counter& counter) {
        return !counter.points.empty() &&
               (trace.memoryPools.empty() || !trace.strings[counter.name].starts_with("Memory usage"));
    };
    out.u64(static_cast<std::uint64_t>(std::ranges::count_if(trace.counters, isWritten)));
    for (const Counter& counter : trace.counters) {
        if (!isWritten(counter)) continue;
        const Series& points = counter.points;
        const ValueRange extremes = points.extremes(0, points.size());
        double sum = 0;
        for (std::size_t index = 0; index < points.size(); ++index) sum += points[index].value;
        out.u8(0);  // the program's own
        out.u8(counter.unit <= CounterUnit::Percent ? raw(counter.unit) : 0);
        out.u8(counter.steps ? 1 : 0);
        out.u8(counter.filled ? 1 : 0);
        out.u32(counter.color.rgb());
        const std::string name = catalog.titled(counter.process, trace.strings[counter.name]);
        out.u64(catalog.address(counter.cpu ? name + " " + std::to_string(*counter.cpu) : name));
        for (const double figure : {extremes.min, extremes.max, sum}) out.put(figure);
        out.u64(points.size());
        Nanos reference = 0;
        for (std::size_t index = 0; index < points.size(); ++index) {
            out.delta(reference, points[index].time);
            out.put(points[index].value);
        }
    }
}

void writeMemory(Catalog& catalog, Output& out) {
    const Trace& trace = catalog.trace;
    // Tracy needs the pool with no name, and tells the others apart by theirs.
    const bool lacksHeap = std::ranges::count(trace.memoryPools, StringId::Empty, &MemoryPool::name) == 0;
    out.u64(trace.memoryPools.size() + (lacksHeap ? 1 : 0));
    out.u64(trace.allocationCount());
    if (lacksHeap) writePool(catalog, out, 0, Table<Allocation>());
    std::map<StringId, int> namesakes;
    for (const MemoryPool& pool : trace.memoryPools) {
        std::string name(trace.strings[pool.name]);
        if (const int number = ++namesakes[pool.name]; number > 1) name += " (" + std::to_string(number) + ")";
        writePool(catalog, out, name.empty() ? 0 : catalog.address(name), pool.allocations);
    }
}

}  // namespace zs::tracy::writer
