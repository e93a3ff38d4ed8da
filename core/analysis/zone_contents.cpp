#include "core/analysis/zone_contents.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/search.h"

namespace zs {
namespace {

void addRuns(const Track& thread, TimeRange zone, ZoneContents& contents) {
    const Column<Run>& runs = thread.schedule.runs;
    for (std::size_t index = thread.schedule.firstRunFrom(zone.start); index <= runs.size(); ++index) {
        const Nanos start = index < runs.size() ? runs[index].time.start : zone.end;
        const TimeRange wait{index == 0 ? zone.end : std::max(runs[index - 1].time.end, zone.start),
                             std::min(start, zone.end)};
        if (wait.length() > 0) contents.waits.push_back({wait, index});
        if (start >= zone.end) break;
        if (!thread.isFiber) contents.cpus.insert(runs[index].cpu);
    }
    std::ranges::stable_sort(contents.waits, std::greater(), [](const Wait& wait) { return wait.time.length(); });
}

/// Calls `visit(index)` for each of `count` things in time order whose time is in `range`.
template <class TimeOf, class Visit>
void forEachIn(TimeRange range, std::size_t count, TimeOf timeOf, Visit visit) {
    auto index = partitionPoint<std::size_t>(0, count, [&](std::size_t i) { return timeOf(i) < range.start; });
    for (; index < count && timeOf(index) <= range.end; ++index) visit(index);
}

}  // namespace

ZoneContents zoneContents(const Trace& trace, ZoneId id, const std::stop_token& stop) {
    const TrackId own = trace.lane(id.lane).track();
    const Track& thread = trace.track(own);
    const TimeRange zone = trace.zone(id).range();
    ZoneContents contents;
    // A part does not know what the thread did outside its range.
    const TimeRange known = trace.known();
    addRuns(thread, {std::max(zone.start, known.start), std::min(zone.end, known.end)}, contents);
    forEachIn(
        zone, thread.messages.size(), [&](std::size_t i) { return trace.messages[thread.messages[i]].time; },
        [&](std::size_t i) { contents.messages.push_back(thread.messages[i]); });
    for (const MemoryPool& pool : trace.memoryPools) {
        forEachIn(
            zone, pool.allocations.size(), [&](std::size_t i) { return pool.allocations[i].time; },
            [&](std::size_t i) {
                throwIfStopped(stop);
                const Allocation& allocation = pool.allocations[i];
                if (allocation.thread != own) return;
                contents.allocations.push_back(&allocation);
                contents.allocatedBytes += allocation.size;
                if (allocation.freed > zone.end) contents.keptBytes += allocation.size;
            });
    }
    std::ranges::stable_sort(contents.allocations, {}, &Allocation::time);
    return contents;
}

StackId waitStackAfter(const Track& thread, std::size_t run) {
    // The stack is taken at the switch, on a clock that may be a little off from the scheduler's.
    const Column<Run>& runs = thread.schedule.runs;
    const TimeRange own = runs[run].time;
    const TimeRange near{own.start + own.length() / 2, run + 1 < runs.size() ? runs[run + 1].time.start : kTimeLimit};
    const auto index = partitionPoint<std::size_t>(
        0, thread.waitStacks.size(), [&](std::size_t i) { return thread.waitStacks[i].time < near.start; });
    return index < thread.waitStacks.size() && thread.waitStacks[index].time <= near.end
               ? thread.waitStacks[index].stack
               : StackId::None;
}

}  // namespace zs
