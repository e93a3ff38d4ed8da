#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/model/args.h"
#include "core/model/call_stacks.h"
#include "core/model/capture_info.h"
#include "core/model/flows.h"
#include "core/model/frames.h"
#include "core/model/lane.h"
#include "core/model/name_index.h"
#include "core/model/problems.h"
#include "core/model/resources.h"
#include "core/model/scheduling.h"
#include "core/model/series.h"
#include "core/model/string_table.h"

namespace zs {

/// A pid or tid as the file wrote it: an integer, or else text.
struct Ident {
    std::int64_t number = 0;
    StringId text{};
    bool isText = false;
    auto operator<=>(const Ident&) const = default;
};

struct Process {
    Ident pid;
    StringId name{};
    StringId labels{};
    std::int64_t sortIndex = 0;
};

enum class TrackKind : std::uint8_t {
    Thread,
    Async,  ///< The async zones of one name.
    Gpu,
    Sections,  ///< Named parts of the whole program's run.
    Sampled,  ///< A thread's stack samples, as nested zones.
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

    // Of a thread.
    bool isFiber = false;
    TrackId twin = TrackId::None;  ///< Its Sampled track; and on that track, the thread.
    Column<MessageIndex> messages;
    Schedule schedule;
    Column<Sample> samples;  ///< In time order.
    Column<Sample> waitStacks;  ///< Taken as it left the CPU, so they say nothing of where it ran.

    /// Whether its zones are the program's own, which `zones` and `stats` count.
    [[nodiscard]] bool hasCpuZones() const { return kind == TrackKind::Thread || kind == TrackKind::Async; }
};

enum class CounterUnit : std::uint8_t { Number, Bytes, Percent, Watts };

struct Counter {
    ProcessId process{};
    StringId name{};
    CounterUnit unit = CounterUnit::Number;
    Color color;
    bool steps = true;  ///< A value holds until the next; otherwise points are joined by lines.
    bool filled = true;
    Series points;
};

enum class Severity : std::uint8_t { Trace, Debug, Info, Warning, Error, Fatal };

struct Message {
    Nanos time = 0;
    ArgsId args{};
    TrackId thread{};
    StringId text{};
    Color color;
    StackId stack{};
    Severity severity = Severity::Info;
    bool fromProfiler = false;  ///< The recorder wrote it, not the program.
};

/// Consecutive zones of one lane.
struct ZoneRun {
    LaneId lane{};
    ZoneIndex first = 0;
    ZoneIndex last = 0;  ///< Exclusive.
};

/// A loaded trace, in no format's terms. It does not change once built, so any thread may read it.
struct Trace {
    std::string format;
    TimeRange bounds;
    std::uint64_t zoneCount = 0;
    std::uint64_t gpuZoneCount = 0;
    bool hasCpuTimes = false;  ///< Some zones state their running time.
    bool hasSchedules = false;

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
    CaptureInfo info;
    Problems problems;

    [[nodiscard]] const Site& site(SiteId id) const { return sites[raw(id)]; }
    [[nodiscard]] const ZoneNote& note(NoteId id) const { return notes[raw(id)]; }
    [[nodiscard]] const Process& process(ProcessId id) const { return processes[raw(id)]; }
    [[nodiscard]] const Track& track(TrackId id) const { return tracks[raw(id)]; }
    [[nodiscard]] const Lane& lane(LaneId id) const { return lanes[raw(id)]; }
    [[nodiscard]] Zone zone(ZoneId id) const { return lane(id.lane).zone(id.index); }
    [[nodiscard]] std::string_view name(SiteId id) const { return strings[site(id).name]; }

    [[nodiscard]] std::optional<ZoneId> parentOf(ZoneId id) const;
    [[nodiscard]] ZoneRun childrenOf(ZoneId id) const;
    /// The zone of a track that holds `time` and started last.
    [[nodiscard]] std::optional<ZoneId> innermostAt(TrackId id, Nanos time) const;
    /// The thread that a zone ran on, or that began it.
    [[nodiscard]] TrackId threadOf(LaneId lane, NoteId note) const;
    /// The part of a finished zone that its thread spent on a CPU, if the file can tell.
    [[nodiscard]] std::optional<Nanos> runningTime(LaneId laneId, const ZoneBlock& zones, ZoneIndex i) const;
    [[nodiscard]] std::optional<Nanos> runningTime(ZoneId id) const {
        return runningTime(id.lane, lane(id.lane).block(id.index / kBlockZones), id.index % kBlockZones);
    }
    [[nodiscard]] bool hasRunningTime() const { return hasCpuTimes || hasSchedules; }

    [[nodiscard]] std::size_t threadCount() const;
    [[nodiscard]] std::uint64_t counterPointCount() const;
    [[nodiscard]] std::uint64_t frameCount() const;
    [[nodiscard]] std::uint64_t cpuSliceCount() const;
    /// Wait stacks included.
    [[nodiscard]] std::uint64_t sampleCount() const;
    [[nodiscard]] std::uint64_t allocationCount() const;
    /// Whether there is nothing to draw.
    [[nodiscard]] bool empty() const {
        return lanes.empty() && messages.empty() && counters.empty() && frameSets.empty() && cpus.empty();
    }
};

}  // namespace zs
