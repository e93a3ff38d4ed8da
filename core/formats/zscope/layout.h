#pragma once

#include "core/formats/container/container.h"
#include "core/model/trace.h"

// What a .zscope file holds, and in what order: each `members` calls `visit` with the stored members of one type, for
// reading and for writing alike. Files in use depend on every line. New data goes in a new section.
namespace zs {

/// `T`, const or not.
template <class Self, class T>
concept Is = std::same_as<std::remove_const_t<Self>, T>;

/// A lane's blocks and where each starts, which the writer gathers from the heap that all lanes share.
template <class AnyLane>
struct BlocksOf {
    AnyLane& lane;
};

/// Values at the end of a section that its first writers did not have. `each(visit)` passes them on.
template <class Each>
struct Added {
    Each each;
};
template <class Each>
Added(Each) -> Added<Each>;

/// The bytes that a record takes in an array, where it lies as it does in memory.
template <class T>
inline constexpr std::size_t kStoredSize = std::is_scalar_v<T> ? sizeof(T) : 0;

struct StoredLayout {
    using StringEntry = StringTable::Entry;
    using ImageEntry = FrameImages::Entry;

    // Records in arrays, where they have padding. The writer zeroes all that is not listed.
    static void members(Is<Site> auto& x, auto&& visit) { visit(x.name, x.function, x.file, x.line, x.color, x.kind); }
    static void members(Is<ZoneNote> auto& x, auto&& visit) {
        visit(x.label, x.text, x.color, x.stack, x.thread, x.issued);
    }
    static void members(Is<StackFrame> auto& x, auto&& visit) {
        visit(x.function, x.file, x.image, x.line, x.caller, x.inKernel);
    }
    static void members(Is<Message> auto& x, auto&& visit) {
        visit(x.time, x.args, x.thread, x.text, x.color, x.stack, x.category, x.kind, x.severity, x.fromProfiler,
              x.tie);
    }
    static void members(Is<FlowEnd> auto& x, auto&& visit) { visit(x.id_); }
    static void members(Is<Flow> auto& x, auto&& visit) {
        visit(x.from, x.to, x.fromTime, x.toTime, x.isLink, x.label);
    }
    static void members(Is<SeriesPoint> auto& x, auto&& visit) { visit(x.time, x.value); }
    static void members(Is<ValueRange> auto& x, auto&& visit) { visit(x.min, x.max); }
    static void members(Is<Sample> auto& x, auto&& visit) { visit(x.time, x.stack, x.period); }
    static void members(Is<Run> auto& x, auto&& visit) {
        visit(x.time, x.ready, x.ranBefore, x.waker, x.host, x.endReason, x.endState, x.blockedIn, x.cpu, x.priority,
              x.waitedForIo, x.seen, x.readyByWakeup, x.wokenFromIdle, x.waitIsCut);
    }
    static void members(Is<CallChain> auto& x, auto&& visit) {
        visit(x.site, x.thread, x.parent, x.depth, x.runs, x.total, x.childTime, x.min, x.max, x.firstStart,
              x.lastStart, x.recursion, x.firstOrigin, x.originCount);
    }
    static void members(Is<SiteStatistics> auto& x, auto&& visit) {
        visit(x.site, x.count, x.sum, x.self, x.running, x.mean, x.median, x.min, x.max, x.p99, x.deviation);
    }
    static void members(Is<ImageEntry> auto& x, auto&& visit) {
        visit(x.shape.width, x.shape.height, x.shape.upsideDown, x.packedBytes, x.offset);
    }

    // Values in a section's contents.
    static void members(Is<Color> auto& x, auto&& visit) { visit(x.bits_); }
    static void members(Is<TimeRange> auto& x, auto&& visit) { visit(x.start, x.end); }
    static void members(Is<Ident> auto& x, auto&& visit) { visit(x.number, x.text, x.isText); }
    static void members(Is<NestedTime> auto& x, auto&& visit) { visit(x.time, x.running); }
    static void members(Is<Life> auto& x, auto&& visit) { visit(x.start, x.end); }
    static void members(Is<Bookmark> auto& x, auto&& visit) { visit(x.time, x.name, x.note); }
    static void members(Is<Problem> auto& x, auto&& visit) { visit(x.kind, x.message, x.count, x.offsets); }
    static void members(Is<Problems> auto& x, auto&& visit) { visit(x.entries_); }
    static void members(Is<CaptureInfo::Property> auto& x, auto&& visit) { visit(x.name, x.value); }
    static void members(Is<Crash> auto& x, auto&& visit) { visit(x.time, x.thread, x.reason, x.stack); }
    static void members(Is<Symbol> auto& x, auto&& visit) { visit(x.file, x.line); }
    static void members(Is<CaptureInfo> auto& x, auto&& visit) {
        visit(x.properties, x.crash, x.clockBase, x.samplingPeriod, x.wholeSystem, x.symbols, x.sourceFiles, x.excerpt);
    }
    static void members(Is<Process> auto& x, auto&& visit) {
        visit(x.pid, x.name, x.labels, x.sortIndex, x.isReal, x.commandLine, x.parent, x.uid, x.life);
    }
    static void members(Is<Schedule> auto& x, auto&& visit) { visit(x.runs, x.running, x.ready); }
    static void members(Is<Track> auto& x, auto&& visit) {
        visit(x.kind, x.process, x.tid, x.name, x.sortIndex, x.firstLane, x.laneCount, x.zoneCount, x.parent,
              x.messages, x.life, x.chainCount, x.isFiber, x.isMain, x.twin, x.schedule, x.samples, x.waitStacks);
    }
    template <Is<Lane> AnyLane>
    static void members(AnyLane& x, auto&& visit) {
        BlocksOf<AnyLane> blocks{x};
        visit(x.track_, x.depth_, x.size_, x.hasNotes_, blocks, x.levels_);
    }
    static void members(BlocksOf<Lane>& x, auto&& visit) {
        visit(x.lane.mapped_, x.lane.offsets_);
        x.lane.packedBytes_ = x.lane.mapped_.size;
    }
    static void members(Is<Strip> auto& x, auto&& visit) { visit(x.lane_); }
    static void members(Is<Counter> auto& x, auto&& visit) {
        visit(x.process, x.name, x.unit, x.color, x.steps, x.filled, x.parent, x.cpu, x.points.points_,
              x.points.levels_);
    }
    static void members(Is<FrameSet> auto& x, auto&& visit) {
        visit(x.name, x.frames, x.continuous, x.firstWhole, x.endOfWhole, x.openingTitles, x.numberOfFirst);
    }
    static void members(Is<Cpu> auto& x, auto&& visit) { visit(x.slices, x.ownSlices); }
    static void members(Is<SystemThread> auto& x, auto&& visit) {
        visit(x.tid, x.pid, x.name, x.processName, x.track, x.own, x.runningTime, x.runs, x.migrations, x.slices);
    }
    static void members(Is<LockUser> auto& x, auto&& visit) { visit(x.thread, x.states, x.contention); }
    static void members(Is<Lock> auto& x, auto&& visit) {
        visit(x.name, x.site, x.shared, x.contended, x.eventCount, x.users, x.acquisitions);
    }
    static void members(Is<MemoryPool> auto& x, auto&& visit) { visit(x.name, x.allocations); }

