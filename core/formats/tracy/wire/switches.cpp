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
    if (!thread.runs.open.empty() && thread.runs.open.back().end == kNever) thread.earlyWake = wake;
    else
        thread.runs.open.push_back(
            {.ready = wake.time, .start = wake.time, .reason = RunRecord::kOnlyWoken, .wakeCpu = wake.cpu});
}

void Switches::takeSwitch(const Event& event) {
    if (event.time <= 0) return program_.report(kTimeless, kContextSwitches);
    if (event.time < horizon_) {
        for (auto& [tid, thread] : threads_.entries) thread.runs.startAgain();
        horizon_ = 0;
    }
    now_ = std::max(now_, event.time);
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
        if (thread == nullptr || thread->runs.open.back().reason != RunRecord::kOnlyWoken) return;
        run = &nextRun(*thread, thread->runs.open.back().ready);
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
    std::deque<RunRecord>& runs = thread.runs.open;
    if (runs.empty() || runs.back().reason != RunRecord::kOnlyWoken) {
        RunRecord run{.ready = time};
        if (const auto& wake = thread.earlyWake; wake && runs.back().ready <= wake->time && wake->time <= time) {
            run = {.ready = wake->time, .wakeCpu = wake->cpu};
            thread.earlyWake.reset();
        }
        runs.push_back(run);
    }
    RunRecord& run = runs.back();
    return run = {.ready = run.ready, .start = time, .wakeCpu = run.wakeCpu};
}

void Switches::enter(const Event& event, Core& core) {
    Thread& thread = threads_[core.tid];
    core.run = &nextRun(thread, event.time);
    core.run->cpu = event.as<std::uint8_t>(Field::Cpu);
    if (thread.runs.open.size() > 1 && thread.runs.open.end()[-2].cpu != core.run->cpu) ++thread.migrations;
    core.slices.push({{event.time, kNever}, numberOf(core.tid, thread)});
    samples_.noteRunStart(core.tid, event.time);
}

std::uint32_t Switches::numberOf(std::uint64_t tid, Thread& thread) {
    if (!thread.number) {
        thread.number = ran_.size();
        ran_.emplace_back(tid, &thread);
        names_.questions.ask(Query::SystemName, tid);
    }
    return *thread.number;
}

RunWriter::RunningOn Switches::runningOn() const {
    return [this](std::size_t cpu, Nanos time) {
        if (cpu >= cores_.size()) return SystemThreadId::None;
        const Column<Slice>& slices = cores_[cpu].slices;
        const auto after =
            partitionPoint<std::size_t>(0, slices.size(), [&](std::size_t i) { return slices[i].time.start <= time; });
        const bool holds = after > 0 && (slices[after - 1].time.end > time || slices[after - 1].time.end == kNever);
        return holds ? SystemThreadId{slices[after - 1].thread} : SystemThreadId::None;
    };
}

void Switches::pack(const Slice& slice, Packed& packed) const {
    const TimeRange time = packed.all.append(slice.time, slice.thread);
    if (ran_[slice.thread].second->isOwn) packed.own.append(time);
}

std::size_t Switches::settle() {
    horizon_ = now_ - kSystemWait;
    std::size_t work = 0;
    bool packsAgain = false;
    for (auto& [tid, thread] : threads_.entries) {
        const bool isShown = program_.knownTrackOf(tid) != TrackId::None;
        const auto pid = pids_.find(tid);
        const bool isOwn = isShown || (pid != pids_.end() && pid->second == welcome_.program.pid);
        if (std::exchange(thread.isOwn, isOwn) != isOwn && thread.isPacked) packsAgain = true;
        work += thread.runs.settle(builder_, horizon_, isShown, runningOn());
    }
    for (Core& core : cores_) {
        if (packsAgain || !core.packed)
            core.packed.emplace(Packed{StripWriter(builder_.blocks()), StripWriter(builder_.blocks())});
        for (Packed& packed = *core.packed;
             packed.count + 1 < core.slices.size() && core.slices[packed.count].time.start < horizon_; ++work) {
            ran_[core.slices[packed.count].thread].second->isPacked = true;
            pack(core.slices[packed.count++], packed);
        }
    }
    return work;
}

void Switches::addTo(Snapshot& snapshot) const {
    Trace& trace = snapshot.trace;
    for (const auto& [tid, thread] : ran_) {
        SystemThread& added = trace.systemThreads[raw(addSystemThread(snapshot, tid))];
        added.runningTime = thread->runningTime;
        added.runs = thread->endedRuns;
        added.migrations = thread->migrations;
        if (const auto pid = pids_.find(tid); pid != pids_.end()) setPid(snapshot, added, pid->second);
    }
    const bool hasOthers = !std::ranges::all_of(trace.systemThreads, &SystemThread::own);
    for (std::size_t cpu = 0; cpu < cores_.size(); ++cpu) {
        const Core& core = cores_[cpu];
        const Packed& settled = core.packed.value();
        Packed packed{StripWriter(settled.all, snapshot.builder.blocks()),
                      StripWriter(settled.own, snapshot.builder.blocks())};
        for (std::size_t index = settled.count; index < core.slices.size(); ++index) {
            Slice slice = core.slices[index];
            if (slice.time.end == kNever) slice.time.end = snapshot.lastTime;
            pack(slice, packed);
        }
        addCpu(snapshot, cpu, packed.all);
        if (hasOthers && cpu < trace.cpus.size()) trace.cpus[cpu].ownSlices = packed.own.finish();
    }
    for (const auto& [tid, thread] : threads_.entries) {
        if (const TrackId track = snapshot.knownThread(tid); track != TrackId::None)
            thread.runs.addTo(snapshot, track, runningOn());
    }
}

void Switches::inherit(const Switches& older) {
    now_ = older.now_;
    pids_ = older.pids_;
    for (const auto& [tid, from] : older.threads_.entries) {
        const bool hasEnded =
            std::ranges::none_of(from.runs.open, [](const RunRecord& run) { return run.end == kNever; });
        if (hasEnded && from.endedRuns == 0) continue;
        threads_[tid].runs.open = from.runs.open;
        threads_[tid].earlyWake = from.earlyWake;
    }
    for (const Core& from : older.cores_) {
        Core& core = cores_.emplace_back(Core{.tid = from.tid, .hasSwitched = from.hasSwitched});
        if (from.run == nullptr) continue;
        Thread& thread = threads_[from.tid];
        const std::deque<RunRecord>& runs = older.threads_.entries[older.threads_.places.at(from.tid)].second.runs.open;
        core.run = &thread.runs.open
                        .begin()[std::ranges::find_if(runs, [&](const RunRecord& run) { return &run == from.run; }) -
                                 runs.begin()];
        core.slices.push({from.slices.back().time, numberOf(from.tid, thread)});
    }
}

}  // namespace zs::tracy::wire
