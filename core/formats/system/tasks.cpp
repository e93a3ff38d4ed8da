#include "core/formats/system/tasks.h"

namespace zs::system {

void Tasks::adoptExisting() {
    for (std::size_t index = 0; index < trace_.processes.size(); ++index) {
        const Process& process = trace_.processes[index];
        if (!process.isReal) noProcess_ = static_cast<ProcessId>(index);
        else if (!process.pid.isText) processes_[process.pid.number] = static_cast<ProcessId>(index);
    }
    for (std::size_t index = 0; index < trace_.tracks.size(); ++index) {
        const Track& track = trace_.tracks[index];
        if (track.kind != TrackKind::Thread || track.tid.isText) continue;
        threads_[track.tid.number] = static_cast<SystemThreadId>(tasks_.size());
        tasks_.push_back({.tid = track.tid.number,
                          .track = static_cast<TrackId>(index),
                          .processSource = Source::Program,
                          .nameSource = track.name == StringId::Empty ? Source::None : Source::Program});
    }
}

std::int64_t Tasks::alias(std::uint64_t space, std::int64_t id) {
    const auto [entry, isNew] = aliases_.try_emplace({space, id}, kFirstAlias + std::ssize(aliased_));
    if (isNew) aliased_.emplace_back(id, space < kMostMachines ? static_cast<std::uint8_t>(space) : 0);
    return entry->second;
}

std::pair<std::int64_t, std::uint8_t> Tasks::shown(std::int64_t id) const {
    return id >= kFirstAlias && id - kFirstAlias < std::ssize(aliased_) ? aliased_[id - kFirstAlias]
                                                                        : std::pair(id, std::uint8_t{0});
}

ProcessId Tasks::noProcess() {
    if (!noProcess_)
        noProcess_ = builder_.addProcess({.pid = {.isText = true}, .name = builder_.intern("System"), .isReal = false});
    return *noProcess_;
}

ProcessId Tasks::process(std::int64_t pid) {
    const auto live = processes_.find(pid);
    return live != processes_.end() ? live->second : startProcess(pid);
}

ProcessId Tasks::startProcess(std::int64_t pid) {
    const ProcessId id = processes_[pid] =
        builder_.addProcess({.pid = {.number = shown(pid).first}, .machine = shown(pid).second});
    const auto main = threads_.find(pid);
    if (main != threads_.end() && (*this)[main->second].processSource == Source::None)
        assign(main->second, id, Source::Kernel);
    return id;
}

SystemThreadId Tasks::startThread(std::int64_t tid, std::optional<ProcessId> owner) {
    const auto id = threads_[tid] = static_cast<SystemThreadId>(tasks_.size());
    const auto own = processes_.find(tid);
    const bool isMain = own != processes_.end();
    tasks_.push_back({.tid = tid,
                      .track = builder_.addTrack(TrackKind::Thread, isMain  ? own->second
                                                                    : owner ? *owner
                                                                            : noProcess()),
                      .processSource = isMain ? Source::Kernel : Source::None});
    std::tie(trackOf(id).tid.number, trackOf(id).system.machine) = shown(tid);
    return id;
}

SystemThreadId Tasks::thread(std::int64_t tid, std::int64_t pid, Source source) {
    SystemThreadId id = threads_.contains(tid) ? thread(tid) : startThread(tid, process(pid));
    const Task& task = (*this)[id];
    // A marker's pid is the program's own idea, which is not the kernel's inside a container.
    if (source == Source::Marker && (task.processSource > source || task.openMarkers > 0)) return id;
    const Source known = task.processSource;
    const ProcessId owner = process(pid);
    if (trackOf(id).process != owner && known >= std::min(source, Source::Kernel)) id = startThread(tid);
    assign(id, owner, std::max(source, (*this)[id].processSource));
    return id;
}

void Tasks::assign(SystemThreadId id, ProcessId process, Source source) {
    trackOf(id).process = process;
    (*this)[id].processSource = source;
}

SystemThreadId Tasks::spawn(SystemThreadId parent, std::int64_t tid, bool sameProcess, Nanos time) {
    threads_.erase(tid);
    processes_.erase(tid);
    if (parent == SystemThreadId::None) sameProcess = false;
    if (!sameProcess) {
        const ProcessId child = startProcess(tid);
        trace_.processes[raw(child)].life.start = time;
        if (parent != SystemThreadId::None) forks_.emplace_back(child, parent);
    }
    const SystemThreadId id = startThread(tid);
    trackOf(id).life.start = time;
    if (sameProcess) {
        (*this)[id].creator = parent;
        assign(id, trackOf(parent).process, (*this)[parent].processSource);
    }
    return id;
}

void Tasks::end(std::int64_t tid, Nanos time) {
    if (const auto thread = threads_.extract(tid)) trackOf(thread.mapped()).life.end = time;
    if (const auto process = processes_.extract(tid)) trace_.processes[raw(process.mapped())].life.end = time;
}

void Tasks::name(SystemThreadId id, StringId name, Source source) {
    if (name == StringId::Empty || source < (*this)[id].nameSource) return;
    (*this)[id].nameSource = source;
    if (std::exchange((*this)[id].name, name) != name) trackOf(id).name = name;
}

Process& Tasks::describeProcess(std::int64_t pid, std::int64_t parent, StringId name, StringId commandLine) {
    const auto above = parent > 0 ? std::optional(process(parent)) : std::nullopt;
    Process& own = trace_.processes[raw(process(pid))];
    if (!own.parent) own.parent = above;
    if (name != StringId::Empty) std::tie(own.name, own.commandLine) = std::pair(name, commandLine);
    return own;
}

void Tasks::finish() {
    for (const auto& [child, creator] : forks_) {
        if ((*this)[creator].processSource != Source::None)
            trace_.processes[raw(child)].parent = trackOf(creator).process;
    }
    for (std::size_t index = 0; index < tasks_.size(); ++index) {
        const auto id = static_cast<SystemThreadId>(index);
        const Task& task = tasks_[index];
        if (task.processSource == Source::None && task.creator)
            assign(id, trackOf(*task.creator).process, (*this)[*task.creator].processSource);
        const Track& track = trackOf(id);
        Process& process = trace_.processes[raw(track.process)];
        if (process.name == StringId::Empty && track.tid == process.pid) process.name = track.name;
    }
}

}  // namespace zs::system
