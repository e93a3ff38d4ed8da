#include "core/formats/zscope/checks.h"

#include <cmath>

#include "core/formats/zscope/layout.h"

namespace zs::zscope {
namespace {

bool isTime(Nanos time) { return kAllTime.contains(time); }
bool isRange(TimeRange range) { return isTime(range.start) && isTime(range.end) && range.start <= range.end; }
bool isLength(Nanos length) { return length >= 0 && length <= 2 * kTimeLimit; }

/// For a bool, or the flag after an optional's value, whose byte may be anything in a file.
bool isFlag(const void* place, std::size_t offset = 0) { return static_cast<const std::uint8_t*>(place)[offset] <= 1; }
template <class T>
bool isOptional(const std::optional<T>& value) {
    return isFlag(&value, sizeof(T));
}
bool isOptionalLength(const std::optional<Nanos>& value) { return isOptional(value) && value.value_or(0) >= 0; }

/// How many of each thing there are. It outlives the Trace's first place in memory.
struct Counts {
    explicit Counts(const Trace& trace)
        : strings(trace.strings.size()),
          sites(trace.sites.size()),
          notes(trace.notes.size()),
          stacks(trace.stacks.size()),
          tracks(trace.tracks.size()),
          processes(trace.processes.size()),
          systemThreads(trace.systemThreads.size()),
          messages(trace.messages.size()),
          origins(trace.callChains.origins.size()),
          bounds(trace.bounds) {
        for (const Lane& lane : trace.lanes) zones += lanes.emplace_back(lane.size());
        for (const Cpu& cpu : trace.cpus) cpus.push_back(cpu.slices.size());
    }

    [[nodiscard]] bool has(StringId id) const { return raw(id) < strings; }
    [[nodiscard]] bool has(SiteId id) const { return raw(id) < sites; }
    [[nodiscard]] bool has(StackId id) const { return raw(id) < stacks; }
    [[nodiscard]] bool has(TrackId id) const { return raw(id) < tracks; }
    [[nodiscard]] bool has(ProcessId id) const { return raw(id) < processes; }
    [[nodiscard]] bool has(ZoneId id) const { return raw(id.lane) < lanes.size() && id.index < lanes[raw(id.lane)]; }
    [[nodiscard]] bool hasAll(auto... ids) const { return (has(ids) && ...); }
    [[nodiscard]] bool hasOrNone(TrackId id) const { return id == TrackId::None || has(id); }

