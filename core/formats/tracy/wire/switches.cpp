#include "core/formats/tracy/wire/switches.h"

#include "core/build/strips.h"

namespace zs::tracy::wire {

void Switches::take(const Event& event) {
    const std::uint64_t tid = event[Field::Thread];
    const auto cpu = event.as<std::uint8_t>(Field::Cpu);
    if (event.kind() == Kind::TidToPid) {
        pids_.emplace(tid, event[Field::Value]);
    } else if (event.kind() == Kind::Wakeup) {
        Thread& thread = threads_[tid];
        const Wake wake{event.time, event.has(Field::Cpu) ? std::optional(cpu) : std::nullopt};
        if (!thread.runs.empty() && thread.runs.back().end == kNever) thread.earlyWake = wake;
        else
            thread.runs.push(
                {.ready = wake.time, .start = wake.time, .reason = RunRecord::kOnlyWoken, .wakeCpu = wake.cpu});
    } else {
        if (cpu >= cpus_.size()) cpus_.resize(cpu + 1);
        if (tid != 0) leave(event, cpus_[cpu]);
        if (event[Field::NewThread] != 0) enter(event, cpus_[cpu]);
    }
}

void Switches::leave(const Event& event, Column<Slice>& slices) {
    if (!slices.empty()) slices[slices.size() - 1].time.end = event.time;
    Thread* const thread = threads_.find(event[Field::Thread]);
    if (thread == nullptr) return;  // it was running when the capture began
    RunRecord& run = thread->runs[thread->runs.size() - 1];
    run.end = event.time;
    run.reason = event.as<std::int8_t>(Field::Reason);
    run.state = event.as<std::int8_t>(Field::State);
    thread->runningTime = addDurations(thread->runningTime, std::max<Nanos>(run.end - run.start, 0));
    ++thread->endedRuns;
}

void Switches::enter(const Event& event, Column<Slice>& slices) {
    const std::uint64_t tid = event[Field::NewThread];
    Thread& thread = threads_[tid];
    Column<RunRecord>& runs = thread.runs;
    if (runs.empty() || runs.back().reason != RunRecord::kOnlyWoken) {
        RunRecord run{.ready = event.time};
        if (const auto& wake = thread.earlyWake; wake && runs.back().ready <= wake->time && wake->time <= event.time) {
            run = {.ready = wake->time, .wakeCpu = wake->cpu};
            thread.earlyWake.reset();
        }
        runs.push(run);
    }
    RunRecord& run = runs[runs.size() - 1];
    run = {.ready = run.ready, .start = event.time, .cpu = event.as<std::uint8_t>(Field::Cpu), .wakeCpu = run.wakeCpu};
    if (runs.size() > 1 && runs[runs.size() - 2].cpu != run.cpu) ++thread.migrations;
    if (!thread.number) {
        thread.number = ranTids_.size();
        ranTids_.push_back(tid);
        names_.questions.ask(Query::SystemName, tid);
    }
    slices.push({{event.time, kNever}, *thread.number});
}

void Switches::addTo(Snapshot& snapshot) const {
    Trace& trace = snapshot.trace;
    for (const auto& [tid, thread] : threads_.entries) {
        if (const TrackId track = snapshot.knownThread(tid); track != TrackId::None)
            addSchedule(snapshot, track, thread.runs);
    }
    for (const std::uint64_t tid : ranTids_) {
        const Thread& thread = threads_.entries[threads_.places.at(tid)].second;
        SystemThread& added = trace.systemThreads[raw(addSystemThread(snapshot, tid))];
        added.runningTime = thread.runningTime;
        added.runs = thread.endedRuns;
        added.migrations = thread.migrations;
        if (const auto pid = pids_.find(tid); pid != pids_.end()) setPid(snapshot, added, pid->second);
    }
    for (std::size_t cpu = 0; cpu < cpus_.size(); ++cpu) {
        StripWriter slices(snapshot.builder.blocks());
        for (const auto& [time, thread] : cpus_[cpu]) addCpuSlice(slices, time, thread);
        addCpu(snapshot, cpu, slices);
    }
    finishScheduling(snapshot);
}

}  // namespace zs::tracy::wire
