#pragma once

#include <absl/container/flat_hash_map.h>

#include "core/builder/trace_builder.h"

namespace zs::system {

inline constexpr std::size_t kMostMachines = 15;

/// Where a fact about a thread comes from. A later one of these overrules an earlier one.
enum class Source : std::uint8_t { None, Marker, Kernel, Listing, Program };

/// One thread. Its number among all is its SystemThreadId.
struct Task {
    std::int64_t tid = 0;
    TrackId track{};
    Source processSource = Source::None;
    Source nameSource = Source::None;
    StringId name{};  ///< As on its track, which is slower to reach.
    std::optional<SystemThreadId> creator;  ///< A thread of the same process.
    std::optional<StrandId> markers;
    std::uint32_t openMarkers = 0;
    TieCounter ties;  ///< Of its markers.
    std::vector<bool> openBinderZones;  ///< Whether each is a call, and not the work on one.
    /// What it last gave the binder driver, which a failure then is about; Nothing if that is the open call.
    enum class Sent : std::uint8_t { Nothing, Reply, WithoutZone } sent = Sent::Nothing;
};

/// Which thread and process each id means at the present moment. It is told of events in time order, so an id
/// that is used again is a new thread or process.
class Tasks {
public:
    explicit Tasks(TraceBuilder& builder) : builder_(builder), trace_(builder.trace()) {}

    /// Stands for an id that the kernel of the recording machine did not give, such as a guest's or a sandbox's, in all
    /// the calls below. It is shown as `id`, and equals only the same id of the same `space`. The first spaces are the
    /// machines.
    std::int64_t alias(std::uint64_t space, std::int64_t id);
    /// Takes over the threads and processes that another reader has put into the trace.
    void adoptExisting();

    SystemThreadId thread(std::int64_t tid) {
        const auto live = threads_.find(tid);
        return live != threads_.end() ? live->second : startThread(tid);
    }
    /// The same, with its process. One that is known to be in another process is taken to have ended.
    SystemThreadId thread(std::int64_t tid, std::int64_t pid, Source source);
    ProcessId process(std::int64_t pid);
    /// Holds what belongs to no process, and the threads whose process is not known.
    ProcessId noProcess();

    // These end any earlier one with the id.
    SystemThreadId startThread(std::int64_t tid, std::optional<ProcessId> owner = {});
    ProcessId startProcess(std::int64_t pid);
    /// The parent is None for the idle task.
    SystemThreadId spawn(SystemThreadId parent, std::int64_t tid, bool sameProcess, Nanos time);
    void end(std::int64_t tid, Nanos time);

    void name(SystemThreadId id, StringId name, Source source);
    /// From a list of the processes. The first parent stays, since an orphan is later given to another.
    Process& describeProcess(std::int64_t pid, std::int64_t parent, StringId name, StringId commandLine);

    Task& operator[](SystemThreadId id) { return tasks_[raw(id)]; }
    [[nodiscard]] std::size_t size() const { return tasks_.size(); }
    Track& trackOf(SystemThreadId id) { return trace_.tracks[raw(tasks_[raw(id)].track)]; }

    /// Fills in what only the whole trace tells: threads' processes, and processes' names.
    void finish();

private:
    static constexpr std::int64_t kFirstAlias = std::int64_t{1} << 62;

    /// With its machine.
    [[nodiscard]] std::pair<std::int64_t, std::uint8_t> shown(std::int64_t id) const;
    void assign(SystemThreadId id, ProcessId process, Source source);

    TraceBuilder& builder_;
    Trace& trace_;
    std::vector<Task> tasks_;
    absl::flat_hash_map<std::int64_t, SystemThreadId> threads_;
    absl::flat_hash_map<std::int64_t, ProcessId> processes_;
    std::optional<ProcessId> noProcess_;
    std::vector<std::pair<ProcessId, SystemThreadId>> forks_;  // a thread's process may be known only later
    absl::flat_hash_map<std::pair<std::uint64_t, std::int64_t>, std::int64_t> aliases_;
    std::vector<std::pair<std::int64_t, std::uint8_t>> aliased_;
};

}  // namespace zs::system