    std::size_t strings, sites, notes, stacks, tracks, processes, systemThreads, messages, origins;
    TimeRange bounds;
    std::uint64_t zones = 0;
    std::vector<ZoneIndex> lanes;
    std::vector<ZoneIndex> cpus;
};

// Each record, by its place among all those of its array.
template <class T>
using Records = std::span<const T>;

bool isValid(const Counts& counts, Records<Site> all, std::size_t index) {
    const Site& site = all[index];
    return counts.hasAll(site.name, site.function, site.file) && site.kind <= SiteKind::SampledKernel;
}

bool isValid(const Counts& counts, Records<ZoneNote> all, std::size_t index) {
    const ZoneNote& note = all[index];
    return counts.hasAll(note.label, note.text, note.stack) && counts.hasOrNone(note.thread) &&
           isTime(note.issued.start) && isTime(note.issued.end);
}

bool isValid(const Counts& counts, Records<StackFrame> all, std::size_t index) {
    const StackFrame& frame = all[index];
    // Any ring of callers has a step to a later frame.
    std::size_t at = index > 0 && raw(frame.caller) >= index ? index : 0;
    for (std::size_t steps = 0; at != 0 && at < all.size() && steps < all.size(); ++steps) at = raw(all[at].caller);
    return at == 0 && counts.hasAll(frame.function, frame.file, frame.image, frame.caller) && isFlag(&frame.inKernel);
}

bool isValid(const Counts& counts, Records<Message> all, std::size_t index) {
    const Message& message = all[index];
    return counts.bounds.contains(message.time) && (index == 0 || all[index - 1].time <= message.time) &&
           counts.hasAll(message.thread, message.text, message.stack, message.category) &&
           message.kind <= MessageKind::AndroidLog && message.severity <= Severity::Fatal &&
           isFlag(&message.fromProfiler);
}

bool isValid(const Counts& counts, Records<MessageIndex> all, std::size_t index) {
    return all[index] < counts.messages && (index == 0 || all[index - 1] < all[index]);
}

bool isValid(const Counts& counts, Records<StringId> all, std::size_t index) { return counts.has(all[index]); }

bool isValid(const Counts& counts, Records<Flow> all, std::size_t index) {
    const Flow& flow = all[index];
    return counts.hasAll(flow.from, flow.to) && isTime(flow.fromTime) && isTime(flow.toTime) && isFlag(&flow.isLink);
}

bool isValid(const Counts& /*counts*/, Records<SeriesPoint> all, std::size_t index) {
    return isTime(all[index].time) && std::isfinite(all[index].value) &&
           (index == 0 || all[index - 1].time <= all[index].time);
}

bool isValid(const Counts& /*counts*/, Records<ValueRange> all, std::size_t index) {
    return std::isfinite(all[index].min) && std::isfinite(all[index].max) && all[index].min <= all[index].max;
}

bool isValid(const Counts& counts, Records<Sample> all, std::size_t index) {
    return isTime(all[index].time) && counts.has(all[index].stack) &&
           (index == 0 || all[index - 1].time <= all[index].time);
}

bool isValid(const Counts& counts, Records<Run> all, std::size_t index) {
    const Run& run = all[index];
    return isRange(run.time) && isRange({run.ready, run.time.start}) && run.ranBefore >= 0 &&
           run.ranBefore <= run.time.start + kTimeLimit && (index == 0 || all[index - 1].time.end <= run.ready) &&
           (run.waker == SystemThreadId::None || raw(run.waker) < counts.systemThreads) && counts.hasOrNone(run.host) &&
           counts.hasAll(run.endReason, run.endState, run.blockedIn) && isOptional(run.priority) &&
           isOptional(run.waitedForIo) && isFlag(&run.waitedForIo) && run.seen <= Run::Seen::OnlyWake &&
           isFlag(&run.readyByWakeup);
}

/// A thread's slices, with a core's number in the place of a lane.
bool isValid(const Counts& counts, Records<ZoneId> all, std::size_t index) {
    return raw(all[index].lane) < counts.cpus.size() && all[index].index < counts.cpus[raw(all[index].lane)];
}

bool isValid(const Counts& /*counts*/, Records<Lock::Acquisition> all, std::size_t index) {
    return isRange({all[index].asked, all[index].obtained}) && isRange({all[index].obtained, all[index].released});
}

bool isValid(const Counts& counts, Records<Allocation> all, std::size_t index) {
    const Allocation& one = all[index];
    return isTime(one.time) && (one.freed == Allocation::kNeverFreed || isRange({one.time, one.freed})) &&
           counts.hasAll(one.stack, one.freeStack) && counts.hasOrNone(one.thread) && counts.hasOrNone(one.freeThread);
}

bool isValid(const Counts& counts, Records<CallChain> all, std::size_t index) {
    const CallChain& chain = all[index];
    const bool isPlaced = chain.depth == 0 ? chain.parent == CallChain::kNoParent
                                           : chain.parent < index && all[chain.parent].depth + 1 == chain.depth &&
                                                 chain.depth <= all[index - 1].depth + 1;
    return isPlaced && counts.hasAll(chain.site, chain.thread) && chain.childTime >= 0 &&
           std::uint64_t{chain.firstOrigin} + chain.originCount <= counts.origins && isOptionalLength(chain.total) &&
           isOptionalLength(chain.min) && isOptionalLength(chain.max) && isOptionalLength(chain.firstStart) &&
           isOptionalLength(chain.lastStart);
}

bool isValid(const Counts& counts, Records<SiteTotals> all, std::size_t index) {
    return all[index].count <= counts.zones && all[index].unfinished <= counts.zones && all[index].total >= 0 &&
           isLength(all[index].max);
}

bool isValid(const Counts& counts, Records<BlockRun> all, std::size_t index) {
    const BlockRun& run = all[index];
    return raw(run.lane) < counts.lanes.size() && run.count > 0 &&
           (std::uint64_t{run.first} + run.count - 1) * kBlockZones < counts.lanes[raw(run.lane)];
}

bool isValid(const Counts& counts, Records<SiteStatistics> all, std::size_t index) {
    const SiteStatistics& row = all[index];
    return counts.has(row.site) && isOptionalLength(row.running) && isOptionalLength(row.deviation) &&
           std::min({row.total, row.self, row.mean, row.median, row.min, row.max, row.p99}) >= kUnknownTime;
}

bool isValid(const Counts& counts, Records<ValueCount> all, std::size_t index) {
    return isLength(all[index].value) && all[index].count > 0 && all[index].count <= counts.zones &&
           (index == 0 || all[index - 1].value < all[index].value);
}

class ValueChecks {
public:
    ValueChecks(Trace& trace, MappedFile& file)
        : trace_(trace), file_(file), counts_(std::make_shared<const Counts>(trace)) {}

