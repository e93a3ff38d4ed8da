#pragma once

#include "core/model/samples.h"
#include "core/model/scheduling.h"
#include "core/model/series.h"

// Processes, and the tracks and counters under them.

namespace zs {

/// A pid or tid as the file wrote it: an integer, or else text.
struct Ident {
    std::int64_t number = 0;
    StringId text{};
    bool isText = false;
    auto operator<=>(const Ident&) const = default;

    static void describe(auto&& column) {
        column("number", &Ident::number);
        column("text", &Ident::text);
        column("is_text", &Ident::isText);
    }
};

/// The ends of a thread's or a process's life, where the trace saw them.
struct Life {
    std::optional<Nanos> start;
    std::optional<Nanos> end;

    static void describe(auto&& column) {
        column("start", &Life::start, kTime);
        column("end", &Life::end, kTime);
    }
};

struct Process {
    Ident pid;
    StringId name{};
    StringId labels{};
    std::int64_t sortIndex = 0;
    bool isReal = true;  ///< Otherwise it only holds what belongs to no process, or to an unknown one.
    StringId commandLine{};
    std::optional<ProcessId> parent;
    std::optional<std::int64_t> uid;
    Life life;
    std::uint8_t machine = 0;

    static void describe(auto&& column) {
        column("pid", &Process::pid);
        column("name", &Process::name);
        column("labels", &Process::labels);
        column("sort_index", &Process::sortIndex);
        column("is_real", &Process::isReal);
        column("command_line", &Process::commandLine);
        column("parent", &Process::parent);
        column("uid", &Process::uid);
        column("life", &Process::life);
        column("machine", &Process::machine);
    }
};

enum class TrackKind : std::uint8_t {
    Thread,
    Async,  ///< The async zones of one name, with those that nest in them.
    Gpu,
    Sections,  ///< Named parts of the whole program's run.
    Sampled,  ///< A thread's stack samples, as nested zones.
    Custom,  ///< A track that the program declared. Its zones nest.
    ExpectedFrames,  ///< When a compositor planned a process's frames.
    ActualFrames,
};

/// A track's lanes are consecutive, in the order they are drawn.
/// What a recording of a whole system says of a track or a counter.
struct SystemFacts {
    StringId type{};  ///< What it is of, in Perfetto's word, such as `cpu_irq`.
    ArgsId args{};  ///< Which one it is of, such as a device.
    std::uint8_t machine = 0;  ///< 0 is the one that recorded.

    static void describe(auto&& column) {
        column("type", &SystemFacts::type);
        column("args", &SystemFacts::args);
        column("machine", &SystemFacts::machine);
    }
};

/// How long a thread had run when one of its zones began.
struct ThreadTime {
    Nanos time = 0;
    Nanos ran = 0;

    static void describe(auto&& column) {
        column("ts", &ThreadTime::time, kSortedTime);
        column("ran", &ThreadTime::ran, kLength);
    }
};

struct Track {
    TrackKind kind = TrackKind::Thread;
    ProcessId process{};
    Ident tid;
    StringId name{};
    std::int64_t sortIndex = 0;
    std::uint32_t firstLane = 0;
    std::uint32_t laneCount = 0;
    std::uint64_t zoneCount = 0;
    TrackId parent = TrackId::None;  ///< The thread or Custom track that a Custom track is under.
    Column<MessageIndex> messages;

    // Of a thread.
    Life life;
    bool isFiber = false;
    bool isMain = false;  ///< Where the file says so.
    TrackId twin = TrackId::None;  ///< Its Sampled track; and on that track, the thread.
    Schedule schedule;
    std::vector<SampleList> samples;
    Table<ThreadTime> threadTimes;

    SystemFacts system;
    std::optional<std::uint16_t> cpu;  ///< The core that it is of.

    /// Adds the list if it is new.
    SampleList& listFor(SampleSetId set) {
        const auto found = std::ranges::find(samples, set, &SampleList::set);
        return found == samples.end() ? samples.emplace_back(SampleList{set}) : *found;
    }
    /// Null if it has no samples of that set.
    [[nodiscard]] const SampleList* samplesIn(SampleSetId set) const {
        const auto found = std::ranges::find(samples, set, &SampleList::set);
        return found == samples.end() ? nullptr : &*found;
    }

    /// Whether its zones are the program's own, which `zones` and `stats` count.
    [[nodiscard]] bool hasCpuZones() const {
        return kind != TrackKind::Gpu && kind != TrackKind::Sections && kind != TrackKind::Sampled;
    }
    [[nodiscard]] bool isFrameTimeline() const {
        return kind == TrackKind::ExpectedFrames || kind == TrackKind::ActualFrames;
    }

    static void describe(auto&& column) {
        column("kind", &Track::kind, upTo(TrackKind::ActualFrames));
        column("process", &Track::process);
        column("tid", &Track::tid);
        column("name", &Track::name);
        column("sort_index", &Track::sortIndex);
        column("first_lane", &Track::firstLane);
        column("lane_count", &Track::laneCount);
        column("zone_count", &Track::zoneCount);
        column("parent", &Track::parent, kOrNone);
        column("messages", &Track::messages);
        column("life", &Track::life);
        column("is_fiber", &Track::isFiber);
        column("is_main", &Track::isMain);
        column("twin", &Track::twin, kOrNone);
        column("schedule", &Track::schedule);
        column("samples", &Track::samples);
        column("thread_time", &Track::threadTimes);
        column("system", &Track::system);
        column("cpu", &Track::cpu);
    }
};

enum class CounterUnit : std::uint8_t {
    Number,
    Bytes,
    Percent,
    Watts,
    Nanoseconds,
    Kilohertz,
    IdleState,  ///< How deeply a core sleeps; -1 while it is awake.
};

struct Counter {
    ProcessId process{};
    StringId name{};
    CounterUnit unit = CounterUnit::Number;
    Color color;
    bool steps = true;  ///< A value holds until the next; otherwise points are joined by lines.
    bool filled = true;
    TrackId parent = TrackId::None;
    std::optional<std::uint16_t> cpu;  ///< The core that it measures.
    Series points;
    std::string unitName;  ///< As the file gives it, for a Number.
    SystemFacts system;

    /// These are drawn with the cores, and all others with their process.
    [[nodiscard]] bool isCoreState() const { return cpu && unit >= CounterUnit::Kilohertz; }

    static void describe(auto&& column) {
        column("process", &Counter::process);
        column("name", &Counter::name);
        column("unit", &Counter::unit, upTo(CounterUnit::IdleState));
        column("color", &Counter::color);
        column("steps", &Counter::steps);
        column("filled", &Counter::filled);
        column("parent", &Counter::parent, kOrNone);
        column("cpu", &Counter::cpu);
        column("series", &Counter::points);
        column("unit_name", &Counter::unitName);
        column("system", &Counter::system);
    }
};

}  // namespace zs
