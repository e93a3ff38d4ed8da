#include "core/analysis/zone_contents.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/search.h"

namespace zs {
namespace {

void addRuns(const Track& thread, TimeRange zone, ZoneContents& contents) {
    const Schedule& runs = thread.schedule;
    for (std::size_t index = thread.schedule.firstRunFrom(zone.start); index <= runs.size(); ++index) {
        const Nanos start = index < runs.size() ? runs.timeOf(index).start : zone.end;
        const TimeRange wait{index == 0 ? zone.end : std::max(runs.timeOf(index - 1).end, zone.start),
                             std::min(start, zone.end)};
        if (wait.length() > 0) contents.waits.push_back({wait, index});
        if (start >= zone.end) break;
        if (!thread.isFiber) contents.cpus.insert(runs.details[index].cpu);
    }
    std::ranges::stable_sort(contents.waits, std::greater(), [](const Wait& wait) { return wait.time.length(); });
}

/// Calls `visit(index)` for each of `count` things in time order whose time is in `range`.
template <class TimeOf, class Visit>
void forEachIn(TimeRange range, std::size_t count, TimeOf timeOf, Visit visit) {
    for (auto [index, last] = indexesIn(range, count, timeOf); index < last; ++index) visit(index);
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
                contents.allocations.push_back(allocation);
                contents.allocatedBytes += allocation.size;
                if (allocation.freed > zone.end) contents.keptBytes += allocation.size;
            });
    }
    std::ranges::stable_sort(contents.allocations, {}, &Allocation::time);
    return contents;
}

StackId waitStackAfter(const Trace& trace, const Track& thread, std::size_t run) {
    // The stack is taken at the switch, on a clock that may be a little off from the scheduler's.
    const Schedule& runs = thread.schedule;
    const TimeRange own = runs.timeOf(run);
    const TimeRange near{own.start + own.length() / 2, run + 1 < runs.size() ? runs.timeOf(run + 1).start : kTimeLimit};
    const SampleList* const waits = trace.timedSamples(thread, true);
    if (waits == nullptr) return StackId::None;
    const IndexRange found =
        indexesIn(near, waits->samples.size(), [&](std::size_t i) { return waits->samples[i].time; });
    return found.empty() ? StackId::None : waits->samples[found.first].stack;
}

}  // namespace zs
