// What ran on each CPU, and why each thread left it.
#include <array>

#include "core/build/strips.h"
#include "core/formats/tracy/assembly/assembly.h"

namespace zs::tracy {
namespace {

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
    if (reason == RunRecord::kFiber) return "The fiber yielded";
    if (reason >= 0 && reason < std::ssize(kWindows)) return kWindows[reason];
    return linuxState(state).empty() ? "" : describeTaskState(linuxState(state));
}

}  // namespace

void addSchedule(Assembly& assembly, TrackId thread, const Column<RunRecord>& records) {
    Column<Run> runs;
    bool stayedRunnable = false;
    Map<std::pair<std::int8_t, std::int8_t>, StringId> reasons;
    for (const RunRecord& record : records) {
        const auto [reason, isNew] = reasons.try_emplace({record.reason, record.state});
        if (isNew) reason->second = assembly.builder.intern(reasonText(record.reason, record.state));
        Run run{.time = {record.start, assembly.orLastTime(record.end)},
                .ready = record.ready,
                .host = record.host,
                .endReason = reason->second,
                .cpu = record.cpu,
                .seen = record.end == kNever ? Run::Seen::NoEnd : Run::Seen::Whole};
        if (record.reason == RunRecord::kOnlyWoken) {
            run.time = {assembly.lastTime, assembly.lastTime};
            run.seen = Run::Seen::OnlyWake;
        }

        // An end that was lost would otherwise last over all later runs.
        if (!runs.empty()) runs[runs.size() - 1].time.end = std::min(runs.back().time.end, run.time.start);

        // A thread that was pre-empted is ready from the moment it left, and nobody wakes it.
        if (stayedRunnable) run.ready = runs.back().time.end;
        else if (record.wakeCpu && run.ready < run.time.start)
            assembly.wakes.push_back({thread, runs.size(), run.ready, *record.wakeCpu});
        const std::int8_t state = record.state;
        stayedRunnable = record.reason != RunRecord::kFiber &&
                         (state == kLinuxRunnable || state == kWindowsReady || state == kWindowsDeferredReady);
        if (run.seen == Run::Seen::Whole)
            run.endState = assembly.builder.intern(stayedRunnable              ? "R"
                                                   : linuxState(state).empty() ? "S"
                                                                               : linuxState(state));
        runs.push(run);
    }
    assembly.trace.tracks[raw(thread)].schedule = buildSchedule(std::move(runs), assembly.builder.blocks());
}

SystemThreadId addSystemThread(Assembly& assembly, std::uint64_t tid) {
    const SystemName names = assembly.systemNames[tid];
    const TrackId track = assembly.knownThread(tid);
    assembly.trace.systemThreads.push_back({.tid = static_cast<std::int64_t>(tid),
                                            .name = names.thread,
                                            .processName = names.process,
                                            .track = track,
                                            .own = track != TrackId::None});
    return static_cast<SystemThreadId>(assembly.trace.systemThreads.size() - 1);
}

void setPid(const Assembly& assembly, SystemThread& thread, std::uint64_t pid) {
    thread.pid = static_cast<std::int64_t>(pid);
    thread.own = thread.own || pid == assembly.program.pid;
}

void addCpuSlice(StripWriter& slices, TimeRange time, std::uint32_t systemThread) {
    if (time.end == kNever) slices.appendOpen(time.start, systemThread);
    else slices.append(time, systemThread);
}

void addCpu(Assembly& assembly, std::size_t cpu, StripWriter& slices) {
    slices.closeOpen(assembly.lastTime);
    if (slices.size() == 0) return;
    assembly.trace.cpus.resize(cpu + 1);
    assembly.trace.cpus.back().slices = slices.finish();
}

void finishScheduling(Assembly& assembly) {
    Trace& trace = assembly.trace;
    indexCpus(trace.cpus, trace.systemThreads, assembly.builder.blocks());
    // The waker is whoever was running on the CPU where the wake-up happened.
    for (const auto& [thread, run, time, cpu] : assembly.wakes) {
        Column<Run>& runs = trace.tracks[raw(thread)].schedule.runs;
        const auto slice = cpu < trace.cpus.size() ? trace.cpus[cpu].slices.at(time) : std::nullopt;
        if (slice && run < runs.size())
            runs[run].waker = static_cast<SystemThreadId>(trace.cpus[cpu].slices.key(*slice));
    }
}

}  // namespace zs::tracy
