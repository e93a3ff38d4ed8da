#include "core/builder/merge.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/search.h"
#include "core/base/units.h"
#include "core/builder/id_map.h"
#include "core/builder/schedule_writer.h"
#include "core/builder/track_copy.h"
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
          plan_(part, excerpt),
          kept_(part.lanes.size()) {}

    void run() {
        builder_.cover(of_(std::clamp(range_.start, part_.bounds.start, part_.bounds.end)),
                       of_(std::clamp(range_.end, part_.bounds.start, part_.bounds.end)));
        copyProcesses();
        copyCores();
        orderSampleSets();
        for (std::uint32_t id = 0; id < part_.tracks.size(); ++id) {
            if (const TrackId copy = of_(TrackId{id}); copy != TrackId::None) copyTrack(TrackId{id}, copy);
        }
        copyPoints();
        copyFlows();
        copyFrames();
        copyResources();
        copyInfo();
        for (const auto& [name, table] : part_.tables.all()) {
            // A table with no times describes the machine, which a part must not.
            if (plan_.isWhole || std::ranges::any_of(table->schema().columns, &ColumnSpec::isTime))
                of_.copyRows(*table, *all_.tables.all().at(name), range_);
        }
        merger_.cores_ += cores_;
    }

private:
    template <class KeyOf = std::identity>
    Strip copyOf(const Strip& strip, KeyOf keyOf = {}) {
        StripWriter writer(builder_.blocks());
        const auto [first, last] = zonesTouching(strip.lane(), range_);
        for (auto index = static_cast<ZoneIndex>(first); index < last; ++index)
            writer.append(of_(strip.range(index)), keyOf(strip.key(index)));
        return writer.finish();
    }
    [[nodiscard]] std::string labelled(std::string_view name) const {
        return label_.empty() ? std::string(name) : fmt::format("{} [{}]", name, label_);
    }

    void copyProcesses() {
        constexpr std::int64_t kSortRoom = std::int64_t{1} << 40;
        const std::vector<bool>& used = plan_.processes;
        auto next = static_cast<std::uint32_t>(all_.processes.size());
        for (std::uint32_t id = 0; id < used.size(); ++id) {
            if (used[id]) of_.map(ProcessId{id}, ProcessId{next++});
        }
        for (std::uint32_t id = 0; id < part_.processes.size(); ++id) {
            if (!used[id]) continue;
            Process process = of_.copyOf(part_.processes[id]);
            if (!label_.empty()) {
                process.name = builder_.intern(labelled(processName(part_, ProcessId{id})));
                process.sortIndex =
                    merger_.parts_ * 4 * kSortRoom + std::clamp(process.sortIndex, -kSortRoom, kSortRoom);
            }
            builder_.addProcess(process);
        }
        for (std::uint32_t id = 0; id < part_.tracks.size(); ++id) {
            const Track& track = part_.tracks[id];
            if (plan_.tracks[id])
                of_.map(TrackId{id}, builder_.addTrack(track.kind, of_(track.process).value(), of_(track.name)));
        }
    }

    /// Each file's cores are numbered on from the last one's.
    void copyCores() {
        for (std::uint32_t id = 0; id < part_.systemThreads.size(); ++id) {
            if (!plan_.systemThreads[id]) continue;
            of_.map(SystemThreadId{id}, static_cast<SystemThreadId>(all_.systemThreads.size()));
            all_.systemThreads.push_back(of_.copyOf(part_.systemThreads[id]));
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

    /// The first set is the one that is shown, whichever a thread lists first.
    void orderSampleSets() {
        for (std::uint32_t set = 0; set < part_.sampleSets.size(); ++set) {
            for (std::size_t id = 0; id < part_.tracks.size(); ++id) {
                const SampleList* const list = part_.tracks[id].samplesIn(SampleSetId{set});
                const auto timeOf = [&](std::size_t row) { return list->samples.get<&Sample::time>(row); };
                if (list != nullptr && plan_.activeTracks[id] &&
                    !indexesIn(range_, list->samples.size(), timeOf).empty())
                    builder_.sampleSet(part_.sampleSets[set]);
            }
        }
    }

    void copyTrack(TrackId source, TrackId id) {
        const Track& from = part_.track(source);
        Track& track = all_.tracks[raw(id)];
        track.tid = of_(from.tid);
        track.sortIndex = from.sortIndex;
        track.parent = of_(from.parent);
        track.life = of_(from.life);
        track.isFiber = from.isFiber;
        track.isMain = from.isMain;
        track.system = of_.copyOf(from.system);
        if (from.cpu) track.cpu = static_cast<std::uint16_t>(*from.cpu + merger_.cores_);
        if (!plan_.activeTracks[raw(source)]) return;
        for (const SampleList& list : from.samples) {
            SampleList copy;
            of_.copyRows(list.samples, copy.samples, range_);
            if (copy.samples.empty()) continue;
            copy.set = builder_.sampleSet(part_.sampleSet(list.set));
            of_.copyRows(list.calls, copy.calls, kAllTime);
            for (const StringId origin : list.origins) copy.origins.push(of_(origin));
            track.samples.push_back(std::move(copy));
        }
        of_.copyRows(from.threadTimes, track.threadTimes, range_);
        copyZones(part_, from, range_, of_, builder_, id, kept_, stop_);
        track.schedule =
            copyRuns(from.schedule, range_, of_, builder_.blocks(), merger_.cores_, [this] { return unnamedThread(); });
    }

    SystemThreadId unnamedThread() {
        if (unnamed_ == SystemThreadId::None) {
            unnamed_ = static_cast<SystemThreadId>(all_.systemThreads.size());
            all_.systemThreads.push_back({.tid = -1, .name = builder_.intern(kOutsidePart)});
        }
        return unnamed_;
    }

    void copyPoints() {
        of_.copyRows(part_.messages, all_.messages, range_);
        for (std::uint32_t number = 0; number < part_.counters.size(); ++number) {
            if (!plan_.counters[number]) continue;
            const Counter& from = part_.counters[number];
            builder_.addCounter({of_(from.process).value(), of_(from.name), from.unit, from.color, from.steps,
                                 from.filled, of_(from.parent)});
            Counter& counter = all_.counters.back();
            counter.unitName = from.unitName;
            counter.system = of_.copyOf(from.system);
            if (from.cpu) counter.cpu = static_cast<std::uint16_t>(*from.cpu + merger_.cores_);
            // Not through the builder, since the points beside the range would widen the trace.
            for (auto [index, last] = pointsTouching(from, range_); index < last; ++index)
                counter.points.append({of_(from.points[index].time), from.points[index].value});
        }
    }

    [[nodiscard]] std::optional<FlowEnd> copyOfInstant(MessageIndex index) const {
        const Message instant = part_.messages[index];
        if (!range_.contains(instant.time) || of_(instant.thread) == TrackId::None) return std::nullopt;
        const Column<MessageIndex>& own = part_.track(instant.thread).messages;
        const auto firstKept = partitionPoint<std::size_t>(
            0, own.size(), [&](std::size_t i) { return part_.messages[own[i]].time < range_.start; });
        const auto place =
            partitionPoint<std::size_t>(firstKept, own.size(), [&](std::size_t i) { return own[i] < index; });
        if (place == own.size() || own[place] != index) return std::nullopt;  // only in a file that was made to deceive
        return FlowEnd::ofInstant(static_cast<MessageIndex>(place - firstKept));
    }

    void copyFlows() {
        const auto copyOfEnd = [&](FlowEnd end) -> std::optional<FlowEnd> {
            if (end.isInstant()) return copyOfInstant(end.instant());
            const ZoneId zone = end.zone();
            const auto& [zones, place, firstCopy] = kept_[raw(zone.lane)];
            if (zone.index < zones.first || zone.index >= zones.last) return std::nullopt;
            return ZoneId{LaneId{place}, firstCopy + static_cast<ZoneIndex>(zone.index - zones.first)};
        };
        for (std::size_t index = 0; index < part_.flows.size(); ++index) {
            const Flow flow = part_.flows[index];
            const std::optional<FlowEnd> from = copyOfEnd(flow.from);
            const std::optional<FlowEnd> to = copyOfEnd(flow.to);
            if (!from || !to) continue;
            merger_.flows_.push_back(
                {{*from, *to, of_(flow.fromTime), of_(flow.toTime), flow.isLink, of_(flow.label), flow.id},
                 of_(part_.trackOf(flow.from)),
                 of_(part_.trackOf(flow.to))});
        }
    }

    void copyFrames() {
        std::vector<std::uint32_t> images(part_.frameImages.size() + 1);
        const auto imageOf = [&](std::uint32_t key) {
            if (key >= images.size()) return 0U;  // the file was cut off before its images
            if (!excerpt_.hiddenTracks.empty()) return 0U;  // a picture shows the work of all threads
            if (key == 0 || images[key] != 0) return images[key];
            all_.frameImages.add(part_.frameImages.shape(key - 1), part_.frameImages.blocks(key - 1));
            return images[key] = static_cast<std::uint32_t>(all_.frameImages.size());
        };
        for (const FrameSet& set : part_.frameSets) {
            const IndexRange kept = zonesTouching(set.frames.lane(), range_);
            if (kept.empty() ||
                excerpt_.hiddenFrameSets.contains(static_cast<std::size_t>(&set - part_.frameSets.data())))
                continue;
            const auto within = [&](std::size_t index) {
                return static_cast<ZoneIndex>(std::clamp(index, kept.first, kept.last) - kept.first);
            };
            const auto titles = std::span(set.openingTitles).subspan(std::min(kept.first, set.openingTitles.size()));
            all_.frameSets.push_back({label_.empty() ? set.name : labelled(set.title()),
                                      copyOf(set.frames, imageOf),
                                      set.continuous,
                                      within(set.firstWhole),
                                      within(set.endOfWhole),
                                      {titles.begin(), titles.end()},
                                      set.numberOfFirst + static_cast<std::int64_t>(kept.first)});
        }
    }

    void copyResources() {
        for (const Lock& from : part_.locks) {
            if (!plan_.isWhole &&
                std::ranges::none_of(from.users, [&](const LockUser& user) { return plan_.keeps(user); }))
                continue;
            Lock& lock = all_.locks.emplace_back(
                Lock{of_(from.name), of_(from.site), from.shared, from.contended, from.eventCount});
            for (const LockUser& user : from.users) {
                if (plan_.keeps(user))
                    lock.users.push_back({of_(user.thread), copyOf(user.states), copyOf(user.contention)});
            }
            of_.copyRows(from.acquisitions, lock.acquisitions, range_);
        }
        for (const MemoryPool& from : part_.memoryPools) {
            if (std::ranges::none_of(from.allocations, [&](const Allocation& block) { return plan_.keeps(block); }))
                continue;
            const bool namesHeap = from.name == StringId::Empty && !label_.empty();
            MemoryPool& pool = all_.memoryPools.emplace_back(
                MemoryPool{builder_.intern(labelled(namesHeap ? "Heap" : part_.strings[from.name]))});
            for (Allocation block : from.allocations) {
                if (!plan_.keeps(block)) continue;
                if (block.freed > range_.end) block.freeStack = StackId::None;
                pool.allocations.push(of_.copyOf(block));
            }
        }
    }

    /// A part has none of this: it names the user, the machine, and the code and data of all the trace.
    void copyDescription() {
        for (const auto& [name, value] : part_.info.properties) all_.info.properties.push_back({name, labelled(value)});
        for (const auto& [path, text] : part_.info.sourceFiles) {
            if (of_.wasUsed(path)) all_.info.sourceFiles.try_emplace(of_(path), of_(text));
        }
        for (const Problem& problem : part_.problems.list())
            all_.problems.adopt({problem.kind, labelled(problem.message), problem.count, problem.offsets});
    }

    /// Whoever gets a part should know if its recording was damaged, but not the details, which may hold names.
    void copyDamage() {
        constexpr std::string_view kPrefix = "In the trace that this is a part of";
        for (const ProblemKind& kind :
             {problem::kCutOff, problem::kBadCompression, problem::kMalformedRecord, problem::kLostEvents}) {
            if (const std::uint64_t count = part_.problems.count(kind); count > 0)
                all_.problems.adopt({std::string(kind.key), fmt::format("{}: {}", kPrefix, kind.message), count});
        }
        std::uint64_t unfinished = 0;
        for (std::uint32_t number = 0; number < kept_.size(); ++number) {
            const IndexRange zones = kept_[number].zones;
            if (!zones.empty() && part_.zone({LaneId{number}, static_cast<ZoneIndex>(zones.last - 1)}).unfinished)
                ++unfinished;
        }
        all_.problems.report(problem::kUnfinishedZone, std::nullopt, {}, unfinished);
    }

    void copyInfo() {
        CaptureInfo& info = all_.info;
        if (merger_.parts_ == 0) info.clockBase = part_.info.clockBase;

        for (const auto& [name, symbol] : part_.info.symbols) {
            if (of_.wasUsed(name)) info.symbols.try_emplace(of_(name), Symbol{of_(symbol.file), symbol.line});
        }
        for (const auto& [name, code] : part_.info.code) {
            if (of_.wasUsed(name))
                info.code.try_emplace(
                    of_(name),
                    MachineCode{code.address, plan_.isWhole ? of_(code.bytes) : StringId::Empty, code.isArm});
        }
        plan_.isWhole ? copyDescription() : copyDamage();
        all_.format = all_.format.empty() || all_.format == part_.format ? part_.format : "several";
        all_.recordedAs = all_.recordedAs.empty() || all_.recordedAs == part_.recordedAs ? part_.recordedAs : "several";
        all_.hasCpuTimes = all_.hasCpuTimes || part_.hasCpuTimes;
        all_.hasSchedules = all_.hasSchedules || part_.hasSchedules;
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
    PartPlan plan_;
    SystemThreadId unnamed_ = SystemThreadId::None;
    std::vector<CopiedLane> kept_;  // by lane
    std::uint16_t cores_ = 0;
};

void TraceMerger::add(const Trace& part, Nanos shift, const std::string& label, const std::stop_token& stop,
                      const Excerpt& excerpt) {
    if (!label.empty() && part.callTotals()) part.requireTimes(label + " cannot share a timeline");
    if (excerpt.range != kAllTime) part.requireTimes("no range can be cut out");
    if (!kAllTime.contains(shift) || !kAllTime.contains({part.bounds.start + shift, part.bounds.end + shift}))
        throw Error(fmt::format("{} would be moved beyond 126 years", label));
    PartCopy(*this, part, shift, label, excerpt, stop).run();
    ++parts_;
}

Trace TraceMerger::finish(const std::stop_token& stop) {
    findOwnSlices(builder_.trace().cpus, builder_.trace().systemThreads, builder_.blocks());
    Trace trace = builder_.finish(stop);
    BigVector<Flow> flows;
    flows.reserve(flows_.size());
    const auto settled = [&](FlowEnd end, TrackId id) {
        const Track& track = trace.track(id);
        if (end.isInstant())
            return FlowEnd::ofInstant(track.messages[std::min<std::size_t>(end.instant(), track.messages.size() - 1)]);
        return FlowEnd({LaneId{raw(end.zone().lane) + track.firstLane}, end.zone().index});
    };
    for (auto [flow, fromTrack, toTrack] : flows_) {
        flow.from = settled(flow.from, fromTrack);
        flow.to = settled(flow.to, toTrack);
        flows.push_back(flow);
    }
    trace.flows = FlowTable(flows);
    return trace;
}

Trace excerptOf(const Trace& trace, const Excerpt& excerpt, const std::stop_token& stop) {
    const TimeRange range{std::max(excerpt.range.start, trace.known().start),
                          std::min(excerpt.range.end, trace.known().end)};
    if (range.start > range.end)
        throw Error(fmt::format("the range is outside the trace, which holds {}..{}",
                                formatDuration(trace.known().start - trace.bounds.start),
                                formatDuration(trace.known().end - trace.bounds.start)));
    Excerpt within = excerpt;
    if (trace.info.excerpt && trace.hasTimes()) within.range = range;
    TraceMerger merger;
    merger.add(trace, 0, {}, stop, within);
    Trace part = merger.finish(stop);
    part.info.excerpt = range;
    countStays(part.cpus, part.systemThreads);
    part.info.properties.push_back(
        {"Excerpt",
         fmt::format("{} of {}, with {} of {}. It starts at {} there, and at {} here", formatDuration(range.length()),
                     formatDuration(trace.bounds.length()), part.threadCount(),
                     formatCount(trace.threadCount(), "thread"), formatInstant(range.start - trace.bounds.start),
                     formatInstant(range.start - part.bounds.start))});
    return part;
}

}  // namespace zs
