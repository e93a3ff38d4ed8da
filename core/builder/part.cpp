#include "core/builder/part.h"

#include <algorithm>

#include "core/base/search.h"

namespace zs {

IndexRange zonesTouching(const Lane& lane, TimeRange range) {
    return {lane.firstEndingFrom(range.start), lane.firstStartingFrom(range.end + 1)};
}

IndexRange runsTouching(const Schedule& schedule, TimeRange range) {
    const Column<Run>& runs = schedule.runs;
    const std::size_t first = schedule.firstRunFrom(range.start);
    return {first, gallop(first, runs.size(),
                          [&](std::size_t i) { return (i == 0 ? runs[i].ready : runs[i - 1].time.end) <= range.end; })};
}

IndexRange pointsTouching(const Counter& counter, TimeRange range) {
    const std::size_t first = counter.points.firstFrom(range.start);
    const std::size_t last = counter.points.firstFrom(range.end + 1, first);
    if (last == 0) return {};
    return {std::max<std::size_t>(first, 1) - 1, counter.steps ? last : std::min(last + 1, counter.points.size())};
}

PartPlan::PartPlan(const Trace& trace, const Excerpt& excerpt)
    : isWhole(excerpt == Excerpt()),
      tracks(trace.tracks.size()),
      activeTracks(trace.tracks.size()),
      processes(trace.processes.size(), isWhole),
      counters(trace.counters.size(), isWhole),
      systemThreads(trace.systemThreads.size(), isWhole),
      trace_(trace),
      excerpt_(excerpt) {
    for (std::uint32_t id = 0; id < trace.tracks.size(); ++id) {
        const Track& track = trace.tracks[id];
        if (track.kind == TrackKind::Sampled || isHidden(TrackId{id}) || !(isWhole || isActive(track))) continue;
        activeTracks[id] = true;
        keep(TrackId{id});
        if (!isWhole) followTrack(track);
    }
    if (isWhole) return;
    followResources();
    chooseCounters();
    for (std::size_t id = 0; id < systemThreads.size(); ++id) {
        const TrackId track = trace.systemThreads[id].track;
        if (track != TrackId::None && tracks[raw(track)]) systemThreads[id] = true;
    }
}

bool PartPlan::keeps(const Allocation& block) const {
    return block.time <= excerpt_.range.end && block.freed >= excerpt_.range.start && !isHidden(block.thread);
}

bool PartPlan::keeps(const LockUser& user) const {
    return isWhole || (!isHidden(user.thread) && !zonesTouching(user.states.lane(), excerpt_.range).empty());
}

bool PartPlan::isActive(const Track& track) const {
    const TimeRange range = excerpt_.range;
    const auto anyIn = [&](const auto& list, auto timeOf) {
        const auto index =
            partitionPoint<std::size_t>(0, list.size(), [&](std::size_t i) { return timeOf(list[i]) < range.start; });
        return index < list.size() && timeOf(list[index]) <= range.end;
    };
    const auto sampled = [](const Sample& sample) { return sample.time; };
    // A thread that only sleeps through the range does nothing in it.
    const std::size_t run = track.schedule.firstRunFrom(range.start);
    return std::ranges::any_of(std::span(trace_.lanes).subspan(track.firstLane, track.laneCount),
                               [&](const Lane& lane) { return !zonesTouching(lane, range).empty(); }) ||
           anyIn(track.messages, [&](MessageIndex index) { return trace_.messages[index].time; }) ||
           anyIn(track.samples, sampled) || anyIn(track.waitStacks, sampled) ||
           (run < track.schedule.runs.size() && track.schedule.runs[run].ready <= range.end);
}

void PartPlan::keep(TrackId id) {
    for (; id != TrackId::None && !tracks[raw(id)] && !isHidden(id); id = trace_.track(id).parent) {
        tracks[raw(id)] = true;
        processes[raw(trace_.track(id).process)] = true;
    }
}

void PartPlan::keep(SystemThreadId id) {
    if (id == SystemThreadId::None) return;
    keep(trace_.systemThreads[raw(id)].track);
    if (!excerpt_.hidesCores) systemThreads[raw(id)] = true;
}

void PartPlan::followTrack(const Track& track) {
    for (auto [index, last] = runsTouching(track.schedule, excerpt_.range); index < last; ++index) {
        keep(track.schedule.runs[index].waker);
        keep(track.schedule.runs[index].host);
    }
    for (const Lane& lane : std::span(trace_.lanes).subspan(track.firstLane, track.laneCount)) {
        if (track.kind == TrackKind::Thread || !lane.hasNotes()) continue;
        for (auto [index, last] = zonesTouching(lane, excerpt_.range); index < last; ++index)
            keep(trace_.note(lane.zone(static_cast<ZoneIndex>(index)).facts.note).thread);
    }
}

void PartPlan::followResources() {
    for (const Cpu& cpu : trace_.cpus) {
        for (auto [index, last] = zonesTouching(cpu.slices.lane(), excerpt_.range);
             index < last && !excerpt_.hidesCores; ++index)
            keep(SystemThreadId{cpu.slices.key(static_cast<ZoneIndex>(index))});
    }
    for (const Lock& lock : trace_.locks) {
        for (const LockUser& user : lock.users) {
            if (keeps(user)) keep(user.thread);
        }
    }
    for (const MemoryPool& pool : trace_.memoryPools) {
        for (const Allocation& block : pool.allocations) {
            if (!keeps(block)) continue;
            keep(block.thread);
            if (block.freed <= excerpt_.range.end) keep(block.freeThread);
        }
    }
    if (const auto& crash = trace_.info.crash; crash && excerpt_.range.contains(crash->time)) keep(crash->thread);
}

void PartPlan::chooseCounters() {
    const std::vector<bool> busyProcesses = processes;
    for (std::uint32_t id = 0; id < trace_.counters.size(); ++id) {
        const Counter& counter = trace_.counters[id];
        const std::size_t first = counter.points.firstFrom(excerpt_.range.start);
        const bool goesOn = first < counter.points.size();
        const bool changes = goesOn && counter.points[first].time <= excerpt_.range.end;
        // A value that only holds through the range is no reason to name a process that does nothing in it.
        const bool holds = first > 0 && (counter.cpu || (goesOn && busyProcesses[raw(counter.process)]));
        if (excerpt_.hiddenCounters.contains(CounterId{id}) || !(changes || holds)) continue;
        counters[id] = true;
        processes[raw(counter.process)] = true;
        keep(counter.parent);
    }
}

}  // namespace zs
