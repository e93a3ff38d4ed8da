#include "core/formats/system/scheduler.h"

#include "core/io/parallel.h"

namespace zs::system {

Scheduler::Core& Scheduler::core(std::uint16_t number) {
    while (cores_.size() <= number) cores_.push_back({StripWriter(builder_.blocks())});
    return cores_[number];
}

Scheduler::Thread& Scheduler::threadOf(SystemThreadId id) {
    if (threads_.size() <= raw(id)) threads_.resize(raw(id) + 1);
    return threads_[raw(id)];
}

Run& Scheduler::vacate(Core& core, Nanos time) {
    Thread& thread = threadOf(core.thread);
    Run& run = thread.runs[thread.runs.size() - 1];
    thread.left = run.time.end = time;
    core.slices.append(run.time, raw(core.thread));
    thread.running = false;
    core.thread = SystemThreadId::None;
    return run;
}

void Scheduler::leaveIn(SystemThreadId id, StringId state) {
    const std::string_view letters = builder_.trace().strings[state];
    StringId& reason = reasons_[state];
    if (reason == StringId::Empty) reason = builder_.intern(describeTaskState(letters));
    Thread& thread = threadOf(id);
    Run& run = thread.runs[thread.runs.size() - 1];
    run.endState = state;
    run.endReason = reason;
    thread.runnable = letters.starts_with('R');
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
        if (Thread& thread = threadOf(id); !thread.running) {
            thread.woken.reset();
            thread.left = event.time;
            thread.runs.push(
                {.time = {event.time, event.time}, .ready = event.time, .cpu = event.cpu, .seen = Run::Seen::OnlyEnd});
            leaveIn(id, event.detail);
        }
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
        Core& earlier = cores_[thread.runs.back().cpu];
        vacate(earlier, event.time);
        builder_.trace().problems.report(problem::kLostEvents, event.offset, "a context switch");
    }
    const Wake wake =
        thread.woken.value_or(Wake{thread.runnable ? thread.left : event.time, SystemThreadId::None, false});
    thread.runs.push({.time = {event.time, event.time},
                      .ready = wake.time,
                      .waker = wake.waker,
                      .cpu = event.cpu,
                      .priority = static_cast<std::int16_t>(event.value),
                      .seen = Run::Seen::NoEnd,
                      .readyByWakeup = wake.byWakeup,
                      .wokenFromIdle = wake.fromIdle});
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
    thread.woken = Wake{event.time, waker, isWakeup, (event.tid == kUnknownId ? core(event.cpu).tid : event.tid) == 0};
}

void Scheduler::blocked(const Event& event) {
    Thread& thread = threadOf(tasks_.thread(event.subject));
    if (thread.running || thread.runs.empty()) return;
    Run& run = thread.runs[thread.runs.size() - 1];
    run.waitedForIo = event.value != 0;
    run.blockedIn = event.name;
}

void Scheduler::finish() {
    Trace& trace = builder_.trace();
    const Nanos end = builder_.bounds().end;
    bool anyRan = false;
    for (Core& each : cores_) {
        if (each.thread != SystemThreadId::None) vacate(each, end);
        anyRan = anyRan || each.slices.size() > 0;
    }
    if (!anyRan) return;
    if (!trace.cpus.empty())
        return trace.problems.report(problem::kUnsupported, std::nullopt, "a second record of scheduling");
    for (Core& each : cores_) trace.cpus.push_back({.slices = each.slices.finish()});
    threads_.resize(tasks_.size());
    trace.systemThreads.resize(tasks_.size());
    parallelFor(threads_.size(), [&](std::size_t index, std::size_t) {
        Thread thread = std::move(threads_[index]);
        const auto id = static_cast<SystemThreadId>(index);
        Track& track = tasks_.trackOf(id);
        const Process& process = trace.process(track.process);
        SystemThread& entry = trace.systemThreads[index];
        entry = {.tid = track.tid.number, .name = track.name, .track = tasks_[id].track, .own = true};
        if (process.isReal) {
            entry.pid = process.pid.number;
            entry.processName = process.name;
        }
        for (std::size_t number = 0; number < thread.runs.size(); ++number) {
            const Run& run = thread.runs[number];
            entry.runningTime += run.time.length();
            entry.runs += run.seen == Run::Seen::OnlyEnd ? 0 : 1;
            entry.migrations += number > 0 && thread.runs[number - 1].cpu != run.cpu ? 1 : 0;
        }
        entry.slices.reserve(entry.runs);
        if (const std::optional<Wake> wake = thread.woken)
            thread.runs.push({.time = {end, end},
                              .ready = wake->time,
                              .waker = wake->waker,
                              .seen = Run::Seen::OnlyWake,
                              .readyByWakeup = wake->byWakeup,
                              .wokenFromIdle = wake->fromIdle});
        track.schedule = buildSchedule(std::move(thread.runs), builder_.blocks());
    });
    trace.info.wholeSystem = true;
    indexCpus(trace.cpus, trace.systemThreads, builder_.blocks());
}

}  // namespace zs::system
