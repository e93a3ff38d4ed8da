#pragma once

#include <deque>

#include "core/formats/perfetto/context.h"

namespace zs::perfetto {

/// A track as the file has it. Its descriptor may come before its events, after them, or never, so what it stands
/// for is only settled at the end.
struct FileTrack {
    enum class Role : std::uint8_t { Custom, Process, Thread, Counter };
    /// The values of TrackDescriptor.ChildTracksOrdering.
    enum class Order : std::uint8_t { Unknown, ByName, ByTime, ByRank };

    std::uint32_t index = 0;
    Role role = Role::Custom;
    FileTrack* parent = nullptr;
    StringId name{};
    Nanos described = -kTimeLimit;
    Order childOrder = Order::Unknown;
    std::optional<std::int64_t> rank;
    StringId description{};
    bool hasStates = false;  ///< Each event ends the last, and one with a name begins the next.
    std::optional<std::uint64_t> mergeKey;  ///< Siblings with equal keys are one track; without, those of one name.

    // As the program gave them.
    std::int64_t pid = 0;
    std::int64_t tid = 0;
    bool isSandboxed = false;  ///< Its tid is not the kernel's.
    std::uint64_t machine = 0;
    std::int64_t writerPid = 0;
    StringId labels{};
    std::int64_t sortIndex = 0;  ///< Of a process or a thread, whose rank holds only if the root track says so.
    bool isDescribed = false;  ///< A process has a descriptor, and is not only named by an event.

    CounterUnit unit = CounterUnit::Number;
    StringId unitName{};
    double multiplier = 1;
    bool isIncremental = false;
    bool isThreadTime = false;
    bool isInstructionCount = false;

    // Its events.
    std::optional<StrandId> strand;
    std::vector<SeriesPoint> points;
    TimeRange active{kTimeLimit, -kTimeLimit};
    StringId firstEventName{};
    TieCounter ties;
    bool hasWholeZones = false;  ///< So the order of its events does not show how they nest.
    std::vector<SiteId> open;

    // What it stands for.
    std::optional<ProcessId> process;
    TrackId track = TrackId::None;

    void noteEvent(Nanos time) { active = {std::min(active.start, time), std::max(active.end, time)}; }
    [[nodiscard]] bool hasEvents() const { return active.start <= active.end; }
};

class Tracks {
public:
    explicit Tracks(Context& context) : context_(context) {}

    FileTrack& byUuid(std::uint64_t uuid);
    /// For events that name a thread and no track.
    FileTrack& byThread(std::int64_t pid, std::int64_t tid);
    /// For events of a whole process, or of no process.
    FileTrack& byProcess(const FileTrack& member);
    FileTrack& global();
    FileTrack& operator[](std::uint32_t index) { return tracks_[index]; }

    void describe(std::string_view descriptor);
    void describeLegacyProcess(std::string_view descriptor);
    void describeLegacyThread(std::string_view descriptor);

    /// Asks the replay which process or thread each track is.
    void beforeReplay();
    /// Gives every track's zones and counter points to the builder.
    void afterReplay();
    // These are for after that.
    ProcessId processOf(const FileTrack& track);
    TrackId trackOf(FileTrack& track);

private:
    FileTrack& add();
    void readProcess(FileTrack& track, std::string_view descriptor);
    void readThread(FileTrack& track, std::string_view descriptor);
    /// The same ids as Tasks knows them: the pid, and for a thread the tid.
    std::pair<std::int64_t, std::int64_t> idsOf(const FileTrack& track);
    void bind(FileTrack& track, system::Tasks& tasks);
    /// What SQL gives as its arguments.
    ArgsId argsOf(const FileTrack& track);
    /// The thread or Custom track that it is drawn under, or None.
    TrackId parentOf(FileTrack& track);

    Context& context_;
    std::deque<FileTrack> tracks_;
    bool ranksProcesses_ = false;
    bool ranksThreads_ = false;
    // Each machine has its own.
    absl::flat_hash_map<std::pair<std::uint64_t, std::uint64_t>, FileTrack*> byUuid_;
    std::array<std::pair<std::pair<std::uint64_t, std::uint64_t>, FileTrack*>, 64> recent_{};  // some of those
    absl::flat_hash_map<std::tuple<std::uint64_t, std::int64_t, std::int64_t>, FileTrack*> byThread_;
    absl::flat_hash_map<std::pair<FileTrack::Role, std::uint32_t>, Nanos> usedUntil_;  // by process or thread
    absl::flat_hash_map<std::tuple<ProcessId, TrackId, std::uint64_t>, TrackId> merged_;
};

}  // namespace zs::perfetto
