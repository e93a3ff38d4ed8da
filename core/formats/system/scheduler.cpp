#include "core/formats/system/scheduler.h"

#include "core/io/parallel.h"

namespace zs::system {

[[gnu::noinline]] void Scheduler::addCore() { cores_.push_back({StripWriter(builder_.blocks())}); }

Scheduler::Core& Scheduler::core(std::uint16_t number) {
    while (cores_.size() <= number) addCore();
    return cores_[number];
}

[[gnu::noinline]] void Scheduler::addThread() {
    threads_.emplace_back();
    writers_.emplace_back(builder_.blocks());
}

Scheduler::Thread& Scheduler::threadOf(SystemThreadId id) {
    while (threads_.size() <= raw(id)) addThread();
    return threads_[raw(id)];
}

void Scheduler::addRun(SystemThreadId id, const Run& run) {
    constexpr std::size_t kBlocksAtOnce = 128;
    Thread& thread = threadOf(id);
    if (run.seen != Run::Seen::OnlyEnd) ++thread.counts.runs;
    if (thread.last) {
        thread.counts.migrations += thread.last->cpu != run.cpu ? 1 : 0;
        thread.earlier.push(*thread.last);
        if (thread.earlier.size() == row_block::kBlockRows) due_.push_back(id);
        if (thread.earlier.size() % row_block::kBlockRows == 0 && ++dueBlocks_ == kBlocksAtOnce) packDueRuns();
    }
    thread.last = run;
}

void Scheduler::packDueRuns() {
    parallelFor(due_.size(), [&](std::size_t index, std::size_t /*worker*/) {
        StagedRuns& runs = threads_[raw(due_[index])].earlier;
        writers_[raw(due_[index])].pack(runs.take(runs.size() - runs.size() % row_block::kBlockRows));
    });
    due_.clear();
    dueBlocks_ = 0;
}

Run& Scheduler::vacate(Core& core, Nanos time) {
    Thread& thread = threadOf(core.thread);
    Run& run = thread.last.value();
    thread.left = run.time.end = time;
    thread.counts.runningTime += run.time.length();
    core.slices.append(run.time, raw(core.thread));
    thread.running = false;
    core.thread = SystemThreadId::None;
    return run;
}

void Scheduler::leaveIn(SystemThreadId id, StringId state) {
    auto& [reason, isRunnable] = meanings_[state];
    if (reason == StringId::Empty) {
        const std::string_view letters = builder_.trace().strings[state];
        reason = builder_.intern(describeTaskState(letters));
        isRunnable = letters.starts_with('R');
    }
    Thread& thread = threadOf(id);
    Run& run = thread.last.value();
    run.endState = state;
    run.endReason = reason;
    thread.runnable = isRunnable;
}

void Scheduler::findIn(SystemThreadId id, const Event& event) {
    Thread& thread = threadOf(id);
    thread.woken.reset();
    thread.left = event.time;
    addRun(id, {.time = {event.time, event.time},
                .cpu = event.cpu,
                .seen = Run::Seen::OnlyEnd,
                .endsWait = event.kind == Event::Kind::State});
    leaveIn(id, event.detail);
}

void Scheduler::changeState(const Event& event) {
    const std::string_view state = builder_.trace().strings[event.detail];
    const SystemThreadId id = state == "Created" ? tasks_.startThread(event.subject) : tasks_.thread(event.subject);
    tasks_.name(id, event.name, Source::Kernel);
    if (state == "Created") tasks_.trackOf(id).life.start = event.time;
    sawState_ = true;
    Core& own = core(event.cpu);
    Thread& thread = threadOf(id);
    if (state == "Running") {
        if (own.thread == id)
            return builder_.trace().problems.report(problem::kLostEvents, event.offset, "a context switch");
        if (own.thread != SystemThreadId::None) vacate(own, event.time).seen = Run::Seen::Whole;
        own.tid = event.subject;
        enter(event);
    } else if (thread.running) {
        vacate(cores_[thread.last.value().cpu], event.time).seen = Run::Seen::Whole;
        leaveIn(id, event.detail);
    } else if (thread.last && thread.left == event.time && thread.last->endState == StringId::Empty) {
        leaveIn(id, event.detail);  // the thread that took its core was told of first
    } else if (state != "R") {
        findIn(id, event);
    } else if (!thread.runnable && !thread.woken) {
        thread.woken = Wake{event.time, SystemThreadId::None, false};
    }
    if (state == "X") tasks_.end(event.subject, event.time);
}

void Scheduler::switchTo(const Event& event) {
    Core& own = core(event.cpu);
    const std::int64_t leaving = event.tid != kUnknownId ? event.tid : own.tid;
    const bool asExpected = leaving == own.tid;
    if (!asExpected && own.tid != kUnknownId)
        builder_.trace().problems.report(problem::kLostEvents, event.offset, "a context switch");

    const SystemThreadId current = own.thread;
    if (current != SystemThreadId::None)
        vacate(own, event.time).seen = asExpected ? Run::Seen::Whole : Run::Seen::NoEnd;
    if (current != SystemThreadId::None && asExpected) {
        leaveIn(current, event.detail);
    } else if (leaving > 0) {
        const SystemThreadId id = tasks_.thread(leaving);
        if (!threadOf(id).running) findIn(id, event);
    }
    own.tid = event.subject;
    // A core's first compact switch does not say who left. Like Perfetto, it is used only to learn who is there.
    if (event.subject > 0 && leaving != kUnknownId) enter(event);
}

void Scheduler::enter(const Event& event) {
    const SystemThreadId id = tasks_.thread(event.subject);
    tasks_.name(id, event.name, Source::Kernel);
    Thread& thread = threadOf(id);
    if (thread.running) {
        Core& earlier = cores_[thread.last.value().cpu];
        vacate(earlier, event.time);
        builder_.trace().problems.report(problem::kLostEvents, event.offset, "a context switch");
    }
    const Wake wake =
        thread.woken.value_or(Wake{thread.runnable ? thread.left : event.time, SystemThreadId::None, false});
    addRun(id, {.time = {event.time, event.time},
                .delay = event.time - wake.time,
                .waker = wake.waker,
                .cpu = event.cpu,
                .priority = static_cast<std::int16_t>(event.value),
                .seen = Run::Seen::NoEnd,
                .readyByWakeup = wake.byWakeup,
                .wokenFromIdle = wake.fromIdle,
                .wokenInInterrupt = wake.inInterrupt});
    thread.woken.reset();
    thread.running = true;
    thread.runnable = false;
    cores_[event.cpu].thread = id;
}

SystemThreadId Scheduler::runningOn(std::uint16_t number) {
    const Core& own = core(number);
    return own.thread == SystemThreadId::None && own.tid > 0 ? tasks_.thread(own.tid) : own.thread;
}

void Scheduler::wake(const Event& event, SystemThreadId woken) {
    const SystemThreadId waker = event.tid == kUnknownId ? runningOn(event.cpu)
                                 : event.tid > 0         ? tasks_.thread(event.tid)
                                                         : SystemThreadId::None;
    Thread& thread = threadOf(woken);
    // sched_wakeup follows sched_waking, and may be written on the woken thread's core instead of the waker's.
    const bool isWakeup = event.kind == Event::Kind::Wakeup;
    if (thread.running || thread.runnable || (thread.woken && (isWakeup || !thread.woken->byWakeup))) return;
    thread.woken = Wake{event.time, waker, isWakeup, (event.tid == kUnknownId ? core(event.cpu).tid : event.tid) == 0,
                        event.value != 0};
}

void Scheduler::blocked(const Event& event) {
    Thread& thread = threadOf(tasks_.thread(event.subject));
    if (thread.running || !thread.last) return;
    Run& run = thread.last.value();
    run.waitedForIo = event.value != 0;
    run.blockedIn = event.name;
}

void Scheduler::finishThread(SystemThreadId id, Nanos end) {
    Thread thread = std::move(threads_[raw(id)]);
    ScheduleWriter writer = std::move(writers_[raw(id)]);
    std::vector<Run> runs = thread.earlier.take(thread.earlier.size());
    if (thread.last) runs.push_back(*thread.last);
    if (const std::optional<Wake> wake = thread.woken)
        runs.push_back({.time = {end, end},
                        .delay = end - wake->time,
                        .waker = wake->waker,
                        .seen = Run::Seen::OnlyWake,
                        .readyByWakeup = wake->byWakeup,
                        .wokenFromIdle = wake->fromIdle});
    writer.pack(runs);
    tasks_.trackOf(id).schedule = writer.finish();
}

void Scheduler::finish() {
    Trace& trace = builder_.trace();
    const Nanos end = builder_.bounds().end;
    bool anyRan = sawState_;
    for (Core& each : cores_) {
        if (each.thread != SystemThreadId::None) vacate(each, end);
        anyRan = anyRan || each.slices.size() > 0;
    }
    if (!anyRan) return;
    if (!trace.cpus.empty())
        return trace.problems.report(problem::kUnsupported, std::nullopt, "a second record of scheduling");
    for (Core& each : cores_) trace.cpus.push_back({.slices = each.slices.finish()});
    for (std::uint32_t index = 0; index < tasks_.size(); ++index) {
        const SystemThreadId id{index};
        const Thread& thread = threadOf(id);
        const Track& track = tasks_.trackOf(id);
        const Process& process = trace.process(track.process);
        SystemThread& entry = trace.systemThreads.emplace_back(thread.counts);
        entry.tid = track.tid.number;
        entry.name = track.name;
        entry.track = tasks_[id].track;
        entry.own = true;
        if (process.isReal) {
            entry.pid = process.pid.number;
            entry.processName = process.name;
        }
    }
    parallelFor(tasks_.size(), [&](std::size_t index, std::size_t /*worker*/) {
        finishThread(static_cast<SystemThreadId>(index), end);
    });
    trace.info.wholeSystem = true;
}

}  // namespace zs::system
