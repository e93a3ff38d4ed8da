// The parts that say what ran on each CPU, and why each thread left it.
#include "core/builder/strips.h"
#include "core/formats/tracy/sections.h"

namespace zs::tracy {
namespace {

void readRuns(Capture& capture) {
    Body& body = capture.body;
    auto& [tid, runs] = capture.pending.schedules.emplace_back(Capture::Pending::Schedule{body.u64()});
    capture.threadOf(tid);
    Nanos reference = 0;
    body.list([&] {
        RunRecord run{.ready = body.delta(reference),
                      .start = body.delta(reference),
                      .end = body.delta(reference),
                      .cpu = body.u8(),
                      .reason = body.read<std::int8_t>(),
                      .state = body.read<std::int8_t>()};
        if (capture.layout.fiberHost) run.host = capture.knownThread(body.u64());
        if (capture.layout.wakeCpu) run.wakeCpu = body.u8();
        if (run.reason == RunRecord::kFiber) {
            if (capture.layout.fiberStartsAtWake) run.start = run.ready;
        } else if (!capture.isRealTime(run.start)) {
            return;  // it is counted among its CPU's slices
        } else {
            if (!capture.isRealTime(run.ready)) run.ready = run.start;
            if (!capture.isRealTime(run.end)) run.end = kNever;
        }
        runs.push_back(run);
    });
}

/// Tracy gives a switch-out to the thread's latest run and the CPU's latest slice, whichever those are. After a lost
/// switch a run therefore has no end, or that of a later one, or a wake-up for its start. The CPU's slices show which.
/// Returns whether one was lost.
bool mendRun(const Capture& capture, std::uint64_t tid, RunRecord& run, bool isFirst) {
    const Trace& trace = capture.trace;
    if (run.reason == RunRecord::kFiber || run.reason == RunRecord::kOnlyWoken || run.cpu >= trace.cpus.size())
        return false;
    const Strip& slices = trace.cpus[run.cpu].slices;
    const ZoneIndex first = slices.lane().firstStartingFrom(run.start);
    for (ZoneIndex index = first; index < slices.size() && index <= first + 1; ++index) {
        if (trace.systemThreads[slices.key(index)].tid != static_cast<std::int64_t>(tid)) continue;
        const TimeRange slice = slices.range(index);
        if (slice.start != run.start) break;
        if (slice.end >= (run.end == kNever ? capture.lastTime : run.end)) return false;
        if (run.end == kNever) run.seen = Run::Seen::NoEnd;
        run.end = slice.end;
        run.reason = run.state = -1;
        return true;
    }
    if (run.cpu != 0 || run.ready != run.start || run.end == kNever) return false;
    // A thread that is the first to leave its CPU has been on it since before the capture.
    if (isFirst && std::ranges::any_of(trace.cpus, [&](const Cpu& cpu) {
            return cpu.slices.empty() || cpu.slices.range(0).start >= run.end;
        }))
        return false;
    run.start = run.end;
    run.seen = Run::Seen::OnlyEnd;
    return true;
}

/// From the first wake-up or switch until every CPU has a slice.
Nanos timeBeforeSlices(const Capture& capture) {
    Nanos first = capture.lastTime;
    Nanos last = 0;
    for (const Cpu& cpu : capture.trace.cpus) {
        if (cpu.slices.empty()) continue;
        first = std::min(first, cpu.slices.range(0).start);
        last = std::max(last, cpu.slices.range(0).start);
    }
    for (const auto& [tid, runs] : capture.pending.schedules)
        first = runs.empty() ? first : std::min(first, runs[0].ready);
    return std::max<Nanos>(last - first, 0);
}

}  // namespace

void readThreadSchedules(Capture& capture) {
    Body& body = capture.body;
    if (capture.layout.scheduling) body.list([&] { readRuns(capture); });
    if (!capture.layout.earlyScheduling || body.atEnd()) return;
    if (body.u64() != 0)
        capture.trace.problems.report(problem::kUnsupported, body.offset(),
                                      "the context switches of a build before 0.5.6");
    while (!body.atEnd()) body.u8();
}

void readCpus(Capture& capture) {
    constexpr std::size_t kCpuLists = 256;
    if (!capture.layout.scheduling) return;
    Body& body = capture.body;
    Trace& trace = capture.trace;
    Map<std::uint64_t, std::size_t> byTid;
    for (const std::uint64_t tid : capture.systemTids) byTid[tid] = raw(addSystemThread(capture, tid));

    std::vector<Nanos> onCpu(trace.systemThreads.size());
    body.u64();
    for (std::size_t cpu = 0; cpu < kCpuLists; ++cpu) {
        StripWriter slices(capture.builder.blocks());
        Nanos reference = 0;
        body.list([&] {
            const Nanos start = body.delta(reference);
            const Nanos end = body.delta(reference);
            const std::uint16_t thread = body.u16();
            Body::entry(trace.systemThreads, thread, "a thread does not exist");
            if (!capture.isRealTime(start)) return trace.problems.report(kTimeless, body.offset(), kContextSwitches);
            if (capture.isRealTime(end)) slices.append({start, end}, thread);
            else slices.appendOpen(start, thread);
            if (capture.isRealTime(end)) onCpu[thread] = addDurations(onCpu[thread], std::max<Nanos>(end - start, 0));
        });
        addCpu(capture, cpu, slices);
    }
    capture.pending.hasAllSlices = true;
    const Nanos unseen = timeBeforeSlices(capture);
    if (trace.cpus.empty()) {  // what Tracy added up from switches with no times is no fact either
        trace.systemThreads.clear();
        byTid.clear();
    }
    body.list([&] {
        const auto thread = byTid.find(body.u64());
        const std::uint64_t pid = body.u64();
        if (thread != byTid.end()) setPid(capture, trace.systemThreads[thread->second], pid);
    });
    body.list([&] {
        const auto thread = byTid.find(body.u64());
        SystemThread unlisted;
        SystemThread& known = thread == byTid.end() ? unlisted : trace.systemThreads[thread->second];
        known.runningTime = body.time();
        known.runs = body.u32();
        // After a lost switch, Tracy counts the time between two runs as well. A run that began before the CPUs' first
        // slices is in none of them, and is no such case.
        if (thread != byTid.end() && known.runningTime > addDurations(onCpu[thread->second], unseen))
            known.runningTime = onCpu[thread->second];
        known.migrations = body.u32();
    });
}

void finishThreadSchedules(Capture& capture) {
    Trace& trace = capture.trace;
    const RunWriter::RunningOn runningOn = [&](std::size_t cpu, Nanos time) {
        const auto slice = cpu < trace.cpus.size() ? trace.cpus[cpu].slices.at(time) : std::nullopt;
        return slice ? SystemThreadId{trace.cpus[cpu].slices.key(*slice)} : SystemThreadId::None;
    };
    for (auto& [tid, runs] : capture.pending.schedules) {
        for (std::size_t index = 0; capture.pending.hasAllSlices && index < runs.size(); ++index) {
            if (mendRun(capture, tid, runs[index], index == 0))
                capture.trace.problems.report(problem::kLostEvents, std::nullopt, kLostSwitch);
        }
        stableSortBy(runs, &RunRecord::order);
        RunWriter writer(capture.builder.blocks());
        for (const RunRecord& run : std::exchange(runs, {}))
            writer.add(capture.builder, run, capture.lastTime, runningOn);
        trace.tracks[raw(capture.threadOf(tid))].schedule = writer.finish(capture.lastTime);
    }
    findOwnSlices(trace.cpus, trace.systemThreads, capture.builder.blocks());
}

}  // namespace zs::tracy
