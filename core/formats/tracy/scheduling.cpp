// The parts that say what ran on each CPU, and why each thread left it.
#include "core/build/strips.h"
#include "core/formats/tracy/sections.h"

namespace zs::tracy {
namespace {

void readRuns(Capture& capture) {
    Body& body = capture.body;
    const TrackId thread = capture.threadOf(body.u64());
    Column<RunRecord> runs;
    Nanos reference = 0;
    body.list([&] {
        RunRecord run{.ready = body.delta(reference),
                      .start = body.delta(reference),
                      .end = body.delta(reference),
                      .cpu = body.u8(),
                      .reason = body.read<std::int8_t>(),
                      .state = body.read<std::int8_t>(),
                      .host = capture.knownThread(body.u64())};
        if (capture.layout.wakeCpu) run.wakeCpu = body.u8();
        if (run.reason == RunRecord::kFiber && capture.layout.fiberStartsAtWake) run.start = run.ready;
        runs.push(run);
    });
    addSchedule(capture, thread, runs);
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
    for (const std::uint64_t tid : capture.systemTids) byTid[tid] = raw(addSystemThread(capture, tid));

    body.u64();
    for (std::size_t cpu = 0; cpu < kCpuLists; ++cpu) {
        StripWriter slices(capture.builder.blocks());
        Nanos reference = 0;
        body.list([&] {
            const Nanos start = body.delta(reference);
            const Nanos end = body.delta(reference);
            const std::uint16_t thread = body.u16();
            Body::entry(trace.systemThreads, thread, "a thread does not exist");
            addCpuSlice(slices, {start, end}, thread);
        });
        addCpu(capture, cpu, slices);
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
        known.migrations = body.u32();
    });
}

}  // namespace zs::tracy