    void run() {
        checkTables();
        checkTracks();
        checkLanes();
        checkCountersAndFrames();
        checkResources();
    }

private:
    void require(bool holds) const {
        if (!holds) file_.fail(0, "its sections do not agree with each other");
    }

    /// `holds(all, index)`.
    template <class T, class Rule>
    void guard(MappedBytes bytes, const Rule& holds) {
        file_.addRule(bytes, sizeof(T), [holds](std::span<const std::uint8_t> all, std::size_t index) {
            return holds(Records<T>(reinterpret_cast<const T*>(all.data()), all.size() / sizeof(T)), index);
        });
    }
    template <template <class> class Array, class T>
    void guard(const Array<T>& array) {
        guard<T>(array.mapped(),
                 [counts = counts_](Records<T> all, std::size_t index) { return isValid(*counts, all, index); });
    }

    void checkTables() {
        const Counts& counts = *counts_;
        const CaptureInfo& info = trace_.info;
        require(counts.strings > 0 && counts.sites > 0 && counts.notes > 0 && counts.stacks > 0 &&
                isRange(trace_.bounds) && isTime(info.clockBase) && isRange({0, info.samplingPeriod}) &&
                (!info.excerpt || isRange(*info.excerpt)));
        require(!info.crash ||
                (isTime(info.crash->time) && counts.hasAll(info.crash->thread, info.crash->reason, info.crash->stack)));
        for (const Bookmark& mark : trace_.marks) require(isRange(mark.time));
        for (const StringId key : trace_.args.keys()) require(counts.has(key));
        for (const auto& [function, symbol] : info.symbols) require(counts.hasAll(function, symbol.file));
        for (const auto& [path, text] : info.sourceFiles) require(counts.hasAll(path, text));
        StoredLayout::insides(trace_, [&](const ByteHeap& text, const auto& strings, const auto& stacks,
                                          const auto& totals, const auto& runs, const auto& flowsOut,
                                          const auto& flowsIn, const ByteHeap& pixels, const auto& images) {
            guard<StoredLayout::StringEntry>(strings.mapped(), [size = text.size()](auto all, std::size_t index) {
                return all[index].offset <= size && all[index].length <= size - all[index].offset;
            });
            guard<StoredLayout::ImageEntry>(images.mapped(), [size = pixels.size()](auto all, std::size_t index) {
                const auto& [shape, bytes, offset] = all[index];
                return isFlag(&shape.upsideDown) && shape.isPossible() && bytes > 0 && offset <= size &&
                       static_cast<std::uint64_t>(bytes) <= size - offset;
            });
            require(totals.size() == counts.sites && flowsOut.size() == flowsIn.size());
            guard(stacks);
            guard(totals);
            guard(runs);
            guard(flowsOut);
            guard(flowsIn);
        });
        guard(trace_.sites);
        guard(trace_.notes);
        guard(trace_.messages);
        guard(trace_.callChains.chains);
        guard(trace_.callChains.origins);
        for (const auto& entry : trace_.statistics.sites) guard(entry.second);
        for (const auto& entry : trace_.statistics.durations) guard(entry.second);
    }

    [[nodiscard]] static bool isLife(const Life& life) {
        return isTime(life.start.value_or(0)) && isTime(life.end.value_or(0));
    }

