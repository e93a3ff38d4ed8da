// GPU zones, locks, plots and allocations.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/formats/tracy/assembly/assembly.h"
#include "core/model/labels.h"

namespace zs::tracy {
namespace {

constexpr ProblemKind kUnresolvedGpuZone{"unresolved_gpu_zone",
                                         translatable("GPU zones whose times never arrived were left out")};

}  // namespace

StringId gpuTitle(Assembly& assembly, StringId context, std::uint8_t api, TrackId submitter) {
    constexpr std::array kApis{"GPU",   "OpenGL", "Vulkan", "OpenCL", "Direct3D 12", "Direct3D 11",
                               "Metal", "GPU",    "CUDA",   "ROCm",   "WebGPU"};
    std::string title(assembly.trace.strings[context]);
    if (title.empty()) title = fmt::format("{} context", kApis[api < kApis.size() ? api : 0]);
    if (submitter != TrackId::None) title += " · " + trackName(assembly.trace, submitter);
    return assembly.builder.intern(title);
}

std::optional<Zone> gpuZoneOf(Trace& trace, const GpuRecord& zone, Nanos lastTime,
                              std::optional<std::uint64_t> offset) {
    const bool isOpen = zone.ran.end == kNever;
    if (zone.ran.start == kNever) {
        trace.problems.report(kUnresolvedGpuZone, offset);
        return std::nullopt;
    }
    if (isOpen) trace.problems.report(problem::kUnfinishedZone, offset);
    else if (zone.ran.length() < 0) trace.problems.report(problem::kEndsBeforeStart, offset);
    const TimeRange issued{zone.issued.start,
                           std::max(zone.issued.start, zone.issued.end == kNever ? lastTime : zone.issued.end)};
    // Its times make the note unlike any other, so none is looked for.
    const auto note =
        static_cast<NoteId>(trace.notes.push({.stack = zone.stack, .thread = zone.thread, .issued = issued}));
    return Zone{.start = zone.ran.start,
                .duration = std::max<Nanos>((isOpen ? lastTime : zone.ran.end) - zone.ran.start, 0),
                .facts = {.site = zone.site, .note = note},
                .unfinished = isOpen};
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
        for (std::size_t user = 0; user < trace.locks[lock].users.size(); ++user)
            trace.locks[lock].users[user].thread = assembly.threadOf(tids[user]);
    }
    std::erase_if(trace.memoryPools, [](const MemoryPool& pool) { return pool.allocations.empty(); });
    std::ranges::sort(trace.memoryPools, {}, [&](const MemoryPool& pool) { return trace.strings[pool.name]; });
}

}  // namespace zs::tracy
