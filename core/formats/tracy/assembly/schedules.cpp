// What ran on each CPU, and why each thread left it.
#include <algorithm>
#include <array>

#include "core/formats/tracy/assembly/assembly.h"

namespace zs::tracy {
namespace {

constexpr std::int8_t kWindowsTerminated = 4;

/// In Linux's letters; empty if it says nothing.
std::string_view stateLetter(std::int8_t reason, std::int8_t state) {
    constexpr std::array<std::string_view, 10> kWindows{
        "",  // Initialized: it has never run
        "R",  // Ready
        "R",  // Running
        "R",  // Standby: chosen to run next
        "X",  // Terminated
        "S",  // Waiting
        "D",  // Transition: its kernel stack is paged out
        "R",  // DeferredReady
        "S",  // GateWait
        "D",  // WaitingForProcessInSwap
    };
    constexpr std::string_view kLinux = "DIRSTtWXZP";  // from 101 on
    if (reason == RunRecord::kFiber) return "S";
    if (state >= 0 && state < std::ssize(kWindows)) return kWindows[state];
    return state >= 101 && state < 101 + std::ssize(kLinux) ? kLinux.substr(state - 101, 1) : "";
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
    // A thread that has exited still carries the reason of its last wait.
    if (reason >= 0 && reason < std::ssize(kWindows) && state != kWindowsTerminated) return kWindows[reason];
    const std::string_view letter = stateLetter(reason, state);
    return letter.empty() ? "" : describeTaskState(letter);
}

}  // namespace

void RunWriter::add(TraceBuilder& builder, const RunRecord& record, Nanos lastTime, const RunningOn& runningOn) {
    const auto [words, isNew] = words_.try_emplace({record.reason, record.state});
    const std::string_view letter = stateLetter(record.reason, record.state);
    if (isNew) words->second = {builder.intern(reasonText(record.reason, record.state)), builder.intern(letter)};
    Run run{.time = {record.start, record.end == kNever ? kTimeLimit : record.end},
            .host = record.host,
            .endReason = words->second.first,
            .cpu = record.cpu,
            .seen = record.end == kNever ? Run::Seen::NoEnd : record.seen};
    if (record.reason == RunRecord::kOnlyWoken) {
        run.time = {lastTime, lastTime};
        run.seen = Run::Seen::OnlyWake;
    }

    // An end that was lost would otherwise last over all later runs.
    Run* const before = runs_.last();
    if (before != nullptr) before->time.end = std::min(before->time.end, run.time.start);
    // A thread that was pre-empted is ready from the moment it left, and nobody wakes it.
    if (run.seen != Run::Seen::OnlyEnd)
        run.delay = run.time.start - (stayedRunnable_ ? before->time.end : record.ready);
    if (!stayedRunnable_ && record.wakeCpu && run.delay > 0) run.waker = runningOn(*record.wakeCpu, record.ready);
    const bool hasEnd = run.seen == Run::Seen::Whole || run.seen == Run::Seen::OnlyEnd;
    stayedRunnable_ = hasEnd && letter == "R";
    if (hasEnd) run.endState = words->second.second;
    runs_.add(run);
}

Schedule RunWriter::finish(Nanos lastTime) {
    if (Run* const last = runs_.last(); last != nullptr && last->time.end == kTimeLimit) last->time.end = lastTime;
    return runs_.finish();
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

void addCpu(Assembly& assembly, std::size_t cpu, StripWriter& slices) {
    slices.closeOpen(assembly.lastTime);
    if (slices.size() == 0) return;
    assembly.trace.cpus.resize(cpu + 1);
    assembly.trace.cpus.back().slices = slices.finish();
}

}  // namespace zs::tracy
