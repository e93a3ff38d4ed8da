#include "core/build/merge.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/build/id_map.h"
#include "core/build/strips.h"
#include "core/model/labels.h"

namespace zs {

class TraceMerger::PartCopy {
public:
    PartCopy(TraceMerger& merger, const Trace& part, Nanos shift, const std::string& label, const Excerpt& excerpt,
             const std::stop_token& stop)
        : merger_(merger),
          builder_(merger.builder_),
          all_(builder_.trace()),
          part_(part),
          label_(label),
          excerpt_(excerpt),
          range_(excerpt.range),
          stop_(stop),
          of_(part, builder_, shift),
          kept_(part.lanes.size()) {}

    void run() {
        builder_.cover(of_(std::clamp(range_.start, part_.bounds.start, part_.bounds.end)),
                       of_(std::clamp(range_.end, part_.bounds.start, part_.bounds.end)));
        copyProcesses();
        copyCores();
        for (std::uint32_t id = 0; id < part_.tracks.size(); ++id) {
            if (const TrackId copy = of_(TrackId{id}); copy != TrackId::None) copyTrack(part_.tracks[id], copy);
        }
        copyPoints();
        copyFlows();
        copyFrames();
        copyResources();
        copyInfo();
        merger_.cores_ += cores_;
    }

private:
    /// The zones of a lane that are copied, and the lane's place in its new track.
    struct Kept {
        ZoneIndex first = 0;
        ZoneIndex last = 0;
        std::uint32_t place = 0;
    };

    [[nodiscard]] Kept keptOf(const Lane& lane) const {
        return {lane.firstEndingFrom(range_.start), lane.firstStartingFrom(range_.end + 1)};
    }
    template <class KeyOf = std::identity>
    Strip copyOf(const Strip& strip, KeyOf keyOf = {}) {
        StripWriter writer(builder_.blocks());
        for (auto [index, last, place] = keptOf(strip.lane()); index < last; ++index)
            writer.append(of_(strip.range(index)), keyOf(strip.key(index)));
        return writer.finish();
    }
    [[nodiscard]] std::string labelled(std::string_view name) const {
        return label_.empty() ? std::string(name) : fmt::format("{} [{}]", name, label_);
    }
    /// The builder makes the tracks of sampled stacks again.
    [[nodiscard]] bool keeps(TrackId id) const {
        return part_.track(id).kind != TrackKind::Sampled && !excerpt_.hiddenTracks.contains(id);
    }

    void copyProcesses() {
        constexpr std::int64_t kSortRoom = std::int64_t{1} << 40;
        std::vector<bool> used(part_.processes.size(), excerpt_.hiddenTracks.empty());
        for (std::uint32_t id = 0; id < part_.tracks.size(); ++id) {
            if (keeps(TrackId{id})) used[raw(part_.tracks[id].process)] = true;
        }
        for (std::uint32_t id = 0; id < part_.counters.size(); ++id) {
            if (!excerpt_.hiddenCounters.contains(CounterId{id})) used[raw(part_.counters[id].process)] = true;
        }
        auto next = static_cast<std::uint32_t>(all_.processes.size());
        for (const bool isUsed : used) processes_.push_back(isUsed ? std::optional(ProcessId{next++}) : std::nullopt);
        for (std::uint32_t id = 0; id < part_.processes.size(); ++id) {
            if (!used[id]) continue;
            Process process = part_.processes[id];
            of_.translate(process.pid, process.name, process.labels, process.commandLine, process.life);
            if (!label_.empty()) {
                process.name = builder_.intern(labelled(processName(part_, ProcessId{id})));
                process.sortIndex =
                    merger_.parts_ * 4 * kSortRoom + std::clamp(process.sortIndex, -kSortRoom, kSortRoom);
            }
            if (process.parent) process.parent = processes_[raw(*process.parent)];
            builder_.addProcess(process);
        }
        for (std::uint32_t id = 0; id < part_.tracks.size(); ++id) {
            const Track& track = part_.tracks[id];
            if (keeps(TrackId{id}))
                of_.map(TrackId{id},
                        builder_.addTrack(track.kind, processes_[raw(track.process)].value(), of_(track.name)));
        }
    }

