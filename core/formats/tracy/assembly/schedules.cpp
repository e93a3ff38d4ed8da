// What ran on each CPU, and why each thread left it.
#include <algorithm>
#include <array>

#include "core/builder/schedule_writer.h"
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

/// Each CPU has its own buffer, so a thread's runs may come out of order. A wake-up that led to no run is last.
Nanos orderOfRun(const RunRecord& record) { return record.reason == RunRecord::kOnlyWoken ? kTimeLimit : record.start; }

/// Whoever was running on the CPU where the wake-up happened.
SystemThreadId wakerOf(const Trace& trace, std::size_t cpu, Nanos time) {
    const auto slice = cpu < trace.cpus.size() ? trace.cpus[cpu].slices.at(time) : std::nullopt;
    return slice ? SystemThreadId{trace.cpus[cpu].slices.key(*slice)} : SystemThreadId::None;
}

}  // namespace

void addSchedule(Assembly& assembly, TrackId thread, const Column<RunRecord>& records) {
    if (!std::ranges::is_sorted(records, {}, orderOfRun)) {
        BigVector<RunRecord> all(records.begin(), records.end());
        stableSortBy(all, orderOfRun);
        Column<RunRecord> sorted;
        for (const RunRecord& record : all) sorted.push(record);
        return addSchedule(assembly, thread, sorted);
    }
    ScheduleWriter runs(assembly.builder.blocks());
    bool stayedRunnable = false;
    Map<std::pair<std::int8_t, std::int8_t>, StringId> reasons;
    for (const RunRecord& record : records) {
        const auto [reason, isNew] = reasons.try_emplace({record.reason, record.state});
        if (isNew) reason->second = assembly.builder.intern(reasonText(record.reason, record.state));
        Run run{.time = {record.start, assembly.orLastTime(record.end)},
                .host = record.host,
                .endReason = reason->second,
                .cpu = record.cpu,
                .seen = record.end == kNever ? Run::Seen::NoEnd : record.seen};
        if (record.reason == RunRecord::kOnlyWoken) {
            run.time = {assembly.lastTime, assembly.lastTime};
            run.seen = Run::Seen::OnlyWake;
        }

        // An end that was lost would otherwise last over all later runs.
        Run* const before = runs.last();
        if (before != nullptr) before->time.end = std::min(before->time.end, run.time.start);
        // A thread that was pre-empted is ready from the moment it left, and nobody wakes it.
        if (run.seen != Run::Seen::OnlyEnd)
            run.delay = run.time.start - (stayedRunnable ? before->time.end : record.ready);
        if (!stayedRunnable && record.wakeCpu && run.delay > 0)
            run.waker = wakerOf(assembly.trace, *record.wakeCpu, record.ready);
        const bool hasEnd = run.seen == Run::Seen::Whole || run.seen == Run::Seen::OnlyEnd;
        const std::string_view letter = hasEnd ? stateLetter(record.reason, record.state) : "";
        stayedRunnable = letter == "R";
        run.endState = assembly.builder.intern(letter);
        runs.add(run);
    }
    assembly.trace.tracks[raw(thread)].schedule = runs.finish();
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
    findOwnSlices(assembly.trace.cpus, assembly.trace.systemThreads, assembly.builder.blocks());
}

}  // namespace zs::tracy
