#include "core/build/merge.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/build/strips.h"
#include "core/model/labels.h"

namespace zs {

/// Translates the ids of one trace into those of the merged one.
class TraceMerger::PartCopy {
public:
    PartCopy(TraceMerger& merger, const Trace& part, Nanos shift, const std::string& label, const std::stop_token& stop)
        : merger_(merger),
          builder_(merger.builder_),
          all_(builder_.trace()),
          part_(part),
          shift_(shift),
          label_(label),
          stop_(stop),
          strings_(part.strings.size()),
          firstProcess_(all_.processes.size()),
          firstStack_(all_.stacks.size() - 1),
          firstThread_(all_.systemThreads.size()) {}

    void run() {
        builder_.cover(part_.bounds.start + shift_, part_.bounds.end + shift_);
        copyProcesses();
        copyTables();
        for (std::uint32_t id = 0; id < part_.tracks.size(); ++id) {
            if (tracks_[id] != TrackId::None) copyTrack(part_.tracks[id], tracks_[id]);
        }
        copyPoints();
        copyFrames();
        copyResources();
        copyCores();
        copyInfo();
    }

private:
    StringId of(StringId id) {
        StringId& known = strings_[raw(id)];
        return known != StringId::Empty ? known : known = builder_.intern(part_.strings[id]);
    }
    [[nodiscard]] ProcessId of(ProcessId id) const { return static_cast<ProcessId>(firstProcess_ + raw(id)); }
    [[nodiscard]] TrackId of(TrackId id) const { return id == TrackId::None ? id : tracks_[raw(id)]; }
    [[nodiscard]] StackId of(StackId id) const {
        return id == StackId::None ? id : static_cast<StackId>(firstStack_ + raw(id));
    }
    [[nodiscard]] SystemThreadId of(SystemThreadId id) const {
        return id == SystemThreadId::None ? id : static_cast<SystemThreadId>(firstThread_ + raw(id));
    }
    [[nodiscard]] SiteId of(SiteId id) const { return sites_[raw(id)]; }
    [[nodiscard]] TimeRange of(TimeRange time) const { return {time.start + shift_, time.end + shift_}; }
    [[nodiscard]] Life of(const Life& life) const {
        return {life.start ? std::optional(*life.start + shift_) : std::nullopt,
                life.end ? std::optional(*life.end + shift_) : std::nullopt};
    }
    Ident of(const Ident& ident) { return {ident.number, of(ident.text), ident.isText}; }
    ArgsId of(ArgsId id) {
        if (id == ArgsId::None) return id;
        std::vector<Arg> args = part_.args.list(id);
        for (Arg& arg : args)
            arg = {of(arg.key), arg.value.type == ArgType::Text
                                    ? ArgValue::ofText(of(static_cast<StringId>(arg.value.bits)))
                                    : arg.value};
        return all_.args.add(args);
    }
    /// `keyBase` is added to the keys from `leastKey` up.
    Strip of(const Strip& strip, std::size_t keyBase = 0, std::uint32_t leastKey = 0) {
        StripWriter writer(builder_.blocks());
        for (ZoneIndex index = 0; index < strip.size(); ++index) {
            const std::uint32_t key = strip.key(index);
            writer.append(of(strip.range(index)), key < leastKey ? key : static_cast<std::uint32_t>(key + keyBase));
        }
        return writer.finish();
    }
    template <class... Ids>
    void translate(Ids&... ids) {
        ((ids = of(ids)), ...);
    }
    std::string labelled(std::string_view name) const { return fmt::format("{} [{}]", name, label_); }

    void copyProcesses() {
        constexpr std::int64_t kSortRoom = std::int64_t{1} << 40;
        for (std::uint32_t id = 0; id < part_.processes.size(); ++id) {
            Process process = part_.processes[id];
            translate(process.pid, process.labels, process.commandLine, process.life);
            process.name = builder_.intern(labelled(processName(part_, ProcessId{id})));
            process.sortIndex = merger_.parts_ * 4 * kSortRoom + std::clamp(process.sortIndex, -kSortRoom, kSortRoom);
            if (process.parent) process.parent = of(*process.parent);
            builder_.addProcess(process);
        }
        // The builder makes the tracks of sampled stacks again.
        for (const Track& track : part_.tracks)
            tracks_.push_back(track.kind == TrackKind::Sampled
                                  ? TrackId::None
                                  : builder_.addTrack(track.kind, of(track.process), of(track.name)));
    }

