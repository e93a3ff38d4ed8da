// The parts that say what ran on each CPU, and why each thread left it.
#include <array>

#include "core/build/strips.h"
#include "core/formats/tracy/sections.h"

namespace zs::tracy {
namespace {

constexpr std::int8_t kOnlyWoken = -2;
constexpr std::int8_t kFiberReason = 99;
constexpr std::int8_t kWindowsReady = 1;
constexpr std::int8_t kWindowsDeferredReady = 7;
constexpr std::int8_t kLinuxRunnable = 103;

/// Linux's states count from 101. Empty for any other.
std::string_view linuxState(std::int8_t state) {
    constexpr std::string_view kLetters = "DIRSTtWXZP";
    return state >= 101 && state < 101 + std::ssize(kLetters) ? kLetters.substr(state - 101, 1) : "";
}

/// Windows gives a KWAIT_REASON, and Linux the task's state.
std::string reasonText(std::int8_t reason, std::int8_t state) {
    constexpr std::array kWindows{"Executive",
                                  "FreePage",
                                  "PageIn",
                                  "PoolAllocation",
                                  "DelayExecution",
                                  "Suspended",
                                  "UserRequest",
                                  "WrExecutive",
                                  "WrFreePage",
                                  "WrPageIn",
                                  "WrPoolAllocation",
                                  "WrDelayExecution",
                                  "WrSuspended",
                                  "WrUserRequest",
                                  "WrEventPair",
                                  "WrQueue",
                                  "WrLpcReceive",
                                  "WrLpcReply",
                                  "WrVirtualMemory",
                                  "WrPageOut",
                                  "WrRendezvous",
                                  "WrKeyedEvent",
                                  "WrTerminated",
                                  "WrProcessInSwap",
                                  "WrCpuRateControl",
                                  "WrCalloutStack",
                                  "WrKernel",
                                  "WrResource",
                                  "WrPushLock",
                                  "WrMutex",
                                  "WrQuantumEnd",
                                  "WrDispatchInt",
                                  "WrPreempted",
                                  "WrYieldExecution",
                                  "WrFastMutex",
                                  "WrGuardedMutex",
                                  "WrRundown",
                                  "WrAlertByThreadId",
                                  "WrDeferredPreempt",
                                  "WrPhysicalFault",
                                  "WrIoRing",
                                  "WrMdlCache",
                                  "WrRcu"};
    if (reason == kFiberReason) return "The fiber yielded";
    if (reason >= 0 && reason < std::ssize(kWindows)) return kWindows[reason];
    return linuxState(state).empty() ? "" : describeTaskState(linuxState(state));
}

void readRuns(Capture& capture) {
    Body& body = capture.body;
    const TrackId thread = capture.threadOf(body.u64());
    std::vector<Run> runs;
    Nanos reference = 0;
    bool stayedRunnable = false;
    body.list([&] {
        Run run;
        run.ready = body.delta(reference);
        run.time.start = body.delta(reference);
        const Nanos end = body.delta(reference);
        run.time.end = capture.orLastTime(end);
        run.seen = run.time.end == end ? Run::Seen::Whole : Run::Seen::NoEnd;
        run.cpu = body.u8();
        const auto reason = body.read<std::int8_t>();
        const auto state = body.read<std::int8_t>();
        run.host = capture.knownThread(body.u64());
        const std::uint8_t wakeCpu = capture.layout.wakeCpu ? body.u8() : 0;
        run.endReason = capture.builder.intern(reasonText(reason, state));
        if (reason == kFiberReason && capture.layout.fiberStartsAtWake) run.time.start = run.ready;
        if (reason == kOnlyWoken) {
            run.time = {capture.lastTime, capture.lastTime};
            run.seen = Run::Seen::OnlyWake;
        }

        // An end that was lost would otherwise last over all later runs.
        if (!runs.empty()) runs.back().time.end = std::min(runs.back().time.end, run.time.start);

        // A thread that was pre-empted is ready from the moment it left, and nobody wakes it.
        if (stayedRunnable) run.ready = runs.back().time.end;
        else if (capture.layout.wakeCpu && run.ready < run.time.start)
            capture.pending.wakes.push_back({thread, runs.size(), run.ready, wakeCpu});
        stayedRunnable = reason != kFiberReason &&
                         (state == kLinuxRunnable || state == kWindowsReady || state == kWindowsDeferredReady);
        if (run.seen == Run::Seen::Whole)
            run.endState = capture.builder.intern(stayedRunnable              ? "R"
                                                  : linuxState(state).empty() ? "S"
                                                                              : linuxState(state));
        runs.push_back(run);
    });
    capture.trace.tracks[raw(thread)].schedule = buildSchedule(runs, capture.builder.blocks());
}

}  // namespace

void readThreadSchedules(Capture& capture) {
    capture.body.list([&] { readRuns(capture); });
}

void readCpus(Capture& capture) {
    constexpr std::size_t kCpuLists = 256;
    Body& body = capture.body;
    Trace& trace = capture.trace;
    Map<std::uint64_t, std::size_t> byTid;
    for (const std::uint64_t tid : capture.systemTids) {
        const Capture::SystemName names = capture.systemNames[tid];
        const TrackId track = capture.knownThread(tid);
        byTid[tid] = trace.systemThreads.size();
        trace.systemThreads.push_back({.tid = static_cast<std::int64_t>(tid),
                                       .name = names.thread,
                                       .processName = names.process,
                                       .track = track,
                                       .own = track != TrackId::None});
    }

    body.u64();
    for (std::size_t cpu = 0; cpu < kCpuLists; ++cpu) {
        StripWriter slices(capture.builder.blocks());
        Nanos reference = 0;
        body.list([&] {
            const Nanos start = body.delta(reference);
            const Nanos end = body.delta(reference);
            const std::uint16_t thread = body.u16();
            Body::entry(trace.systemThreads, thread, "a thread does not exist");
            if (end == kNever) slices.appendOpen(start, thread);
            else slices.append({start, end}, thread);
        });
        slices.closeOpen(capture.lastTime);
        if (slices.size() == 0) continue;
        trace.cpus.resize(cpu + 1);
        trace.cpus.back().slices = slices.finish();
    }
    body.list([&] {
        const auto thread = byTid.find(body.u64());
        const std::uint64_t pid = body.u64();
        if (thread == byTid.end()) return;
        SystemThread& known = trace.systemThreads[thread->second];
        known.pid = static_cast<std::int64_t>(pid);
        known.own = known.own || pid == capture.pid;
    });
    body.list([&] {
        const auto thread = byTid.find(body.u64());
        SystemThread unlisted;
        SystemThread& known = thread == byTid.end() ? unlisted : trace.systemThreads[thread->second];
        known.runningTime = body.time();
        known.runs = body.u32();
        known.migrations = body.u32();
    });
}

void finishScheduling(Capture& capture) {
    Trace& trace = capture.trace;
    indexCpus(trace.cpus, trace.systemThreads, capture.builder.blocks());
    // The waker is whoever was running on the CPU where the wake-up happened.
    for (const auto& [thread, run, time, cpu] : capture.pending.wakes) {
        Column<Run>& runs = trace.tracks[raw(thread)].schedule.runs;
        const auto slice = cpu < trace.cpus.size() ? trace.cpus[cpu].slices.at(time) : std::nullopt;
        if (slice && run < runs.size())
            runs[run].waker = static_cast<SystemThreadId>(trace.cpus[cpu].slices.key(*slice));
    }
}

}  // namespace zs::tracy
