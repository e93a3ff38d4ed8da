#include "core/builder/strips.h"

#include <algorithm>

namespace zs {

Schedule buildSchedule(std::span<const Run> runs, BlockStore& store) {
    Column<Run> column;
    for (const Run& run : runs) column.push(run);
    return buildSchedule(std::move(column), store);
}

Schedule buildSchedule(Column<Run> runs, BlockStore& store) {
    Schedule schedule{std::move(runs)};
    StripWriter running(store);
    StripWriter ready(store);
    Nanos ran = 0;
    Nanos left = -kTimeLimit;
    // NOLINTNEXTLINE(modernize-loop-convert): a column's iterator is read-only
    for (std::size_t index = 0; index < schedule.runs.size(); ++index) {
        Run& run = schedule.runs[index];
        run.time = running.append(run.time);
        run.ready = std::clamp(run.ready, std::exchange(left, run.time.end), run.time.start);
        run.ranBefore = std::exchange(ran, ran + run.time.length());
        if (run.ready < run.time.start) ready.append({run.ready, run.time.start});
    }
    schedule.running = running.finish();
    schedule.ready = ready.finish();
    return schedule;
}

void indexCpus(std::vector<Cpu>& cpus, std::vector<SystemThread>& threads, BlockStore& store) {
    for (std::uint32_t number = 0; number < cpus.size(); ++number) {
        Cpu& cpu = cpus[number];
        StripWriter own(store);
        for (ZoneIndex index = 0; index < cpu.slices.size(); ++index) {
            const Zone span = cpu.slices.lane().zone(index);
            const TimeRange slice = span.range();
            const std::uint32_t key = raw(span.facts.site);
            SystemThread& thread = threads[key];
            thread.slices.push({static_cast<LaneId>(number), index});
            if (thread.own) own.append(slice, key);
        }
        cpu.ownSlices = own.finish();
    }
}

}  // namespace zs