    void copyTables() {
        for (std::uint32_t id = 1; id < part_.stacks.size(); ++id) {
            StackFrame frame = part_.stacks[StackId{id}];
            translate(frame.function, frame.file, frame.image, frame.caller);
            all_.stacks.add(frame);
        }
        for (Site site : part_.sites) {
            translate(site.name, site.function, site.file);
            sites_.push_back(sites_.empty() ? SiteId::None : builder_.site(site));
        }
        for (ZoneNote note : part_.notes) {
            translate(note.label, note.text, note.stack, note.thread);
            if (note.issued != TimeRange()) translate(note.issued);
            notes_.push_back(builder_.note(note));
        }
    }

    void copyTrack(const Track& from, TrackId id) {
        Track& track = all_.tracks[raw(id)];
        track.tid = of(from.tid);
        track.sortIndex = from.sortIndex;
        track.parent = of(from.parent);
        track.life = of(from.life);
        track.isFiber = from.isFiber;
        for (const Sample& sample : from.samples) track.samples.push({sample.time + shift_, of(sample.stack)});
        for (const Sample& sample : from.waitStacks) track.waitStacks.push({sample.time + shift_, of(sample.stack)});
        std::vector<Run> runs;
        for (Run run : from.schedule.runs) {
            translate(run.time, run.waker, run.host, run.endReason, run.endState, run.blockedIn);
            run.ready += shift_;
            run.cpu += merger_.cores_;
            runs.push_back(run);
        }
        if (!runs.empty()) track.schedule = buildSchedule(runs, builder_.blocks());

        std::vector<Lane> lanes;
        for (const Lane& lane : std::span(part_.lanes).subspan(from.firstLane, from.laneCount)) {
            LaneWriter writer(builder_.blocks(), id, lane.depth());
            for (ZoneIndex index = 0; index < lane.size(); ++index) {
                throwIfStopped(stop_);
                Zone zone = lane.zone(index);
                zone.start += shift_;
                translate(zone.facts.site, zone.facts.category, zone.facts.args);
                zone.facts.note = notes_[raw(zone.facts.note)];
                writer.append(zone);
            }
            lanes.push_back(writer.finish());
        }
        builder_.addLanes(id, std::move(lanes));
    }

    void copyPoints() {
        for (Message message : part_.messages) {
            message.time += shift_;
            translate(message.args, message.thread, message.text, message.stack, message.category);
            builder_.addMessage(message);
        }
        for (const Counter& from : part_.counters) {
            const CounterId id = builder_.addCounter(
                {of(from.process), of(from.name), from.unit, from.color, from.steps, from.filled, of(from.parent)});
            if (from.cpu) all_.counters.back().cpu = static_cast<std::uint16_t>(*from.cpu + merger_.cores_);
            for (std::size_t index = 0; index < from.points.size(); ++index)
                builder_.addCounterPoint(id, {from.points[index].time + shift_, from.points[index].value});
        }
        const auto withinTrack = [&](ZoneId zone) {
            return ZoneId{LaneId{raw(zone.lane) - part_.track(part_.lane(zone.lane).track()).firstLane}, zone.index};
        };
        for (std::size_t index = 0; index < part_.flows.size(); ++index) {
            const Flow& flow = part_.flows[index];
            merger_.flows_.push_back({{withinTrack(flow.from), withinTrack(flow.to), flow.fromTime + shift_,
                                       flow.toTime + shift_, flow.isLink},
                                      of(part_.lane(flow.from.lane).track()),
                                      of(part_.lane(flow.to.lane).track())});
        }
    }

    void copyFrames() {
        for (const FrameSet& set : part_.frameSets)
            all_.frameSets.push_back({labelled(set.title()), of(set.frames, all_.frameImages.size(), 1), set.continuous,
                                      set.firstWhole, set.endOfWhole, set.openingTitles, set.numberOfFirst});
        for (std::size_t index = 0; index < part_.frameImages.size(); ++index)
            all_.frameImages.add(part_.frameImages.shape(index), part_.frameImages.blocks(index));
    }

