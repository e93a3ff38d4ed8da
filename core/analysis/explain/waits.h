#pragma once

#include <variant>
#include <vector>

#include "core/model/trace.h"

namespace zs {

/// What a thread was doing.
enum class Activity : std::uint8_t {
    Working,
    Ready,  ///< It could have run, but had no core.
    Asleep,
    Locked,  ///< Waiting for a lock, on the CPU or off.
    OffCpu,  ///< The file gives only the sum.
    Outside,  ///< Not known, since it lies outside the part that was saved.
};
inline constexpr std::size_t kActivities = 6;

struct WaitSpan {
    TimeRange time;
    Activity activity = Activity::Asleep;
    std::size_t subject = 0;  ///< The lock, or the thread's next run.
};

/// The thread's waits in `range`, cut to it, in order and without overlap. A lock's wait hides any other.
/// Time outside a part's range is listed too.
std::vector<WaitSpan> waitsOf(const Trace& trace, TrackId thread, TimeRange range);

struct LockEvidence {
    StringId name{};
    std::optional<TrackId> holder;  ///< The thread that held it for most of the wait.
    std::optional<SiteId> holderIn;  ///< The zone that the holder was in, halfway through.
    bool isHeldOutsidePart = false;  ///< Mostly by a thread that the saved part left out.
};
struct SleepEvidence {
    StringId blockedIn{};
    StringId reason{};
    std::optional<SystemThreadId> waker;  ///< None for a timer or an interrupt; nothing if it is not known.
};
struct CoreEvidence {
    SystemThreadId occupant{};  ///< The thread that had the core for most of the wait.
    std::uint16_t cpu = 0;
    bool wasPreempted = false;
};
using WaitEvidence = std::variant<std::monostate, LockEvidence, SleepEvidence, CoreEvidence>;

/// Who held the lock, ended the sleep or had the core, as far as the trace says.
WaitEvidence evidenceFor(const Trace& trace, TrackId thread, const WaitSpan& wait);

}  // namespace zs
