// Samples, GPU zones, locks, plots and allocations.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/builder/derived.h"
#include "core/formats/tracy/assembly/assembly.h"
#include "core/model/labels.h"

namespace zs::tracy {
namespace {

constexpr ProblemKind kUnresolvedGpuZone{"unresolved_gpu_zone",
                                         translatable("GPU zones whose times never arrived were left out")};

}  // namespace

void addSamples(Assembly& assembly, TrackId thread, BigVector<Sample> all, BigVector<Sample> waitStacks) {
    for (BigVector<Sample>* samples : {&waitStacks, &all}) {
        const std::size_t timeless = std::erase_if(*samples, [](const Sample& sample) { return sample.time <= 0; });
        if (samples == &all) assembly.trace.problems.report(kTimeless, std::nullopt, "stack samples", timeless);
        stableSortBy(*samples, &Sample::time);
    }
    BigVector<Sample> running;
    std::ranges::set_difference(all, waitStacks, std::back_inserter(running), {}, &Sample::time, &Sample::time);
    const auto add = [&](const BigVector<Sample>& samples, const SampleSet& set, std::int64_t weight) {
        if (samples.empty()) return;
        SampleList& list = assembly.trace.tracks[raw(thread)].listFor(assembly.builder.sampleSet(set));
        for (const Sample& sample : samples) list.samples.push({sample.time, sample.stack, weight});
    };
    add(running, SampleSet::running(), std::max<Nanos>(assembly.program.samplingPeriod, 0));
    add(waitStacks, SampleSet::waits(), 1);
}

StringId gpuTitle(Assembly& assembly, StringId context, std::uint8_t api, TrackId submitter) {
    constexpr std::array kApis{"GPU",   "OpenGL", "Vulkan", "OpenCL", "Direct3D 12", "Direct3D 11",
                               "Metal", "GPU",    "CUDA",   "ROCm",   "WebGPU"};
    std::string title(assembly.trace.strings[context]);
    if (title.empty()) title = fmt::format("{} context", kApis[api < kApis.size() ? api : 0]);
    if (submitter != TrackId::None) title += " · " + trackName(assembly.trace, submitter);
    return assembly.builder.intern(title);
}

void addGpuZone(Assembly& assembly, TrackId track, const GpuRecord& zone, std::optional<std::uint64_t> offset) {
    Problems& problems = assembly.trace.problems;
    const bool isOpen = zone.ran.end == kNever;
    if (zone.ran.start == kNever) return problems.report(kUnresolvedGpuZone, offset);
    if (isOpen) problems.report(problem::kUnfinishedZone, offset);
    else if (zone.ran.length() < 0) problems.report(problem::kEndsBeforeStart, offset);
    const TimeRange issued{zone.issued.start, std::max(zone.issued.start, assembly.orLastTime(zone.issued.end))};
    const NoteId note = assembly.builder.note({.stack = zone.stack, .thread = zone.thread, .issued = issued});
    assembly.builder.stage(track, {.kind = isOpen ? StagedEvent::Kind::Unfinished : StagedEvent::Kind::Whole,
                                   .time = zone.ran.start,
                                   .duration = isOpen ? 0 : std::max<Nanos>(zone.ran.length(), 0),
                                   .facts = {.site = zone.site, .note = note}});
}

void addLock(Assembly& assembly, LockReplay& replay, const LockRecord& record, std::vector<std::uint64_t> tids) {
    Lock& lock = assembly.trace.locks.emplace_back(replay.finish(assembly.lastTime));
    // An unnamed lock's location has its declaration in the place of a function.
    lock.name = record.name != StringId::Empty ? record.name : assembly.trace.site(record.site).name;
    lock.site = record.site;
    lock.shared = record.shared;
    assembly.lockThreads.push_back(std::move(tids));
}

Counter counterOf(const Assembly& assembly, const PlotStyle& style) {
    const auto unit = static_cast<CounterUnit>(style.format);
    return {.process = assembly.process,
            .unit = unit <= CounterUnit::Watts ? unit : CounterUnit::Number,
            .color = colorOrNone(style.rgb),
            .steps = style.steps,
            .filled = style.filled};
}

void finishResources(Assembly& assembly) {
    Trace& trace = assembly.trace;
    for (std::size_t lock = 0; lock < trace.locks.size(); ++lock) {
        const std::vector<std::uint64_t>& tids = assembly.lockThreads[lock];
        for (std::size_t user = 0; user < tids.size(); ++user)
            trace.locks[lock].users[user].thread = assembly.threadOf(tids[user]);
    }
    std::erase_if(trace.memoryPools, [](const MemoryPool& pool) { return pool.allocations.empty(); });
    std::ranges::sort(trace.memoryPools, {}, [&](const MemoryPool& pool) { return trace.strings[pool.name]; });
    addMemoryCounters(assembly.builder, assembly.process, assembly.firstTime);
}

}  // namespace zs::tracy
