#pragma once

#include <absl/container/flat_hash_map.h>

#include "core/builder/lock_replay.h"
#include "core/builder/schedule_writer.h"
#include "core/builder/trace_builder.h"

// What Tracy's records mean. The file reader and the receiver both turn their bytes into these records, so a
// connection gives the trace that its capture file gives.
namespace zs::tracy {

template <class Key, class Value>
using Map = BigMap<Key, Value>;

/// The time of something that has not ended, or not been answered.
inline constexpr Nanos kNever = -1;
/// For a string that the program has not sent.
inline constexpr std::string_view kUnknown = "[unknown]";
inline constexpr std::string_view kSystemLoadName = "System CPU load";
// What is counted and not shown.
inline constexpr std::string_view kHardwareSamples = "hardware counter samples";
inline constexpr std::string_view kGpuNotes = "counter values attached to GPU zones";
inline constexpr std::string_view kEarlyImages = "the frame images of a build before Tracy 0.5";
inline constexpr std::string_view kLostSwitch = "a context switch";
/// Linux gives Tracy no way to convert the kernel's times where the clock is not the CPU's own, as in many virtual
/// machines.
inline constexpr ProblemKind kTimeless{"no_time", translatable("Events that the system gave no time were left out")};
inline constexpr std::string_view kContextSwitches = "context switches";
inline constexpr std::string_view kStackSamples = "stack samples";
inline constexpr std::string_view kVsyncs = "vsyncs";

/// Those whose code can be shown.
enum class Architecture : std::uint8_t { X64 = 2, Arm64 = 4 };

struct Program {
    std::string name;
    std::string captureName;
    std::string host;  ///< Lines of `Name: value`.
    std::uint64_t pid = 0;
    std::uint64_t started = 0;  ///< In Unix seconds, as is `built`.
    std::uint64_t built = 0;
    Nanos resolution = 0;
    Nanos samplingPeriod = 0;
    bool onDemand = false;
    bool marksConnection = true;  ///< On demand, with a frame of its own.
    std::uint64_t frameOffset = 0;  ///< The frames before an on-demand connection.
};

struct SystemName {
    StringId process{};
    StringId thread{};
};

/// One trace on its way into a builder.
class Assembly {
public:
    explicit Assembly(TraceBuilder& output) : builder(output), trace(output.trace()) {}

    /// Adds the thread if it is new.
    TrackId threadOf(std::uint64_t tid);
    [[nodiscard]] TrackId knownThread(std::uint64_t tid) const;
    /// For an event of the kernel's. One with no time has tick 0, which lies long before the program, or, once Tracy
    /// has cut it to 48 bits, long after.
    [[nodiscard]] bool isRealTime(Nanos time) const { return time > 0 && time <= lastTime; }
    void addProperty(std::string name, std::string value);

    TraceBuilder& builder;
    Trace& trace;
    Program program;
    ProcessId process{};
    Nanos firstTime = 0;
    Nanos lastTime = 0;
    Map<std::uint64_t, StringId> threadNames;
    Map<std::uint64_t, SystemName> systemNames;