    // For checks.cpp.
    static void insides(const Trace& x, auto&& visit) {
        visit(x.strings.bytes_, x.strings.entries_, x.stacks.frames_, x.names.totals_, x.names.runs_, x.flows.byOrigin_,
              x.flows.byTarget_, x.frameImages.bytes_, x.frameImages.entries_);
    }
    static void insides(const Series& x, auto&& visit) { visit(x.points_, x.levels_); }
    static const std::vector<Column<ZoneSummary>>& levelsOf(const Lane& x) { return x.levels_; }
    static Lane& laneOf(Strip& x) { return x.lane_; }

    /// Calls `visit(tag, values...)` for each section. A writer has the last two apart from the trace.
    static void sections(Is<Trace> auto& x, auto& statistics, auto& marks, auto&& visit) {
        visit("INFO", x.recordedAs, x.bounds, x.zoneCount, x.gpuZoneCount, x.hasCpuTimes, x.hasSchedules, x.info,
              x.problems);
        visit("TEXT", x.strings.bytes_, x.strings.entries_);
        visit("SITE", x.sites, x.notes, x.stacks.frames_);
        visit("ARGS", x.args.keys_, x.args.bytes_);
        visit("TRAK", x.processes, x.tracks);
        visit("ZONE", x.lanes);
        visit("NAME", x.names.totals_, x.names.firstRun_, x.names.runs_);
        visit("MSGS", x.messages);
        const Added unitNames{[&](auto& more) {
            for (auto& counter : x.counters) more(counter.unitName);
        }};
        visit("CNTR", x.counters, unitNames);
        visit("FLOW", x.flows.byOrigin_, x.flows.byTarget_);
        visit("FRAM", x.frameSets, x.frameImages.bytes_, x.frameImages.entries_);
        visit("CPUS", x.cpus, x.systemThreads);
        visit("LOCK", x.locks);
        visit("HEAP", x.memoryPools);
        visit("CALL", x.callChains.chains, x.callChains.origins);
        const Added nested{[&](auto& more) { more(statistics.nested); }};
        visit("STAT", statistics.sites, statistics.durations, nested);
        visit("MARK", marks);
    }
};

// clang-format off
template <> inline constexpr std::size_t kStoredSize<StoredLayout::StringEntry> = 16;
template <> inline constexpr std::size_t kStoredSize<StoredLayout::ImageEntry> = 24;
template <> inline constexpr std::size_t kStoredSize<Site> = 24;
template <> inline constexpr std::size_t kStoredSize<ZoneNote> = 40;
template <> inline constexpr std::size_t kStoredSize<StackFrame> = 24;
template <> inline constexpr std::size_t kStoredSize<ZoneSummary> = 48;
template <> inline constexpr std::size_t kStoredSize<ZoneId> = 8;
template <> inline constexpr std::size_t kStoredSize<SiteTotals> = 32;
template <> inline constexpr std::size_t kStoredSize<BlockRun> = 12;
template <> inline constexpr std::size_t kStoredSize<Message> = 40;
template <> inline constexpr std::size_t kStoredSize<Flow> = 40;
template <> inline constexpr std::size_t kStoredSize<SeriesPoint> = 16;
template <> inline constexpr std::size_t kStoredSize<ValueRange> = 16;
template <> inline constexpr std::size_t kStoredSize<ValueCount> = 16;
template <> inline constexpr std::size_t kStoredSize<Sample> = 16;
template <> inline constexpr std::size_t kStoredSize<Run> = 64;
template <> inline constexpr std::size_t kStoredSize<Lock::Acquisition> = 24;
template <> inline constexpr std::size_t kStoredSize<Allocation> = 48;
template <> inline constexpr std::size_t kStoredSize<CallChain> = 128;
template <> inline constexpr std::size_t kStoredSize<SiteStatistics> = 104;
// clang-format on

namespace zscope {
inline Tag tagOf(std::string_view name) { return {name[0], name[1], name[2], name[3]}; }
}  // namespace zscope

}  // namespace zs
