#include "core/formats/tracy/wire/switches.h"

#include "core/builder/strips.h"

namespace zs::tracy::wire {

void Switches::take(const Event& event) {
    if (event.kind() == Kind::TidToPid) pids_.emplace(event[Field::Thread], event[Field::Value]);
    else if (event.kind() == Kind::ContextSwitch) takeSwitch(event);
    else if (event.time > 0) takeWake(event);
}

void Switches::takeWake(const Event& event) {
    Thread& thread = threads_[event[Field::Thread]];
    const Wake wake{event.time,
                    event.has(Field::Cpu) ? std::optional(event.as<std::uint8_t>(Field::Cpu)) : std::nullopt};
    if (!thread.runs.empty() && thread.runs.back().end == kNever) thread.earlyWake = wake;
    else
        thread.runs.push(
            {.ready = wake.time, .start = wake.time, .reason = RunRecord::kOnlyWoken, .wakeCpu = wake.cpu});
}

void Switches::takeSwitch(const Event& event) {
    if (event.time <= 0) return program_.report(kTimeless, kContextSwitches);
    const std::size_t cpu = event[Field::Cpu];
    if (cpu >= cores_.size()) cores_.resize(cpu + 1);
    Core& core = cores_[cpu];
    if (core.hasSwitched && core.tid != event[Field::Thread]) program_.report(problem::kLostEvents, kLostSwitch);
    leave(event, core);
    core.tid = event[Field::NewThread];
    core.hasSwitched = true;
    if (core.tid != 0) enter(event, core);
}

void Switches::leave(const Event& event, Core& core) {
    const std::uint64_t tid = event[Field::Thread];
    RunRecord* run = std::exchange(core.run, nullptr);
    if (run != nullptr) core.slices[core.slices.size() - 1].time.end = run->end = event.time;
    if (run != nullptr && core.tid != tid) std::exchange(run, nullptr)->seen = Run::Seen::NoEnd;
    if (run == nullptr && tid == 0) return;
    if (run == nullptr && !core.hasSwitched) {
        // It has been there since before the capture, but is known only from a wake-up on.
        Thread* const thread = threads_.find(tid);
        if (thread == nullptr || thread->runs.back().reason != RunRecord::kOnlyWoken) return;
        run = &nextRun(*thread, thread->runs.back().ready);
    }
    Thread& thread = threads_[tid];
    if (run == nullptr) {
        run = &nextRun(thread, event.time);
        run->seen = Run::Seen::OnlyEnd;
    }
    thread.runningTime = addDurations(thread.runningTime, std::max<Nanos>(event.time - run->start, 0));
    ++thread.endedRuns;
    run->end = event.time;
    run->cpu = event.as<std::uint8_t>(Field::Cpu);
    run->reason = event.as<std::int8_t>(Field::Reason);
    run->state = event.as<std::int8_t>(Field::State);
}

RunRecord& Switches::nextRun(Thread& thread, Nanos time) {
    Column<RunRecord>& runs = thread.runs;
    if (runs.empty() || runs.back().reason != RunRecord::kOnlyWoken) {
        RunRecord run{.ready = time};
        if (const auto& wake = thread.earlyWake; wake && runs.back().ready <= wake->time && wake->time <= time) {
            run = {.ready = wake->time, .wakeCpu = wake->cpu};
            thread.earlyWake.reset();
        }
        runs.push(run);
    }
    RunRecord& run = runs[runs.size() - 1];
    return run = {.ready = run.ready, .start = time, .wakeCpu = run.wakeCpu};
}

void Switches::enter(const Event& event, Core& core) {
    Thread& thread = threads_[core.tid];
    core.run = &nextRun(thread, event.time);
    core.run->cpu = event.as<std::uint8_t>(Field::Cpu);
    if (thread.runs.size() > 1 && thread.runs[thread.runs.size() - 2].cpu != core.run->cpu) ++thread.migrations;
    if (!thread.number) {
        thread.number = ranTids_.size();
        ranTids_.push_back(core.tid);
        names_.questions.ask(Query::SystemName, core.tid);
    }
    core.slices.push({{event.time, kNever}, *thread.number});
}

void Switches::addTo(Snapshot& snapshot) const {
    Trace& trace = snapshot.trace;
    for (const std::uint64_t tid : ranTids_) {
        const Thread& thread = threads_.entries[threads_.places.at(tid)].second;
        SystemThread& added = trace.systemThreads[raw(addSystemThread(snapshot, tid))];
        added.runningTime = thread.runningTime;
        added.runs = thread.endedRuns;
        added.migrations = thread.migrations;
        if (const auto pid = pids_.find(tid); pid != pids_.end()) setPid(snapshot, added, pid->second);
    }
    for (std::size_t cpu = 0; cpu < cores_.size(); ++cpu) {
        StripWriter slices(snapshot.builder.blocks());
        for (const auto& [time, thread] : cores_[cpu].slices) addCpuSlice(slices, time, thread);
        addCpu(snapshot, cpu, slices);
    }
    for (const auto& [tid, thread] : threads_.entries) {
        if (const TrackId track = snapshot.knownThread(tid); track != TrackId::None)
            addSchedule(snapshot, track, thread.runs);
    }
    finishScheduling(snapshot);
}

}  // namespace zs::tracy::wire