    /// Each file's cores are numbered on from the last one's.
    void copyCores() {
        for (std::uint32_t id = 0; id < part_.systemThreads.size(); ++id) {
            SystemThread thread = part_.systemThreads[id];
            if (excerpt_.hidesCores && of_(thread.track) == TrackId::None) continue;
            of_.translate(thread.name, thread.processName, thread.track);
            thread.slices = {};
            of_.map(SystemThreadId{id}, static_cast<SystemThreadId>(all_.systemThreads.size()));
            all_.systemThreads.push_back(std::move(thread));
        }
        if (!part_.cpus.empty())
            all_.info.wholeSystem = part_.info.wholeSystem && (all_.cpus.empty() || all_.info.wholeSystem);
        if (!part_.cpus.empty() && !excerpt_.hidesCores) {
            all_.cpus.resize(merger_.cores_);
            for (const Cpu& cpu : part_.cpus)
                all_.cpus.push_back(
                    {copyOf(cpu.slices, [&](std::uint32_t key) { return raw(of_(SystemThreadId{key})); })});
        }
        std::size_t cores = part_.cpus.size();
        for (const Counter& counter : part_.counters)
            cores = std::max<std::size_t>(cores, counter.cpu ? *counter.cpu + 1 : 0);
        if (merger_.cores_ + cores > UINT16_MAX) throw Error("the files have too many cores together");
        cores_ = static_cast<std::uint16_t>(cores);
    }

    void copyTrack(const Track& from, TrackId id) {
        Track& track = all_.tracks[raw(id)];
        track.tid = of_(from.tid);
        track.sortIndex = from.sortIndex;
        track.parent = of_(from.parent);
        track.life = of_(from.life);
        track.isFiber = from.isFiber;
        for (const auto samples : {&Track::samples, &Track::waitStacks}) {
            for (const Sample& sample : from.*samples) {
                if (range_.contains(sample.time)) (track.*samples).push({of_(sample.time), of_(sample.stack)});
            }
        }
        // A zone's running time needs all the runs under it.
        const TimeRange covered = copyLanes(from, id);
        Column<Run> runs;
        for (Run run : from.schedule.runs) {
            if (run.time.end < covered.start || run.ready > covered.end) continue;
            of_.translate(run.time, run.ready, run.waker, run.host, run.endReason, run.endState, run.blockedIn);
            run.cpu += merger_.cores_;
            runs.push(run);
        }
        if (!runs.empty()) track.schedule = buildSchedule(std::move(runs), builder_.blocks());
    }

    /// Returns the range, widened to hold all that was copied.
    TimeRange copyLanes(const Track& from, TrackId id) {
        TimeRange covered = range_;
        std::vector<Lane> lanes;
        for (std::uint32_t number = from.firstLane; number < from.firstLane + from.laneCount; ++number) {
            const Lane& lane = part_.lanes[number];
            Kept& kept = kept_[number] = keptOf(lane);
            kept.place = static_cast<std::uint32_t>(lanes.size());
            if (kept.first >= kept.last) continue;
            const bool hasChildren = number + 1 < part_.lanes.size() && part_.lanes[number + 1].depth() > 0;
            const Kept children = hasChildren ? keptOf(part_.lanes[number + 1]) : Kept();
            LaneWriter writer(builder_.blocks(), id, lane.depth());
            for (ZoneIndex index = kept.first; index < kept.last; ++index) {
                throwIfStopped(stop_);
                Zone zone = lane.zone(index);
                covered = {std::min(covered.start, zone.start), std::max(covered.end, zone.end())};
                of_.translate(zone.start, zone.facts.site, zone.facts.category, zone.facts.args, zone.facts.note);
                zone.firstChild = std::clamp(zone.firstChild, children.first, children.last) - children.first;
                writer.append(zone);
            }
            lanes.push_back(writer.finish());
        }
        builder_.cover(of_(std::max(covered.start, part_.bounds.start)), of_(std::min(covered.end, part_.bounds.end)));
        builder_.addLanes(id, std::move(lanes));
        return covered;
    }

