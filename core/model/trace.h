#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/problems.h"
#include "core/model/args.h"
#include "core/model/bookmark.h"
#include "core/model/call_chains.h"
#include "core/model/call_stacks.h"
#include "core/model/capture_info.h"
#include "core/model/flows.h"
#include "core/model/frame_images.h"
#include "core/model/frames.h"
#include "core/model/lane.h"
#include "core/model/name_index.h"
#include "core/model/resources.h"
#include "core/model/scheduling.h"
#include "core/model/series.h"
#include "core/model/site_statistics.h"
#include "core/model/string_table.h"
#include "core/model/tie.h"

namespace zs {

/// A pid or tid as the file wrote it: an integer, or else text.
struct Ident {
    std::int64_t number = 0;
    StringId text{};
    bool isText = false;
    auto operator<=>(const Ident&) const = default;
};

/// The ends of a thread's or a process's life, where the trace saw them.
struct Life {
    std::optional<Nanos> start;
    std::optional<Nanos> end;
};

struct Process {
    Ident pid;
    StringId name{};
    StringId labels{};
    std::int64_t sortIndex = 0;
    bool isReal = true;  ///< Otherwise it only holds what belongs to no process, or to an unknown one.
    StringId commandLine{};
    std::optional<ProcessId> parent;
    std::optional<std::int64_t> uid;
    Life life;
};

enum class TrackKind : std::uint8_t {
    Thread,
    Async,  ///< The async zones of one name, with those that nest in them.
    Gpu,
    Sections,  ///< Named parts of the whole program's run.
    Sampled,  ///< A thread's stack samples, as nested zones.
    Custom,  ///< A track that the program declared. Its zones nest.
    ExpectedFrames,  ///< When a compositor planned a process's frames.
    ActualFrames,
};

/// A track's lanes are consecutive, in the order they are drawn.
struct Track {
    TrackKind kind = TrackKind::Thread;
    ProcessId process{};
    Ident tid;
    StringId name{};
    std::int64_t sortIndex = 0;
    std::uint32_t firstLane = 0;
    std::uint32_t laneCount = 0;
    std::uint64_t zoneCount = 0;
    TrackId parent = TrackId::None;  ///< The thread or Custom track that a Custom track is under.
    Column<MessageIndex> messages;

    // Of a thread.
    Life life;
    std::uint64_t chainCount = 0;
    bool isFiber = false;
    bool isMain = false;  ///< Where the file says so.
    TrackId twin = TrackId::None;  ///< Its Sampled track; and on that track, the thread.
    Schedule schedule;
    Column<Sample> samples;  ///< In time order.
    Column<Sample> waitStacks;  ///< Taken as it left the CPU, so they say nothing of where it ran.

    /// Whether its zones are the program's own, which `zones` and `stats` count.
    [[nodiscard]] bool hasCpuZones() const {
        return kind != TrackKind::Gpu && kind != TrackKind::Sections && kind != TrackKind::Sampled;
    }
    [[nodiscard]] bool isFrameTimeline() const {
        return kind == TrackKind::ExpectedFrames || kind == TrackKind::ActualFrames;
    }
};

enum class CounterUnit : std::uint8_t {
    Number,
    Bytes,
    Percent,
    Watts,
    Nanoseconds,
    Kilohertz,
    IdleState,  ///< How deeply a core sleeps; -1 while it is awake.
};

struct Counter {
    ProcessId process{};
    StringId name{};
    CounterUnit unit = CounterUnit::Number;
    Color color;
    bool steps = true;  ///< A value holds until the next; otherwise points are joined by lines.
    bool filled = true;
    TrackId parent = TrackId::None;
    std::optional<std::uint16_t> cpu;  ///< The core that it measures.
    Series points;
    std::string unitName;  ///< As the file gives it, for a Number.
};

enum class Severity : std::uint8_t { Trace, Debug, Info, Warning, Error, Fatal };

enum class MessageKind : std::uint8_t {
    Text,
    Instant,  ///< An event of no length; the text is its name.
    AndroidLog,  ///< The category is its tag, and the text starts with that and ": ".
};

struct Message {
    Nanos time = 0;
    ArgsId args{};
    TrackId thread{};  ///< An instant event may be on another kind of track.
    StringId text{};
    Color color;
    StackId stack{};
    StringId category{};
    MessageKind kind = MessageKind::Text;
    Severity severity = Severity::Info;
    bool fromProfiler = false;  ///< The recorder wrote it, not the program.
    Tie tie;
};

/// Consecutive zones of one lane.
struct ZoneRun {
    LaneId lane{};
    ZoneIndex first = 0;
    ZoneIndex last = 0;  ///< Exclusive.
};

/// A loaded trace, in no format's terms. It does not change once built, so any thread may read it.
struct Trace {
    std::shared_ptr<const MappedFile> file;  ///< Where the tables are, if not on the heap.
    std::string format;
    std::string recordedAs;  ///< The format before it was saved as .zscope; otherwise the same.
    TimeRange bounds;
    std::uint64_t zoneCount = 0;
    std::uint64_t gpuZoneCount = 0;
    bool hasCpuTimes = false;  ///< Some zones state their running time.
    bool hasSchedules = false;
    bool isGrowing = false;  ///< It is a snapshot of a live capture, so an unfinished zone may yet end.