    void copyResources() {
        for (const Lock& from : part_.locks) {
            Lock& lock = all_.locks.emplace_back(
                Lock{of(from.name), of(from.site), from.shared, from.contended, from.eventCount});
            for (const LockUser& user : from.users)
                lock.users.push_back({of(user.thread), of(user.states), of(user.contention)});
            for (const auto& [asked, obtained, released] : from.acquisitions)
                lock.acquisitions.push({asked + shift_, obtained + shift_, released + shift_});
        }
        for (const MemoryPool& from : part_.memoryPools) {
            MemoryPool& pool = all_.memoryPools.emplace_back(MemoryPool{
                builder_.intern(labelled(from.name == StringId::Empty ? "Heap" : part_.strings[from.name]))});
            for (Allocation block : from.allocations) {
                block.time += shift_;
                if (block.freed != Allocation::kNeverFreed) block.freed += shift_;
                translate(block.stack, block.freeStack, block.thread, block.freeThread);
                pool.allocations.push(block);
            }
        }
    }

    /// Each file's cores are numbered on from the last one's.
    void copyCores() {
        for (SystemThread thread : part_.systemThreads) {
            translate(thread.name, thread.processName, thread.track);
            thread.slices.clear();
            all_.systemThreads.push_back(std::move(thread));
        }
        std::size_t cores = part_.cpus.size();
        if (cores > 0) {
            all_.info.wholeSystem = part_.info.wholeSystem && (all_.cpus.empty() || all_.info.wholeSystem);
            all_.cpus.resize(merger_.cores_);
        }
        for (const Cpu& cpu : part_.cpus) all_.cpus.push_back({.slices = of(cpu.slices, firstThread_)});
        for (const Counter& counter : part_.counters)
            cores = std::max<std::size_t>(cores, counter.cpu ? *counter.cpu + 1 : 0);
        if (merger_.cores_ + cores > UINT16_MAX) throw Error("the files have too many cores together");
        merger_.cores_ += static_cast<std::uint16_t>(cores);
    }

    void copyInfo() {
        CaptureInfo& info = all_.info;
        for (const auto& [name, value] : part_.info.properties) info.properties.push_back({name, labelled(value)});
        if (const auto& crash = part_.info.crash; crash && !info.crash)
            info.crash = {crash->time + shift_, of(crash->thread), of(crash->reason), of(crash->stack)};
        if (part_.sampleCount() > 0 && info.samplingPeriod == 0) info.samplingPeriod = part_.info.samplingPeriod;
        if (part_.sampleCount() > 0 && info.samplingPeriod != part_.info.samplingPeriod)
            all_.problems.report(problem::kUnsupported, std::nullopt, labelled("a second sampling period"));
        for (const auto& [name, symbol] : part_.info.symbols)
            info.symbols.try_emplace(of(name), Symbol{of(symbol.file), symbol.line});
        for (const auto& [path, text] : part_.info.sourceFiles) info.sourceFiles.try_emplace(of(path), of(text));
        all_.format = all_.format.empty() || all_.format == part_.format ? part_.format : "several";
        all_.hasCpuTimes = all_.hasCpuTimes || part_.hasCpuTimes;
        for (const Problem& problem : part_.problems.list())
            all_.problems.adopt({problem.kind, labelled(problem.message), problem.count, problem.offsets});
    }

    TraceMerger& merger_;
    TraceBuilder& builder_;
    Trace& all_;
    const Trace& part_;
    Nanos shift_;
    const std::string& label_;
    const std::stop_token& stop_;
    std::vector<StringId> strings_;
    std::vector<SiteId> sites_;
    std::vector<NoteId> notes_;
    std::vector<TrackId> tracks_;
    std::size_t firstProcess_;
    std::size_t firstStack_;
    std::size_t firstThread_;
};

void TraceMerger::add(const Trace& part, Nanos shift, const std::string& label, const std::stop_token& stop) {
    if (part.hasOnlyTotals()) throw Error(fmt::format("{} cannot share a timeline: {}", label, kOnlyTotals));
    if (!kAllTime.contains(shift) || !kAllTime.contains({part.bounds.start + shift, part.bounds.end + shift}))
        throw Error(fmt::format("{} would be moved beyond 126 years", label));
    PartCopy(*this, part, shift, label, stop).run();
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

}  // namespace zs
