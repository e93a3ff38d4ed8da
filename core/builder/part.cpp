#include "core/builder/part.h"

#include <algorithm>

namespace zs {

IndexRange zonesTouching(const Lane& lane, TimeRange range) {
    return {lane.firstEndingFrom(range.start), lane.firstStartingFrom(range.end + 1)};
}

IndexRange runsTouching(const Schedule& schedule, TimeRange range) {
    const std::size_t first = schedule.firstRunFrom(range.start);
    return {first, gallop(first, schedule.size(), [&](std::size_t i) {
                return (i == 0 ? schedule[i].ready() : schedule.timeOf(i - 1).end) <= range.end;
            })};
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
    for (const auto& [name, table] : trace.tables.all()) followRows(*table);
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
    const auto isSampled = [&](const SampleList& list) {
        return !indexesIn(range, list.samples.size(), [&](std::size_t i) { return list.samples[i].time; }).empty();
    };
    // A thread that only sleeps through the range does nothing in it.
    const std::size_t run = track.schedule.firstRunFrom(range.start);
    return std::ranges::any_of(std::span(trace_.lanes).subspan(track.firstLane, track.laneCount),
                               [&](const Lane& lane) { return !zonesTouching(lane, range).empty(); }) ||
           !indexesIn(range, track.messages.size(),
                      [&](std::size_t i) { return trace_.messages[track.messages[i]].time; })
                .empty() ||
           std::ranges::any_of(track.samples, isSampled) ||
           (run < track.schedule.size() && track.schedule[run].ready() <= range.end);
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
        const Run run = track.schedule[index];
        keep(run.waker);
        keep(run.host);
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
}

void PartPlan::followRows(const PackedTable& table) {
    const std::vector<ColumnSpec>& columns = table.schema().columns;
    table.forEachIn(excerpt_.range, [&](const Cells& row) {
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const ColumnSpec& column = columns[index];
            if (column.holds == Holds::Track && !column.mayBeNone && isHidden(fromBits<TrackId>(row[index]))) return;
        }
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const std::optional<std::int64_t> id = columns[index].valueOf(row[index]);
            if (id && columns[index].holds == Holds::Process) processes[*id] = true;
            if (id && columns[index].holds == Holds::Track) keep(static_cast<TrackId>(*id));
            if (id && columns[index].holds == Holds::SystemThread) keep(static_cast<SystemThreadId>(*id));
        }
    });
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