    StringTable strings;
    ArgTable args;
    CallStacks stacks;
    Column<Site> sites;
    Column<ZoneNote> notes;
    std::vector<Process> processes;
    std::vector<Track> tracks;
    std::unique_ptr<ByteHeap> zoneBytes = std::make_unique<ByteHeap>();
    std::vector<Lane> lanes;
    NameIndex names;
    std::vector<Counter> counters;
    Column<Message> messages;  ///< In time order.
    FlowTable flows;
    std::vector<FrameSet> frameSets;
    FrameImages frameImages;
    std::vector<Cpu> cpus;
    std::vector<SystemThread> systemThreads;
    std::vector<Lock> locks;
    std::vector<MemoryPool> memoryPools;
    CallChains callChains;
    CaptureInfo info;
    Problems problems;
    StoredStatistics statistics;
    std::vector<Bookmark> marks;  ///< Those that its file has.

    [[nodiscard]] const Site& site(SiteId id) const { return sites[raw(id)]; }
    [[nodiscard]] const ZoneNote& note(NoteId id) const { return notes[raw(id)]; }
    [[nodiscard]] const Process& process(ProcessId id) const { return processes[raw(id)]; }
    [[nodiscard]] const Track& track(TrackId id) const { return tracks[raw(id)]; }
    [[nodiscard]] const Lane& lane(LaneId id) const { return lanes[raw(id)]; }
    [[nodiscard]] Zone zone(ZoneId id) const { return lane(id.lane).zone(id.index); }
    [[nodiscard]] std::string_view name(SiteId id) const { return strings[site(id).name]; }

    [[nodiscard]] std::optional<ZoneId> parentOf(ZoneId id) const;
    [[nodiscard]] ZoneRun childrenOf(ZoneId id) const;
    /// The children of neighbours, which are neighbours too. `parents` must not be empty.
    [[nodiscard]] ZoneRun childrenOf(ZoneRun parents) const;
    /// The zone of a track that holds `time` and started last; with `tie`, of those that were open just then.
    [[nodiscard]] std::optional<ZoneId> innermostAt(TrackId id, Nanos time, Tie tie = {}) const;
    /// The zone itself, or the one that an instant is in. Async zones hold no instants.
    [[nodiscard]] std::optional<ZoneId> zoneAround(FlowEnd end) const;
    [[nodiscard]] TrackId trackOf(FlowEnd end) const {
        return end.isInstant() ? messages[end.instant()].thread : lane(end.zone().lane).track();
    }
    [[nodiscard]] std::string_view nameOf(FlowEnd end) const {
        return end.isInstant() ? strings[messages[end.instant()].text] : name(zone(end.zone()).facts.site);
    }
    [[nodiscard]] Nanos startOf(FlowEnd end) const {
        return end.isInstant() ? messages[end.instant()].time : zone(end.zone()).start;
    }
    /// The thread that a zone ran on, or that began it.
    [[nodiscard]] TrackId threadOf(LaneId lane, NoteId note) const;
    /// The part of a finished zone that its thread spent on a CPU, if the file can tell.
    [[nodiscard]] std::optional<Nanos> runningTime(LaneId laneId, const ZoneBlock& zones, ZoneIndex i) const;
    [[nodiscard]] std::optional<Nanos> runningTime(ZoneId id) const {
        return runningTime(id.lane, lane(id.lane).block(id.index / kBlockZones), id.index % kBlockZones);
    }
    /// Whether it has call chains in the place of zones.
    [[nodiscard]] bool hasOnlyTotals() const { return !callChains.chains.empty(); }
    [[nodiscard]] bool hasLaunches() const { return flows.size() > 0 || gpuZoneCount > 0; }
    [[nodiscard]] bool hasRunningTime() const { return hasCpuTimes || hasSchedules; }

    /// Whether its zones only repeat time that other zones have, as clang's totals and PyTorch's annotations of a GPU
    /// stream do. They are not work.
    [[nodiscard]] bool isSummary(TrackId id) const;
    /// Whether the site stands for zones that were left out when a part was cut.
    [[nodiscard]] bool isOutsidePart(SiteId id) const { return name(id) == kOutsidePart; }
    /// The time of which all is known: the bounds, or the range that a part was cut to.
    [[nodiscard]] TimeRange known() const { return info.excerpt.value_or(bounds); }
    /// How long a sample stands for.
    [[nodiscard]] Nanos periodOf(const Sample& sample) const {
        return sample.period != 0 ? sample.period : std::max<Nanos>(info.samplingPeriod, 1);
    }
    /// The thread that `id` is, or is under; or None.
    [[nodiscard]] TrackId owningThread(TrackId id) const;

    [[nodiscard]] std::size_t processCount() const;
    [[nodiscard]] std::size_t threadCount() const;
    [[nodiscard]] std::uint64_t counterPointCount() const;
    [[nodiscard]] std::uint64_t frameCount() const;
    [[nodiscard]] std::uint64_t cpuSliceCount() const;
    /// Wait stacks included.
    [[nodiscard]] std::uint64_t sampleCount() const;
    [[nodiscard]] std::uint64_t allocationCount() const;
    /// Whether there is nothing to draw.
    [[nodiscard]] bool empty() const {
        return lanes.empty() && messages.empty() && counters.empty() && frameSets.empty() && cpus.empty() &&
               sampleCount() == 0 && !hasOnlyTotals();
    }
};

}  // namespace zs
