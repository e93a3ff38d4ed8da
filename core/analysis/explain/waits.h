#pragma once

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

/// Who took the core, ended the sleep or held the lock, in words; empty if the trace does not say.
std::string describeWait(const Trace& trace, TrackId thread, const WaitSpan& wait);

}  // namespace zs
