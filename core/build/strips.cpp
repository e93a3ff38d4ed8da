#include "core/build/strips.h"

#include <algorithm>

namespace zs {

Schedule buildSchedule(std::span<const Run> runs, BlockStore& store) {
    Schedule schedule;
    StripWriter running(store);
    StripWriter ready(store);
    Nanos ran = 0;
    for (Run run : runs) {
        run.time = running.append(run.time);
        run.ready =
            std::clamp(run.ready, schedule.runs.empty() ? -kTimeLimit : schedule.runs.back().time.end, run.time.start);
        run.ranBefore = ran;
        ran += run.time.length();
        if (run.ready < run.time.start) ready.append({run.ready, run.time.start});
        schedule.runs.push(run);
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
            const TimeRange slice = cpu.slices.range(index);
            const std::uint32_t key = cpu.slices.key(index);
            SystemThread& thread = threads[key];
            thread.slices.push_back({static_cast<LaneId>(number), index});
            if (thread.own) own.append(slice, key);
        }
        cpu.ownSlices = own.finish();
    }
}

}  // namespace zs
