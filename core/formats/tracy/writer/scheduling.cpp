// What ran on each CPU.
#include "core/formats/tracy/writer/sections.h"

namespace zs::tracy::writer {
namespace {

std::span<const SystemThread> systemThreadsOf(const Trace& trace) {
    return std::span(trace.systemThreads).first(canWriteScheduling(trace) ? trace.systemThreads.size() : 0);
}

std::uint64_t tidOf(const Catalog& catalog, const SystemThread& thread) {
    return thread.track != TrackId::None ? catalog.tidOf(thread.track) : static_cast<std::uint64_t>(thread.tid);
}

void writeRuns(Catalog& catalog, Output& out, const Track& track) {
    // Tracy's codes: it has no reason on Linux, and numbers the states from 101 on.
    constexpr std::uint8_t kFiber = 99;
    constexpr std::uint8_t kNoReason = 100;
    constexpr std::string_view kStates = "DIRSTtWXZP";
    const Schedule& schedule = track.schedule;
    const std::size_t count = schedule.size() - (schedule.details.back().seen == Run::Seen::OnlyWake ? 1 : 0);
    out.u64(count);
    Nanos reference = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const Run run = schedule[index];
        const std::string_view letters = catalog.trace.strings[run.endState];
        const std::size_t state = letters.empty() ? std::string_view::npos : kStates.find(letters[0]);
        out.delta(reference, run.ready());
        out.delta(reference, run.time.start);
        out.delta(reference,
                  run.seen == Run::Seen::NoEnd && index + 1 == count ? std::nullopt : std::optional(run.time.end));
        out.u8(run.cpu);
        out.u8(track.isFiber ? kFiber : kNoReason);
        out.u8(state == std::string_view::npos ? UINT8_MAX : 101 + state);
        out.u64(catalog.tidOf(run.host));
    }
}

}  // namespace

void writeThreadTables(Catalog& catalog, Output& out) {
    const std::span<const SystemThread> all = systemThreadsOf(catalog.trace);
    out.u64(all.size());
    for (const SystemThread& thread : all) {
        out.u64(tidOf(catalog, thread));
        for (const StringId name : {thread.processName, thread.name})
            out.u64(name == StringId::Empty ? catalog.string("???") : catalog.string(name));
    }
    // Each table starts with a place for no thread.
    out.u64(catalog.threads.size() + 1);
    out.u64(0);
    for (const Catalog::Thread& thread : catalog.threads) out.u64(thread.tid);
    out.u64(all.size() + 1);
    out.u64(0);
    for (const SystemThread& thread : all) out.u64(tidOf(catalog, thread));
}

void writeScheduling(Catalog& catalog, Output& out) {
    constexpr std::size_t kCpuLists = 256;
    const Trace& trace = catalog.trace;
    const bool fits = canWriteScheduling(trace);
    const auto hasRuns = [&](const Catalog::Thread& thread) {
        const Schedule& schedule = trace.track(thread.track).schedule;
        return fits && thread.isFirst && !schedule.empty() && schedule.details[0].seen != Run::Seen::OnlyWake;
    };
    out.u64(static_cast<std::uint64_t>(std::ranges::count_if(catalog.threads, hasRuns)));
    for (const Catalog::Thread& thread : catalog.threads) {
        if (!hasRuns(thread)) continue;
        out.u64(thread.tid);
        writeRuns(catalog, out, trace.track(thread.track));
    }
    out.u64(fits ? trace.cpuSliceCount() : 0);
    for (std::size_t cpu = 0; cpu < kCpuLists; ++cpu) {
        const ZoneIndex count = fits && cpu < trace.cpus.size() ? trace.cpus[cpu].slices.size() : 0;
        out.u64(count);
        Nanos reference = 0;
        for (ZoneIndex index = 0; index < count; ++index) {
            const Strip& slices = trace.cpus[cpu].slices;
            out.delta(reference, slices.range(index).start);
            out.delta(reference, slices.range(index).end);
            out.u16(slices.key(index) + 1);
        }
    }
    const std::span<const SystemThread> all = systemThreadsOf(trace);
    out.u64(static_cast<std::uint64_t>(
        std::ranges::count_if(all, [](const SystemThread& thread) { return thread.pid.has_value(); })));
    for (const SystemThread& thread : all) {
        if (!thread.pid) continue;
        out.u64(tidOf(catalog, thread));
        out.put(*thread.pid);
    }
    out.u64(all.size());
    for (const SystemThread& thread : all) {
        out.u64(tidOf(catalog, thread));
        out.put(thread.runningTime);
        out.u32(thread.runs);
        out.u32(thread.migrations);
    }
}

}  // namespace zs::tracy::writer
