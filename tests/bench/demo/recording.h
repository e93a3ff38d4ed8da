#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/time.h"

// What a profiler would see of the simulated machine. Threads are given by their index in `Recording::threads`.
namespace zs::demo {

inline constexpr Nanos kMicro = 1000;
inline constexpr Nanos kMilli = 1000 * kMicro;
inline constexpr int kCores = 4;
inline constexpr Nanos kSamplingPeriod = kMilli;

struct SourceFile {
    std::string_view path;
    std::uint32_t rgb = 0;  ///< Of its zones; 0 leaves that to the viewer.
    auto operator<=>(const SourceFile&) const = default;
};

/// A function, and the name of its zone if it has one.
struct Place {
    std::string_view name;
    std::string_view function;
    SourceFile file;
    int line = 0;
    auto operator<=>(const Place&) const = default;
};

using Stack = std::vector<Place>;  ///< Outermost first.

struct Zone {
    Place place;
    TimeRange time;
    std::string text;
    std::vector<Zone> children;
};

struct GpuZone {
    Place place;
    TimeRange issued;
    TimeRange ran;
    std::vector<GpuZone> children;
};

/// Why a thread left its core, in Tracy's numbers for Linux's states.
enum class Leaving : std::uint8_t { ForDisk = 101, Preempted = 103, ToSleep = 104 };

struct Run {
    Nanos ready = 0;
    TimeRange time;
    int core = 0;
    int wakerCore = 0;
    Leaving leaving = Leaving::ToSleep;
};

struct Sample {
    Nanos time = 0;
    Stack stack;
    bool isWait = false;  ///< It was taken as the thread left its core.
};

struct Process {
    std::string_view name;
    int pid = 0;
};

struct Thread {
    Process process;
    std::string name;
    int tid = 0;
    std::vector<Zone> zones;
    std::vector<Run> runs;
    std::vector<Sample> samples;
};

/// In Tracy's numbers, as is LockAction.
enum class Severity : std::uint8_t { Debug = 1, Info, Warning, Error };
enum class LockAction : std::uint8_t { Wait, Obtain, Release };

struct Message {
    Nanos time = 0;
    std::size_t thread = 0;
    std::string text;
    Severity severity = Severity::Info;
    std::optional<std::uint32_t> rgb;
};

struct LockEvent {
    Nanos time = 0;
    std::size_t thread = 0;
    LockAction action = LockAction::Wait;
};

struct PlotPoint {
    Nanos time = 0;
    double value = 0;
};

/// The thread that made it frees it.
struct Allocation {
    std::int64_t bytes = 0;
    Nanos time = 0;
    std::size_t thread = 0;
    Stack stack;
    std::optional<Nanos> freed;
};

struct Recording {
    Process program;
    std::string about;
    Nanos end = 0;
    std::vector<Thread> threads;  ///< Those of other programs too.
    std::vector<Nanos> frameMarks;
    std::vector<Message> messages;
    Place lock;
    std::vector<LockEvent> lockEvents;
    std::size_t gpuThread = 0;
    std::vector<GpuZone> gpuZones;
    std::map<std::string_view, std::vector<PlotPoint>> plots;
    std::map<std::string_view, std::vector<Allocation>> pools;

    [[nodiscard]] bool isProfiled(const Thread& thread) const { return thread.process.pid == program.pid; }
};

}  // namespace zs::demo
