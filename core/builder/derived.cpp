#include "core/builder/derived.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/search.h"
#include "core/base/units.h"

namespace zs {

void reportStrayTimes(Trace& trace) {
    constexpr ProblemKind kStrayTime{"stray_time",
                                     translatable("Some events lie far from the rest, probably with a wrong time")};
    constexpr Nanos kDay = 86'400'000'000'000;
    if (trace.bounds.length() < kDay) return;
    // A gap that takes nearly all of the trace holds its middle.
    const Nanos middle = trace.bounds.start + trace.bounds.length() / 2;
    TimeRange gap = trace.bounds;
    std::array<std::uint64_t, 2> sides{};
    const auto add = [&](std::size_t count, auto timeOf) {
        const auto early = partitionPoint<std::size_t>(0, count, [&](std::size_t i) { return timeOf(i) <= middle; });
        if (early > 0) gap.start = std::max(gap.start, timeOf(early - 1));
        if (early < count) gap.end = std::min(gap.end, timeOf(early));
        sides = {sides[0] + early, sides[1] + count - early};
    };
    for (const Lane& lane : trace.lanes)
        add(lane.size(), [&](std::size_t i) { return lane.zone(static_cast<ZoneIndex>(i)).start; });
    for (const Counter& counter : trace.counters)
        add(counter.points.size(), [&](std::size_t i) { return counter.points[i].time; });
    add(trace.messages.size(), [&](std::size_t i) { return trace.messages.get<&Message::time>(i); });
    if (gap.length() < trace.bounds.length() - trace.bounds.length() / 1000) return;
    // A clock that was not set gives many events one time, so they are the strays even if they are more.
    const bool earlyAreOneMoment = gap.start == trace.bounds.start && sides[1] > 1;
    const bool areEarly = sides[0] <= sides[1] || earlyAreOneMoment;
    trace.problems.report(
        kStrayTime, std::nullopt,
        fmt::format("{} {} the others", formatCount(static_cast<std::uint64_t>(gap.length() / kDay), "day"),
                    areEarly ? "before" : "after"),
        sides[areEarly ? 0 : 1]);
}

Counter memoryCounter(TraceBuilder& builder, ProcessId process, StringId pool) {
    const std::string name =
        pool == StringId::Empty ? "Memory usage" : "Memory usage: " + std::string(builder.trace().strings[pool]);
    return {.process = process, .name = builder.intern(name), .unit = CounterUnit::Bytes};
}

void addMemoryCounters(TraceBuilder& builder, ProcessId process, Nanos start) {
    Trace& trace = builder.trace();
    for (const MemoryPool& pool : trace.memoryPools) {
        if (pool.allocations.empty()) continue;
        BigVector<SeriesPoint> changes;
        for (const Allocation& allocation : pool.allocations) {
            changes.push_back({allocation.time, static_cast<double>(allocation.size)});
            if (allocation.freed != Allocation::kNeverFreed)
                changes.push_back({allocation.freed, -static_cast<double>(allocation.size)});
        }
        stableSortBy(changes, &SeriesPoint::time);
        const CounterId counter = builder.addCounter(memoryCounter(builder, process, pool.name));
        double bytes = 0;
        builder.addCounterPoint(counter, {std::min(start, changes.front().time), bytes});
        for (const SeriesPoint& change : changes)
            builder.addCounterPoint(counter, {change.time, bytes += change.value});
    }
}

}  // namespace zs
