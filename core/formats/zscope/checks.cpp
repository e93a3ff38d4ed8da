#include "core/formats/zscope/checks.h"

#include "core/formats/zscope/layout.h"
#include "core/formats/zscope/record_checks.h"

namespace zs::zscope {
namespace {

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
        for (const auto& [site, nested] : trace_.statistics.nested.value_or(std::map<SiteId, NestedTime>()))
            require(counts.has(site) && nested.time >= 0 && nested.running >= 0);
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