    void checkTracks() {
        constexpr int kMostAncestors = 64;
        const Counts& counts = *counts_;
        for (const Process& process : trace_.processes)
            require(counts.hasAll(process.pid.text, process.name, process.labels, process.commandLine) &&
                    isLife(process.life) && (!process.parent || counts.has(*process.parent)));
        for (const Track& track : trace_.tracks)
            require(track.kind <= TrackKind::ActualFrames && counts.hasAll(track.process, track.tid.text, track.name) &&
                    counts.hasOrNone(track.parent) && counts.hasOrNone(track.twin) && isLife(track.life));
        std::uint64_t nextLane = 0;
        for (std::uint32_t id = 0; id < counts.tracks; ++id) {
            Track& track = trace_.tracks[id];
            require(track.firstLane == nextLane && (nextLane += track.laneCount) <= trace_.lanes.size());
            std::uint64_t zones = 0;
            for (std::uint32_t row = 0; row < track.laneCount; ++row) {
                const Lane& lane = trace_.lanes[track.firstLane + row];
                require(raw(lane.track()) == id && lane.size() > 0 &&
                        (lane.depth() == 0 ||
                         (row > 0 && lane.depth() - 1 == trace_.lanes[track.firstLane + row - 1].depth())));
                zones += lane.size();
            }
            require(zones == track.zoneCount && track.schedule.runs.size() == track.schedule.running.size());
            require(track.twin == TrackId::None ? track.kind != TrackKind::Sampled
                                                : raw(trace_.track(track.twin).twin) == id &&
                                                      std::minmax(track.kind, trace_.track(track.twin).kind) ==
                                                          std::minmax(TrackKind::Thread, TrackKind::Sampled));
            TrackId above = track.parent;
            for (int steps = 0; above != TrackId::None && steps < kMostAncestors; ++steps)
                above = trace_.track(above).parent;
            require(above == TrackId::None && (track.parent == TrackId::None || track.kind != TrackKind::Thread));
            guard(track.messages);
            guard(track.samples);
            guard(track.waitStacks);
            guard(track.schedule.runs);
            checkStrip(track.schedule.running, 1);
            checkStrip(track.schedule.ready, 1);
        }
        require(nextLane == trace_.lanes.size() && trace_.zoneCount + trace_.gpuZoneCount <= counts.zones);
    }

    void checkLane(Lane& lane, const ZoneLimits& limits) {
        require(lane.limitTo(limits));
        for (const Column<ZoneSummary>& level : StoredLayout::levelsOf(lane)) {
            guard<ZoneSummary>(level.mapped(), [size = lane.size(), sites = limits.sites](Records<ZoneSummary> all,
                                                                                          std::size_t index) {
                const ZoneSummary& node = all[index];
                return isRange({node.start, node.end}) && (index == 0 || all[index - 1].end <= node.start) &&
                       node.longestIndex < size && raw(node.longestSite) < sites &&
                       std::min({node.busy, node.widestGap, node.longest}) >= 0 &&
                       std::max({node.busy, node.widestGap, node.longest}) <= node.end - node.start;
            });
        }
    }
    void checkStrip(Strip& strip, std::size_t keys) { checkLane(StoredLayout::laneOf(strip), {.sites = keys}); }

    void checkLanes() {
        const Counts& counts = *counts_;
        for (std::size_t number = 0; number < trace_.lanes.size(); ++number) {
            const bool hasChildren = number + 1 < trace_.lanes.size() && trace_.lanes[number + 1].depth() > 0;
            checkLane(trace_.lanes[number], {counts.sites, counts.strings, counts.notes,
                                             hasChildren ? counts.lanes[number + 1] : UINT32_MAX});
        }
    }

    void checkCountersAndFrames() {
        for (const Counter& counter : trace_.counters) {
            require(counts_->hasAll(counter.process, counter.name) && counts_->hasOrNone(counter.parent) &&
                    counter.unit <= CounterUnit::IdleState && counter.points.isWhole());
            StoredLayout::insides(counter.points, [&](const auto& points, const auto& levels) {
                guard(points);
                for (const auto& level : levels) guard(level);
            });
        }
        for (FrameSet& set : trace_.frameSets) {
            require(!set.frames.empty() && set.endOfWhole <= set.frames.size());
            checkStrip(set.frames, std::size_t{UINT32_MAX} + 1);
        }
    }

    void checkResources() {
        const Counts& counts = *counts_;
        for (Cpu& cpu : trace_.cpus) {
            checkStrip(cpu.slices, counts.systemThreads);
            checkStrip(cpu.ownSlices, counts.systemThreads);
        }
        for (const SystemThread& thread : trace_.systemThreads) {
            require(counts.hasAll(thread.name, thread.processName) && counts.hasOrNone(thread.track));
            guard(thread.slices);
        }
        for (Lock& lock : trace_.locks) {
            require(counts.hasAll(lock.name, lock.site));
            guard(lock.acquisitions);
            for (LockUser& user : lock.users) {
                require(counts.has(user.thread));
                checkStrip(user.states, raw(LockState::Waiting) + 1);
                checkStrip(user.contention, raw(LockState::Waiting) + 1);
            }
        }
        for (const MemoryPool& pool : trace_.memoryPools) {
            require(counts.has(pool.name));
            guard(pool.allocations);
        }
    }

    Trace& trace_;
    MappedFile& file_;
    std::shared_ptr<const Counts> counts_;
};

}  // namespace

void checkValues(Trace& trace, MappedFile& file) {
    ValueChecks(trace, file).run();
    file.applyRules();
}

}  // namespace zs::zscope