    void copyPoints() {
        for (Message message : part_.messages) {
            if (!range_.contains(message.time) || of_(message.thread) == TrackId::None) continue;
            of_.translate(message.time, message.args, message.thread, message.text, message.stack, message.category);
            builder_.addMessage(message);
        }
        for (std::uint32_t number = 0; number < part_.counters.size(); ++number) {
            if (excerpt_.hiddenCounters.contains(CounterId{number})) continue;
            const Counter& from = part_.counters[number];
            const CounterId id = builder_.addCounter({processes_[raw(from.process)].value(), of_(from.name), from.unit,
                                                      from.color, from.steps, from.filled, of_(from.parent)});
            if (from.cpu) all_.counters.back().cpu = static_cast<std::uint16_t>(*from.cpu + merger_.cores_);
            std::size_t index = from.points.firstFrom(range_.start);
            if (index > 0 && from.steps)
                builder_.addCounterPoint(id, {of_(range_.start), from.points[index - 1].value});
            for (; index < from.points.size() && from.points[index].time <= range_.end; ++index)
                builder_.addCounterPoint(id, {of_(from.points[index].time), from.points[index].value});
        }
    }

    void copyFlows() {
        const auto copyOfZone = [&](ZoneId zone) -> std::optional<ZoneId> {
            const Kept& kept = kept_[raw(zone.lane)];
            if (zone.index < kept.first || zone.index >= kept.last) return std::nullopt;
            return ZoneId{LaneId{kept.place}, zone.index - kept.first};
        };
        for (std::size_t index = 0; index < part_.flows.size(); ++index) {
            const Flow& flow = part_.flows[index];
            const std::optional<ZoneId> from = copyOfZone(flow.from);
            const std::optional<ZoneId> to = copyOfZone(flow.to);
            if (!from || !to) continue;
            merger_.flows_.push_back({{*from, *to, of_(flow.fromTime), of_(flow.toTime), flow.isLink},
                                      of_(part_.lane(flow.from.lane).track()),
                                      of_(part_.lane(flow.to.lane).track())});
        }
    }

    void copyFrames() {
        std::vector<std::uint32_t> images(part_.frameImages.size() + 1);
        const auto imageOf = [&](std::uint32_t key) {
            if (key >= images.size()) return 0U;  // the file was cut off before its images
            if (key == 0 || images[key] != 0) return images[key];
            all_.frameImages.add(part_.frameImages.shape(key - 1), part_.frameImages.blocks(key - 1));
            return images[key] = static_cast<std::uint32_t>(all_.frameImages.size());
        };
        for (const FrameSet& set : part_.frameSets) {
            const Kept kept = keptOf(set.frames.lane());
            if (kept.first >= kept.last) continue;
            const auto within = [&](ZoneIndex index) { return std::clamp(index, kept.first, kept.last) - kept.first; };
            const auto titles =
                std::span(set.openingTitles).subspan(std::min<std::size_t>(kept.first, set.openingTitles.size()));
            all_.frameSets.push_back({label_.empty() ? set.name : labelled(set.title()),
                                      copyOf(set.frames, imageOf),
                                      set.continuous,
                                      within(set.firstWhole),
                                      within(set.endOfWhole),
                                      {titles.begin(), titles.end()},
                                      set.numberOfFirst + kept.first});
        }
    }

    void copyResources() {
        for (const Lock& from : part_.locks) {
            if (!from.users.empty() &&
                std::ranges::none_of(from.users, [&](const LockUser& user) { return keeps(user.thread); }))
                continue;
            Lock& lock = all_.locks.emplace_back(
                Lock{of_(from.name), of_(from.site), from.shared, from.contended, from.eventCount});
            for (const LockUser& user : from.users) {
                if (keeps(user.thread))
                    lock.users.push_back({of_(user.thread), copyOf(user.states), copyOf(user.contention)});
            }
            for (const auto& [asked, obtained, released] : from.acquisitions) {
                if (released >= range_.start && asked <= range_.end)
                    lock.acquisitions.push({of_(asked), of_(obtained), of_(released)});
            }
        }
        for (const MemoryPool& from : part_.memoryPools) {
            const bool namesHeap = from.name == StringId::Empty && !label_.empty();
            MemoryPool& pool = all_.memoryPools.emplace_back(
                MemoryPool{builder_.intern(labelled(namesHeap ? "Heap" : part_.strings[from.name]))});
            for (Allocation block : from.allocations) {
                if (block.time > range_.end || block.freed < range_.start ||
                    (block.thread != TrackId::None && !keeps(block.thread)))
                    continue;
                if (block.freed != Allocation::kNeverFreed) of_.translate(block.freed);
                of_.translate(block.time, block.stack, block.freeStack, block.thread, block.freeThread);
                pool.allocations.push(block);
            }
        }
    }

