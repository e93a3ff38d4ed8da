#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/problems.h"
#include "core/model/args.h"
#include "core/model/bookmark.h"
#include "core/model/call_stacks.h"
#include "core/model/capture_info.h"
#include "core/model/flows.h"
#include "core/model/frame_images.h"
#include "core/model/frames.h"
#include "core/model/lane.h"
#include "core/model/message.h"
#include "core/model/name_index.h"
#include "core/model/resources.h"
#include "core/model/site_statistics.h"
#include "core/model/string_table.h"
#include "core/model/tables/crashes.h"
#include "core/model/tracks.h"

namespace zs {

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
    std::uint32_t generation = 0;  ///< How often a live capture has let go of its past. Every id is new then.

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
    Table<Message> messages;  ///< In time order.
    FlowTable flows;
    std::vector<FrameSet> frameSets;
    FrameImages frameImages;
    std::vector<Cpu> cpus;
    std::vector<SystemThread> systemThreads;
    std::vector<Lock> locks;
    std::vector<MemoryPool> memoryPools;
    std::vector<SampleSet> sampleSets;
    TableSet tables;
    CaptureInfo info;
    Problems problems;
    StoredStatistics statistics;
    std::vector<Bookmark> marks;  ///< Those that its file has.

    static void describe(auto&& column) {
        column("recorded_as", &Trace::recordedAs);
        column("bounds", &Trace::bounds);
        column("zone_count", &Trace::zoneCount);
        column("gpu_zone_count", &Trace::gpuZoneCount);
        column("has_cpu_times", &Trace::hasCpuTimes);
        column("has_schedules", &Trace::hasSchedules);
        column("info", &Trace::info);
        column("problem", &Trace::problems);
        column("string", &Trace::strings);
        column("args", &Trace::args);
        column("stack", &Trace::stacks);
        column("site", &Trace::sites);
        column("note", &Trace::notes);
        column("process", &Trace::processes);
        column("track", &Trace::tracks);
        column("lane", &Trace::lanes);
        column("name_index", &Trace::names);
        column("counter", &Trace::counters);
        column("message", &Trace::messages);
        column("flow", &Trace::flows);
        column("frame_set", &Trace::frameSets);
        column("frame_image", &Trace::frameImages);
        column("cpu", &Trace::cpus);
        column("system_thread", &Trace::systemThreads);
        column("lock", &Trace::locks);
        column("memory_pool", &Trace::memoryPools);
        column("sample_set", &Trace::sampleSets);
        column("statistics", &Trace::statistics);
        column("mark", &Trace::marks);
        column("", &Trace::tables);  // each under its own name
    }

    [[nodiscard]] const Site& site(SiteId id) const { return sites[raw(id)]; }
    [[nodiscard]] const ZoneNote& note(NoteId id) const { return notes[raw(id)]; }
    [[nodiscard]] const Process& process(ProcessId id) const { return processes[raw(id)]; }
    [[nodiscard]] const Track& track(TrackId id) const { return tracks[raw(id)]; }
    [[nodiscard]] const Lane& lane(LaneId id) const { return lanes[raw(id)]; }
    [[nodiscard]] Zone zone(ZoneId id) const { return lane(id.lane).zone(id.index); }
    [[nodiscard]] std::string_view name(SiteId id) const { return strings[site(id).name]; }

    [[nodiscard]] std::optional<ZoneId> parentOf(ZoneId id) const;
    /// Is given a lane, its first zone that starts at `from` or later, and the time of the zone before that if it lasts
    /// until `time`.
    using LaneVisitor = std::function<void(LaneId, ZoneIndex, std::optional<TimeRange>)>;
    /// Visits a track's lanes, but for those whose parents have no zone that touches `time`. `from` is that, or 1 more.
    void forEachLaneAt(TrackId id, Nanos from, Nanos time, const LaneVisitor& visit) const;
    [[nodiscard]] ZoneRun childrenOf(ZoneId id) const;
    /// The children of neighbours, which are neighbours too. `parents` must not be empty.
    [[nodiscard]] ZoneRun childrenOf(ZoneRun parents) const;
    /// The zone of a track that holds `time` and started last; with `tie`, of those that were open just then.
    [[nodiscard]] std::optional<ZoneId> innermostAt(TrackId id, Nanos time, Tie tie = {}) const;
    /// The last start or end of one of a track's zones that is before `time`; -kTimeLimit if there is none.
    [[nodiscard]] Nanos lastEdgeBefore(TrackId id, Nanos time) const;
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
    /// Otherwise it is only totals, and no range can apply to it.
    [[nodiscard]] bool hasTimes() const;
    /// Otherwise throws an Error that starts with `what`, and says why.
    void requireTimes(std::string_view what) const;
    /// Whether samples tell what its threads did, and no zones do.
    [[nodiscard]] bool isProfile() const;
    [[nodiscard]] bool hasLaunches() const { return flows.size() > 0 || gpuZoneCount > 0; }
    [[nodiscard]] bool hasRunningTime() const { return hasCpuTimes || hasSchedules; }

    /// Whether its zones only repeat time that other zones have, as clang's totals and PyTorch's annotations of a GPU
    /// stream do. They are not work.
    [[nodiscard]] bool isSummary(TrackId id) const;
    /// Whether the site stands for zones that were left out when a part was cut.
    [[nodiscard]] bool isOutsidePart(SiteId id) const { return name(id) == kOutsidePart; }
    /// The time of which all is known: the bounds, or the range that a part was cut to.
    [[nodiscard]] TimeRange known() const { return info.excerpt.value_or(bounds); }
    [[nodiscard]] const SampleSet& sampleSet(SampleSetId id) const { return sampleSets[raw(id)]; }
    /// The set that counts calls, which stands in for zones.
    [[nodiscard]] std::optional<SampleSetId> callTotals() const;
    /// The first set that says where threads ran.
    [[nodiscard]] std::optional<SampleSetId> mainSamples() const;
    /// A thread's samples on the timeline; or with `waits`, those taken as it left the CPU. Null if it has none.
    [[nodiscard]] const SampleList* timedSamples(const Track& thread, bool waits = false) const;
    /// The first, if it is several programs' traces.
    [[nodiscard]] std::optional<Crash> crash() const {
        return tables[kCrashes].empty() ? std::nullopt : std::optional(tables[kCrashes][0]);
    }
    /// The thread that `id` is, or is under; or None.
    [[nodiscard]] TrackId owningThread(TrackId id) const;

    [[nodiscard]] std::size_t processCount() const;
    [[nodiscard]] std::size_t threadCount() const;
    [[nodiscard]] std::uint64_t counterPointCount() const;
    [[nodiscard]] std::uint64_t frameCount() const;
    [[nodiscard]] std::uint64_t cpuSliceCount() const;
    /// Of all sets but the totals of calls.
    [[nodiscard]] std::uint64_t sampleCount() const;
    [[nodiscard]] std::uint64_t callChainCount() const;
    [[nodiscard]] std::uint64_t allocationCount() const;
    /// Whether there is nothing to draw.
    [[nodiscard]] bool empty() const {
        return lanes.empty() && messages.empty() && counters.empty() && frameSets.empty() && cpus.empty() &&
               sampleSets.empty();
    }
};

}  // namespace zs
