#include "core/builder/schedule_writer.h"

namespace zs {

void ScheduleWriter::add(const Run& run) {
    if (waiting_.size() == row_block::kBlockRows) {
        pack(waiting_);
        waiting_.clear();
    }
    waiting_.push_back(run);
}

void ScheduleWriter::pack(std::span<const Run> runs) {
    for (Run run : runs) {
        const TimeRange time = running_.append(run.time);
        run.delay = time.start - std::clamp(run.ready(), std::exchange(left_, time.end), time.start);
        details_.push(run);
    }
    running_.rest();
    details_.settle();
}

Schedule ScheduleWriter::finish() {
    pack(std::exchange(waiting_, {}));
    return {running_.finish(), std::move(details_)};
}

void findOwnSlices(std::vector<Cpu>& cpus, const std::vector<SystemThread>& threads, BlockStore& store) {
    if (std::ranges::all_of(threads, &SystemThread::own)) return;
    for (Cpu& cpu : cpus) {
        StripWriter own(store);
        for (ZoneIndex index = 0; index < cpu.slices.size(); ++index) {
            if (threads[cpu.slices.key(index)].own) own.append(cpu.slices.range(index));
        }
        cpu.ownSlices = own.finish();
    }
}

void countStays(const std::vector<Cpu>& cpus, std::vector<SystemThread>& threads) {
    for (SystemThread& thread : threads) thread.runningTime = thread.runs = thread.migrations = 0;
    BigVector<std::tuple<std::uint32_t, Nanos, std::size_t>> stays;
    for (std::size_t cpu = 0; cpu < cpus.size(); ++cpu) {
        const Strip& slices = cpus[cpu].slices;
        for (ZoneIndex index = 0; index < slices.size(); ++index) {
            stays.emplace_back(slices.key(index), slices.range(index).start, cpu);
            threads[slices.key(index)].runningTime += slices.range(index).length();
        }
    }
    std::ranges::sort(stays);
    std::size_t lastCpu = 0;
    for (const auto& [thread, start, cpu] : stays) {
        if (threads[thread].runs++ > 0 && cpu != lastCpu) ++threads[thread].migrations;
        lastCpu = cpu;
    }
}

}  // namespace zs