    void copyInfo() {
        CaptureInfo& info = all_.info;
        for (const auto& [name, value] : part_.info.properties) info.properties.push_back({name, labelled(value)});
        if (const auto& crash = part_.info.crash;
            crash && !info.crash && range_.contains(crash->time) && keeps(crash->thread))
            info.crash = {of_(crash->time), of_(crash->thread), of_(crash->reason), of_(crash->stack)};
        if (merger_.parts_ == 0) info.clockBase = part_.info.clockBase;
        if (part_.sampleCount() > 0 && info.samplingPeriod == 0) info.samplingPeriod = part_.info.samplingPeriod;
        if (part_.sampleCount() > 0 && info.samplingPeriod != part_.info.samplingPeriod)
            all_.problems.report(problem::kUnsupported, std::nullopt, labelled("a second sampling period"));
        for (const auto& [name, symbol] : part_.info.symbols) {
            if (of_.wasUsed(name)) info.symbols.try_emplace(of_(name), Symbol{of_(symbol.file), symbol.line});
        }
        for (const auto& [path, text] : part_.info.sourceFiles) {
            if (of_.wasUsed(path)) info.sourceFiles.try_emplace(of_(path), of_(text));
        }
        all_.format = all_.format.empty() || all_.format == part_.format ? part_.format : "several";
        all_.recordedAs = all_.recordedAs.empty() || all_.recordedAs == part_.recordedAs ? part_.recordedAs : "several";
        all_.hasCpuTimes = all_.hasCpuTimes || part_.hasCpuTimes;
        for (const Problem& problem : part_.problems.list())
            all_.problems.adopt({problem.kind, labelled(problem.message), problem.count, problem.offsets});
        for (const Bookmark& mark : part_.marks) {
            if (mark.time.end >= range_.start && mark.time.start <= range_.end)
                all_.marks.push_back({of_(mark.time), mark.name, mark.note});
        }
    }

    TraceMerger& merger_;
    TraceBuilder& builder_;
    Trace& all_;
    const Trace& part_;
    const std::string& label_;
    const Excerpt& excerpt_;
    TimeRange range_;
    const std::stop_token& stop_;
    IdMap of_;
    std::vector<std::optional<ProcessId>> processes_;
    std::vector<Kept> kept_;  // by lane
    std::uint16_t cores_ = 0;
};

void TraceMerger::add(const Trace& part, Nanos shift, const std::string& label, const std::stop_token& stop,
                      const Excerpt& excerpt) {
    if (part.hasOnlyTotals())
        throw Error(fmt::format("{}: {}", label.empty() ? "no part can be cut out" : label + " cannot share a timeline",
                                kOnlyTotals));
    if (!kAllTime.contains(shift) || !kAllTime.contains({part.bounds.start + shift, part.bounds.end + shift}))
        throw Error(fmt::format("{} would be moved beyond 126 years", label));
    PartCopy(*this, part, shift, label, excerpt, stop).run();
    ++parts_;
}

Trace TraceMerger::finish(const std::stop_token& stop) {
    indexCpus(builder_.trace().cpus, builder_.trace().systemThreads, builder_.blocks());
    Trace trace = builder_.finish(stop);
    std::vector<Flow> flows;
    flows.reserve(flows_.size());
    for (auto [flow, fromTrack, toTrack] : flows_) {
        flow.from.lane = LaneId{raw(flow.from.lane) + trace.track(fromTrack).firstLane};
        flow.to.lane = LaneId{raw(flow.to.lane) + trace.track(toTrack).firstLane};
        flows.push_back(flow);
    }
    trace.flows = FlowTable(std::move(flows));
    return trace;
}

Trace excerptOf(const Trace& trace, const Excerpt& excerpt, const std::stop_token& stop) {
    const TimeRange range{std::max(excerpt.range.start, trace.bounds.start),
                          std::min(excerpt.range.end, trace.bounds.end)};
    if (range.start > range.end) throw Error("the range is outside the trace");
    TraceMerger merger;
    merger.add(trace, 0, {}, stop, excerpt);
    Trace part = merger.finish(stop);
    part.info.excerpt = range == trace.bounds ? trace.info.excerpt : range;
    part.info.properties.push_back({"Excerpt", fmt::format("{} of {}, with {} of {}", formatDuration(range.length()),
                                                           formatDuration(trace.bounds.length()), part.threadCount(),
                                                           formatCount(trace.threadCount(), "thread"))});
    return part;
}

}  // namespace zs