    // Kept from one function below for another.
    std::vector<std::vector<std::uint64_t>> lockThreads;

private:
    Map<std::uint64_t, TrackId> threads_;
};

/// Tracy has its own word for a name that nobody knows.
StringId nameOrEmpty(const Trace& trace, StringId name);
inline Color colorOrNone(std::uint32_t rgb) { return rgb != 0 ? Color::fromRgb(rgb) : Color(); }
/// A location with no name goes by its function.
Site namedSite(TraceBuilder& builder, Site site, SiteKind kind);

struct FrameRecord {
    Nanos start = 0;
    Nanos end = kNever;  ///< Or else it ends where the next starts.
    std::uint32_t image = 0;  ///< Its index plus 1.
};

/// The first thing to add.
void addProgram(Assembly& assembly, const Program& program);
void addFrame(StripWriter& frames, const FrameRecord& record);
FrameSet& addFrameSet(Assembly& assembly, StripWriter& frames, bool continuous, bool isMain);
std::string vsyncName(std::uint32_t display);
/// It is open if its end is negative.
void addSection(Assembly& assembly, TrackId track, StringId category, TimeRange time, StringId text);

struct GpuRecord {
    TimeRange issued;
    TimeRange ran;
    SiteId site{};
    StackId stack{};
    TrackId thread = TrackId::None;
};

struct LockRecord {
    StringId name{};
    SiteId site{};
    bool shared = false;
};

struct PlotStyle {
    std::uint8_t format = 0;
    bool steps = false;
    bool filled = true;
    std::uint32_t rgb = 0;
};

/// For a context that does not name its API: there were two, and only OpenGL's are bound to a thread.
inline std::uint8_t earlyGpuApi(std::uint64_t contextTid) { return contextTid != 0 ? 1 : 2; }
/// `submitter` tells apart the tracks of a context that has several.
StringId gpuTitle(Assembly& assembly, StringId context, std::uint8_t api, TrackId submitter);
/// Reports what is wrong with it, and gives nothing if it has no times. One that is open lasts until `lastTime`.
std::optional<Zone> gpuZoneOf(Trace& trace, const GpuRecord& zone, Nanos lastTime, std::optional<std::uint64_t> offset);
/// `tids` are the replay's users.
void addLock(Assembly& assembly, LockReplay& replay, const LockRecord& record, std::vector<std::uint64_t> tids);
Counter counterOf(const Assembly& assembly, const PlotStyle& style);
/// After the threads, locks and memory pools. The pools are then in order of name.
void finishResources(Assembly& assembly);

/// One stay on a CPU, with the system's own codes for why it ended.
struct RunRecord {
    // Reasons of Tracy's own.
    static constexpr std::int8_t kOnlyWoken = -2;
    static constexpr std::int8_t kFiber = 99;

    Nanos ready = 0;
    Nanos start = 0;
    Nanos end = kNever;
    std::uint8_t cpu = 0;
    std::int8_t reason = -1;
    std::int8_t state = -1;
    std::optional<std::uint8_t> wakeCpu;
    TrackId host = TrackId::None;
    Run::Seen seen = Run::Seen::Whole;  ///< Another where a switch was lost. With no end, `end` is the latest possible.

    /// Each CPU has its own buffer, so a thread's runs may come out of order. A wake-up that led to no run is last.
    [[nodiscard]] Nanos order() const { return reason == kOnlyWoken ? kTimeLimit : start; }

    static void describe(auto&& column) {
        column("ready", &RunRecord::ready);
        column("start", &RunRecord::start);
        column("end", &RunRecord::end);
        column("cpu", &RunRecord::cpu);
        column("reason", &RunRecord::reason);
        column("state", &RunRecord::state);
        column("wake_cpu", &RunRecord::wakeCpu);
        column("host", &RunRecord::host);
        column("seen", &RunRecord::seen);
    }
};

/// Makes one thread's schedule from its records, in order.
class RunWriter {
public:
    /// Whoever was running on a CPU at a time.
    using RunningOn = std::function<SystemThreadId(std::size_t, Nanos)>;

    explicit RunWriter(BlockStore& store) : runs_(store) {}
    /// As for LaneWriter.
    RunWriter(const RunWriter& other, BlockStore& store)
        : runs_(other.runs_, store), words_(other.words_), stayedRunnable_(other.stayedRunnable_) {}

    void add(TraceBuilder& builder, const RunRecord& record, Nanos lastTime, const RunningOn& runningOn);
    Schedule finish(Nanos lastTime);

private:
    ScheduleWriter runs_;
    Map<std::pair<std::int8_t, std::int8_t>, std::pair<StringId, StringId>> words_;  // a reason and a letter
    bool stayedRunnable_ = false;
};

SystemThreadId addSystemThread(Assembly& assembly, std::uint64_t tid);
void setPid(const Assembly& assembly, SystemThread& thread, std::uint64_t pid);
void addCpu(Assembly& assembly, std::size_t cpu, StripWriter& slices);

}  // namespace zs::tracy
