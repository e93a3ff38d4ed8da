#include "core/formats/perfetto/tracks.h"

#include "core/base/hash.h"
#include "core/base/text.h"

namespace zs::perfetto {

FileTrack& Tracks::add() {
    return tracks_.emplace_back(
        FileTrack{.index = static_cast<std::uint32_t>(tracks_.size()), .machine = context_.machine});
}

FileTrack& Tracks::byUuid(std::uint64_t uuid) {
    const std::pair key(context_.machine, uuid);
    auto& [recentKey, recent] = recent_[uuid * 0x9E3779B97F4A7C15 >> 58];
    if (recent != nullptr && recentKey == key) return *recent;
    FileTrack*& track = byUuid_[key];
    if (track == nullptr) track = &add();
    recentKey = key;
    return *(recent = track);
}

FileTrack& Tracks::byThread(std::int64_t pid, std::int64_t tid) {
    FileTrack*& track = byThread_[{context_.machine, pid, tid}];
    if (track == nullptr) {
        track = &add();
        track->role = FileTrack::Role::Thread;
        track->pid = pid;
        track->tid = tid;
    }
    return *track;
}

FileTrack& Tracks::byProcess(const FileTrack& member) {
    FileTrack& track = byUuid(hashText("process", static_cast<std::uint64_t>(member.pid)));
    track.role = FileTrack::Role::Process;
    track.pid = member.pid;
    track.writerPid = member.writerPid;
    return track;
}

FileTrack& Tracks::global() {
    FileTrack& track = byUuid(hashText("global"));
    track.name = context_.builder.intern("Global events");
    return track;
}

void Tracks::readProcess(FileTrack& track, std::string_view descriptor) {
    track.writerPid = context_.writerPid;
    track.role = FileTrack::Role::Process;
    track.isDescribed = true;
    std::string labels;
    std::string_view program;
    forEachField(descriptor, [&](const Field& field) {
        if (field.id == pb::ProcessDescriptor::Pid) track.pid = field.int32();
        if (field.id == pb::ProcessDescriptor::Cmdline && program.empty()) program = field.bytes;
        if (field.id == pb::ProcessDescriptor::LegacySortIndex) track.sortIndex = field.int32();
        if (field.id == pb::ProcessDescriptor::ProcessName) track.name = context_.intern(field.bytes);
        if (field.id == pb::ProcessDescriptor::ProcessLabels) appendItem(labels, ", ", field.bytes);
    });
    if (track.name == StringId::Empty) track.name = context_.intern(program);
    if (!labels.empty()) track.labels = context_.intern(labels);
}

void Tracks::readThread(FileTrack& track, std::string_view descriptor) {
    const auto fields = fieldsOf<pb::ThreadDescriptor::ReferenceThreadInstructionCount>(descriptor);
    track.writerPid = context_.writerPid;
    track.role = FileTrack::Role::Thread;
    track.pid = fields[pb::ThreadDescriptor::Pid].int32();
    track.tid = fields[pb::ThreadDescriptor::Tid].integer();
    if (fields[pb::ThreadDescriptor::LegacySortIndex])
        track.sortIndex = fields[pb::ThreadDescriptor::LegacySortIndex].int32();
    if (!fields[pb::ThreadDescriptor::ThreadName].bytes.empty())
        track.name = context_.intern(fields[pb::ThreadDescriptor::ThreadName].bytes);
    byThread_[{context_.machine, track.pid, track.tid}] = &track;
    Sequence& sequence = *context_.sequence;
    sequence.thread = &track;
    sequence.hasBase = true;
    sequence.micros = fields[pb::ThreadDescriptor::ReferenceTimestampUs].number;
    sequence.threadMicros = fields[pb::ThreadDescriptor::ReferenceThreadTimeUs].number;
    sequence.instructions = fields[pb::ThreadDescriptor::ReferenceThreadInstructionCount].number;
}

void Tracks::describe(std::string_view descriptor) {
    constexpr std::uint64_t kNeverMerge = 2;
    constexpr std::uint64_t kMergeByKey = 3;
    constexpr std::uint64_t kThreadTime = 1;
    constexpr std::uint64_t kInstructionCount = 2;
    constexpr std::uint64_t kNanoseconds = 1;
    constexpr std::uint64_t kBytes = 3;
    const auto fields = fieldsOf<pb::TrackDescriptor::ThreadOrdering>(descriptor);
    FileTrack& track = byUuid(fields[pb::TrackDescriptor::Uuid].number);
    if (track.described == -kTimeLimit) track.described = context_.time.value_or(context_.latestTime);
    if (fields[pb::TrackDescriptor::ParentUuid].number != 0)
        track.parent = &byUuid(fields[pb::TrackDescriptor::ParentUuid].number);
    // As in Perfetto, a name that tracks are merged by holds once events have used it.
    const bool keepsName =
        track.role == FileTrack::Role::Custom && !track.mergeKey && track.hasEvents() && track.name != StringId::Empty;
    for (const Field& name : {fields[pb::TrackDescriptor::AtraceName], fields[pb::TrackDescriptor::StaticName],
                              fields[pb::TrackDescriptor::Name]}) {
        if (!name.bytes.empty() && !keepsName) track.name = context_.intern(name.bytes);
    }
    if (fields[pb::TrackDescriptor::Description])
        track.description = context_.intern(fields[pb::TrackDescriptor::Description].bytes);
    if (fields[pb::TrackDescriptor::Uuid].number == 0) {
        ranksProcesses_ = ranksProcesses_ || fields[pb::TrackDescriptor::ProcessOrdering].number != 0;
        ranksThreads_ = ranksThreads_ || fields[pb::TrackDescriptor::ThreadOrdering].number != 0;
    }
    if (fields[pb::TrackDescriptor::State]) track.hasStates = true;
    if (fields[pb::TrackDescriptor::ChildOrdering].number <= raw(FileTrack::Order::ByRank) &&
        fields[pb::TrackDescriptor::ChildOrdering])
        track.childOrder = static_cast<FileTrack::Order>(fields[pb::TrackDescriptor::ChildOrdering].number);
    if (fields[pb::TrackDescriptor::SiblingOrderRank])
        track.rank = fields[pb::TrackDescriptor::SiblingOrderRank].int32();
    if (fields[pb::TrackDescriptor::SiblingMergeBehavior].number == kNeverMerge)
        track.mergeKey = hashNumbers({fields[pb::TrackDescriptor::Uuid].number});
    if (fields[pb::TrackDescriptor::SiblingMergeBehavior].number == kMergeByKey)
        track.mergeKey = hashText(fields[pb::TrackDescriptor::SiblingMergeKey].bytes,
                                  fields[pb::TrackDescriptor::SiblingMergeKeyInt].number);

    if (fields[pb::TrackDescriptor::Thread]) {
        readThread(track, fields[pb::TrackDescriptor::Thread].bytes);
        if (const Field sandboxed =
                fieldOf<pb::ChromeThread::IsSandboxedTid>(fields[pb::TrackDescriptor::ChromeThread].bytes))
            track.isSandboxed = sandboxed.number != 0;
    } else if (fields[pb::TrackDescriptor::Process]) {
        readProcess(track, fields[pb::TrackDescriptor::Process].bytes);
    } else if (fields[pb::TrackDescriptor::Counter]) {
        const auto [none, type, categories, unit, multiplier, incremental, unitName] =
            fieldsOf<6>(fields[pb::TrackDescriptor::Counter].bytes);
        track.role = FileTrack::Role::Counter;
        track.isThreadTime = type.number == kThreadTime;
        track.isInstructionCount = type.number == kInstructionCount;
        track.unit = unit.number == kNanoseconds || track.isThreadTime ? CounterUnit::Nanoseconds
                     : unit.number == kBytes                           ? CounterUnit::Bytes
                                                                       : CounterUnit::Number;
        track.multiplier = multiplier.integer() > 0 ? static_cast<double>(multiplier.integer()) : 1;
        track.isIncremental = incremental.number != 0;
        if (track.unit == CounterUnit::Number) track.unitName = context_.intern(unitName.bytes);
        if (track.name == StringId::Empty && type.number != 0)
            track.name = context_.intern(track.isThreadTime ? "thread_time" : "thread_instruction_count");
    }
}

void Tracks::describeLegacyProcess(std::string_view descriptor) {
    FileTrack& track = byUuid(hashText("process", fieldOf<pb::ProcessDescriptor::Pid>(descriptor).number));
    readProcess(track, descriptor);
}

void Tracks::describeLegacyThread(std::string_view descriptor) {
    const auto fields = fieldsOf<pb::ThreadDescriptor::Tid>(descriptor);
    readThread(byThread(fields[pb::ThreadDescriptor::Pid].int32(), fields[pb::ThreadDescriptor::Tid].integer()),
               descriptor);
}

void Tracks::beforeReplay() {
    constexpr std::size_t kMostAncestors = 32;
    for (FileTrack& track : tracks_) {
        std::size_t count = 0;
        for (const FileTrack* above = track.parent; above != nullptr && count <= kMostAncestors; above = above->parent)
            ++count;
        if (count <= kMostAncestors) continue;
        context_.trace.problems.report(problem::kBadValue, std::nullopt,
                                       "the parent of a track that is its own ancestor, or too deep");
        track.parent = nullptr;
    }
    for (const FileTrack& track : tracks_) {
        for (FileTrack* above = track.parent; above != nullptr && track.hasEvents(); above = above->parent) {
            above->noteEvent(track.active.start);
            above->noteEvent(track.active.end);
        }
    }
    for (const FileTrack::Role role : {FileTrack::Role::Process, FileTrack::Role::Thread}) {
        for (FileTrack& track : tracks_) {
            if (track.role == role)
                context_.recording.at(track.hasEvents() ? track.active.start : track.described,
                                      [this, &track](system::Tasks& tasks) { bind(track, tasks); });
        }
    }
}

std::pair<std::int64_t, std::int64_t> Tracks::idsOf(const FileTrack& track) {
    system::Recording& recording = context_.recording;
    std::ignore = recording.setMachine(track.machine);  // its packets were read, so it is known
    const std::int64_t writer = recording.idOf(track.writerPid);
    const std::optional<std::int64_t> outerPid = context_.namespaces.outerId(writer, track.pid);
    const std::int64_t pid = outerPid.value_or(recording.idOf(track.pid));
    if (const auto tid = outerPid ? context_.namespaces.outerId(writer, track.tid) : std::nullopt) return {pid, *tid};
    if (!outerPid && (!track.isSandboxed || track.tid == track.pid)) return {pid, recording.idOf(track.tid)};
    return {pid, recording.tasks().alias(hashText("inside", static_cast<std::uint64_t>(pid)), track.tid)};
}

void Tracks::bind(FileTrack& track, system::Tasks& tasks) {
    const std::pair<std::int64_t, std::int64_t> ids = idsOf(track);
    // A second descriptor for an id, whose events all follow the first one's, is a new owner of that id.
    const auto succeeds = [&](std::uint32_t id) {
        if (!track.hasEvents()) return false;
        const auto [used, isNew] = usedUntil_.try_emplace({track.role, id}, track.active.end);
        const bool follows = !isNew && used->second < track.active.start;
        used->second = std::max(used->second, track.active.end);
        return follows;
    };
    if (track.role == FileTrack::Role::Process) {
        ProcessId id = tasks.process(ids.first);
        // So is one with no events that comes after them, under another name.
        const auto used = usedUntil_.find({track.role, raw(id)});
        const bool renames = !track.hasEvents() && used != usedUntil_.end() && used->second < track.described &&
                             track.name != StringId::Empty && track.name != context_.trace.process(id).name;
        if (track.isDescribed && (renames || succeeds(raw(id)))) succeeds(raw(id = tasks.startProcess(ids.first)));
        Process& process = context_.trace.processes[raw(id)];
        if (track.name != StringId::Empty) process.name = track.name;
        if (track.labels != StringId::Empty) process.labels = track.labels;
        if (track.isDescribed)
            process.sortIndex = ranksProcesses_ ? track.rank.value_or(track.sortIndex) : track.sortIndex;
        track.process = id;
        return;
    }
    const auto current = [&] { return tasks.thread(ids.second, ids.first, system::Source::Program); };
    if (succeeds(raw(current()))) {
        tasks.startThread(ids.second);
        succeeds(raw(current()));
    }
    const SystemThreadId id = current();
    tasks.name(id, track.name, system::Source::Program);
    tasks.trackOf(id).sortIndex = ranksThreads_ ? track.rank.value_or(track.sortIndex) : track.sortIndex;
    tasks.trackOf(id).system.args = argsOf(track);
    track.track = tasks[id].track;
    track.process = tasks.trackOf(id).process;
}

ProcessId Tracks::processOf(const FileTrack& track) {
    for (const FileTrack* above = &track; above != nullptr; above = above->parent) {
        if (above->process) return *above->process;
    }
    return context_.recording.tasks().noProcess();
}

ArgsId Tracks::argsOf(const FileTrack& track) {
    constexpr std::array<std::string_view, 4> kOrders{"", "lexicographic", "chronological", "explicit"};
    std::vector<Arg> args;
    if (track.childOrder != FileTrack::Order::Unknown)
        args.push_back(context_.arg("child_ordering", kOrders[raw(track.childOrder)]));
    if (track.rank) args.push_back(context_.arg("sibling_order_rank", ArgValue::ofInt(*track.rank)));
    if (track.description != StringId::Empty)
        args.push_back(context_.arg("description", ArgValue::ofText(track.description)));
    return context_.trace.args.add(args);
}

TrackId Tracks::parentOf(FileTrack& track) {
    return track.parent == nullptr || track.role == FileTrack::Role::Process ||
                   track.parent->role == FileTrack::Role::Process
               ? TrackId::None
               : trackOf(*track.parent);
}

TrackId Tracks::trackOf(FileTrack& track) {
    if (track.track != TrackId::None) return track.track;
    TraceBuilder& builder = context_.builder;
    const TrackId parent = parentOf(track);
    const ProcessId process = processOf(track);
    StringId name = track.role == FileTrack::Role::Process ? builder.intern("Process events") : track.name;
    if (name == StringId::Empty)
        name = track.firstEventName != StringId::Empty ? track.firstEventName : builder.intern("Track");
    const auto [entry, isNew] = merged_.try_emplace({process, parent, track.mergeKey.value_or(raw(name))});
    if (isNew) {
        entry->second = builder.addTrack(TrackKind::Custom, process, name);
        Track& made = context_.trace.tracks.back();
        made.parent = parent;
        made.system.args = argsOf(track);
        if (track.hasStates) made.system.type = builder.intern("state_track_event");
        const auto order = track.parent == nullptr ? FileTrack::Order::ByRank : track.parent->childOrder;
        made.sortIndex = order == FileTrack::Order::ByRank   ? track.rank.value_or(0)
                         : order == FileTrack::Order::ByTime ? track.active.start
                                                             : 0;
    }
    return track.track = entry->second;
}

void Tracks::afterReplay() {
    TraceBuilder& builder = context_.builder;
    for (FileTrack& track : tracks_) {
        if (track.strand) builder.attach(*track.strand, trackOf(track));
        if (track.points.empty()) continue;
        const StringId name = track.name != StringId::Empty ? track.name : track.firstEventName;
        const CounterId counter =
            builder.addCounter({.process = processOf(track),
                                .name = name != StringId::Empty ? name : builder.intern("Counter"),
                                .unit = track.unit,
                                .parent = parentOf(track),
                                .system = {builder.intern("counter_track_event"), argsOf(track)}});
        context_.trace.counters.back().unitName = context_.trace.strings[track.unitName];
        for (const SeriesPoint& point : std::exchange(track.points, {}))
            builder.addCounterPoint(counter, {point.time, point.value * track.multiplier});
    }
}

}  // namespace zs::perfetto
