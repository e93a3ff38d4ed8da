#pragma once

#include <string>

#include "core/model/flat_array.h"
#include "core/model/strip.h"

namespace zs {

/// Any thread of the machine, traced or not.
enum class SystemThreadId : std::uint32_t { None = UINT32_MAX };

struct SystemThread {
    std::int64_t tid = 0;
    std::optional<std::int64_t> pid;
    StringId name{};
    StringId processName{};
    TrackId track = TrackId::None;
    bool own = false;  ///< It belongs to the traced program.
    // As the recorder counted them; it may have seen a little more or less than `slices` holds.
    Nanos runningTime = 0;
    std::uint32_t runs = 0;
    std::uint32_t migrations = 0;
    FlatArray<ZoneId> slices;  ///< In order, with the number of the CPU in the place of the lane.
};

/// What ran on one core. The key of a slice is its SystemThreadId.
struct Cpu {
    Strip slices;
    Strip ownSlices;  ///< Only the traced program's.
};

/// One stay of a thread on a CPU, and how it came about and ended.
struct Run {
    /// How much of it the trace saw. The last two have no length.
    enum class Seen : std::uint8_t { Whole, NoEnd, OnlyEnd, OnlyWake };

    TimeRange time;
    Nanos ready = 0;  ///< Since when the thread could have run.
    Nanos ranBefore = 0;  ///< The length of all earlier runs.
    SystemThreadId waker = SystemThreadId::None;
    TrackId host = TrackId::None;  ///< The thread that a fiber ran on.
    StringId endReason{};  ///< Why it left the CPU, in words.
    StringId endState{};  ///< The same in Linux's letters, such as `S` or `R+`.
    StringId blockedIn{};  ///< The kernel function in which it then waited.
    std::uint16_t cpu = 0;
    std::optional<std::int16_t> priority;
    std::optional<bool> waitedForIo;
    Seen seen = Seen::Whole;
    bool readyByWakeup = false;  ///< `ready` is from a sched_wakeup event, with no sched_waking before it.
    bool wokenFromIdle = false;  ///< It has no waker because an interrupt woke it on an idle core.
    bool waitIsCut = false;  ///< The wait after it lies outside the part that was saved, so its length is not known.
};

/// What Linux's letters for a thread's state mean, with the letters in brackets.
std::string describeTaskState(std::string_view letters);

/// When one thread was running, ready to run, or waiting.
struct Schedule {
    Column<Run> runs;
    Strip running;  ///< The same spans as `runs`.
    Strip ready;

    /// The first run that ends at or after `time`, or runs.size().
    [[nodiscard]] std::size_t firstRunFrom(Nanos time) const;
    /// Nothing if no run touches `range`.
    [[nodiscard]] std::optional<Nanos> runningTime(TimeRange range) const;
};

struct Sample {
    Nanos time = 0;
    StackId stack{};
    std::uint32_t period = 0;  ///< In nanoseconds; 0 for the trace's own.
};

}  // namespace zs
