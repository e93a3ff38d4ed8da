#include "core/formats/perfetto/tracks.h"

#include "core/base/hash.h"

namespace zs::perfetto {

FileTrack& Tracks::add() {
    return tracks_.emplace_back(FileTrack{.index = static_cast<std::uint32_t>(tracks_.size())});
}

FileTrack& Tracks::byUuid(std::uint64_t uuid) {
    FileTrack*& track = byUuid_[uuid];
    if (track == nullptr) track = &add();
    return *track;
}

FileTrack& Tracks::byThread(std::int64_t pid, std::int64_t tid) {
    FileTrack*& track = byThread_[{pid, tid}];
    if (track == nullptr) {
        track = &add();
        track->role = FileTrack::Role::Thread;
        track->pid = pid;
        track->tid = tid;
    }
    return *track;
}

void Tracks::readProcess(FileTrack& track, std::string_view descriptor) {
    track.role = FileTrack::Role::Process;
    std::string labels;
    std::string_view program;
    forEachField(descriptor, [&](const Field& field) {
        if (field.id == 1) track.pid = field.int32();
        if (field.id == 2 && program.empty()) program = field.bytes;
        if (field.id == 3) track.rank = field.int32();
        if (field.id == 6) track.name = context_.intern(field.bytes);
        if (field.id == 8) labels.append(labels.empty() ? "" : ", ").append(field.bytes);
    });
    if (track.name == StringId::Empty) track.name = context_.intern(program);
    if (!labels.empty()) track.labels = context_.intern(labels);
}

void Tracks::readThread(FileTrack& track, std::string_view descriptor) {
    const auto fields = fieldsOf<5>(descriptor);
    track.role = FileTrack::Role::Thread;
    track.pid = fields[1].int32();
    track.tid = fields[2].integer();
    if (fields[3]) track.rank = fields[3].int32();
    if (!fields[5].bytes.empty()) track.name = context_.intern(fields[5].bytes);
    byThread_[{track.pid, track.tid}] = &track;
}

void Tracks::describe(std::string_view descriptor) {
    constexpr std::uint64_t kNeverMerge = 2;
    constexpr std::uint64_t kMergeByKey = 3;
    const auto fields = fieldsOf<17>(descriptor);
    FileTrack& track = byUuid(fields[1].number);
    if (track.described == -kTimeLimit) track.described = context_.time.value_or(context_.latestTime);
    if (fields[5].number != 0) track.parent = &byUuid(fields[5].number);
    for (const Field& name : {fields[13], fields[10], fields[2]}) {
        if (!name.bytes.empty()) track.name = context_.intern(name.bytes);
    }
    if (fields[11].number <= raw(FileTrack::Order::ByRank) && fields[11])
        track.childOrder = static_cast<FileTrack::Order>(fields[11].number);
    if (fields[12]) track.rank = fields[12].int32();
    if (fields[15].number == kNeverMerge) track.mergeKey = hashNumbers({fields[1].number});
    if (fields[15].number == kMergeByKey) track.mergeKey = hashText(fields[16].bytes, fields[17].number);

    if (fields[4]) {
        readThread(track, fields[4].bytes);
    } else if (fields[3]) {
        readProcess(track, fields[3].bytes);
    } else if (fields[8]) {
        const auto [none, type, categories, unit, multiplier, incremental] = fieldsOf<5>(fields[8].bytes);
        track.role = FileTrack::Role::Counter;
        track.isThreadTime = type.number == 1;
        track.unit = unit.number == 1 || track.isThreadTime ? CounterUnit::Nanoseconds
                     : unit.number == 3                     ? CounterUnit::Bytes
                                                            : CounterUnit::Number;
        track.multiplier = multiplier.integer() > 0 ? static_cast<double>(multiplier.integer()) : 1;
        track.isIncremental = incremental.number != 0;
        if (track.name == StringId::Empty && type.number != 0)
            track.name = context_.intern(track.isThreadTime ? "thread_time" : "thread_instruction_count");
    }
}

void Tracks::describeLegacyProcess(std::string_view descriptor) {
    FileTrack& track = byUuid(hashText("process", fieldsOf<1>(descriptor)[1].number));
    readProcess(track, descriptor);
}

void Tracks::describeLegacyThread(std::string_view descriptor) {
    const auto fields = fieldsOf<7>(descriptor);
    Sequence& sequence = *context_.sequence;
    sequence.thread = {fields[1].int32(), fields[2].integer()};
    sequence.micros = fields[6].number;
    sequence.threadMicros = fields[7].number;
    readThread(byThread(sequence.thread->first, sequence.thread->second), descriptor);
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

void Tracks::bind(FileTrack& track, system::Tasks& tasks) {
    // A second descriptor for an id, whose events all follow the first one's, is a new owner of that id.
    const auto succeeds = [&](std::uint32_t id) {
        if (!track.hasEvents()) return false;
        const auto [used, isNew] = usedUntil_.try_emplace({track.role, id}, track.active.end);
        const bool follows = !isNew && used->second < track.active.start;
        used->second = std::max(used->second, track.active.end);
        return follows;
    };
    if (track.role == FileTrack::Role::Process) {
        ProcessId id = tasks.process(track.pid);
        if (succeeds(raw(id))) succeeds(raw(id = tasks.startProcess(track.pid)));
        Process& process = context_.trace.processes[raw(id)];
        if (track.name != StringId::Empty) process.name = track.name;
        if (track.labels != StringId::Empty) process.labels = track.labels;
        process.sortIndex = track.rank;
        track.process = id;
        return;
    }
    const auto current = [&] { return tasks.thread(track.tid, track.pid, system::Source::Program); };
    if (succeeds(raw(current()))) {
        tasks.startThread(track.tid);
        succeeds(raw(current()));
    }
    const SystemThreadId id = current();
    tasks.name(id, track.name, system::Source::Program);
    tasks.trackOf(id).sortIndex = track.rank;
    track.track = tasks[id].track;
    track.process = tasks.trackOf(id).process;
}

ProcessId Tracks::processOf(const FileTrack& track) {
    for (const FileTrack* above = &track; above != nullptr; above = above->parent) {
        if (above->process) return *above->process;
    }
    return context_.recording.tasks().noProcess();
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
        const auto order = track.parent == nullptr ? FileTrack::Order::ByRank : track.parent->childOrder;
        made.sortIndex = order == FileTrack::Order::ByRank   ? track.rank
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
                                .parent = parentOf(track)});
        for (const SeriesPoint& point : std::exchange(track.points, {}))
            builder.addCounterPoint(counter, {point.time, point.value * track.multiplier});
    }
}

}  // namespace zs::perfetto
