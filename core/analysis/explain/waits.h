#pragma once

#include <vector>

#include "core/analysis/explain/inquiry.h"

namespace zs {

/// What a thread was doing.
enum class Activity : std::uint8_t {
    Working,
    Ready,  ///< It could have run, but had no core.
    Asleep,
    Locked,  ///< Waiting for a lock, on the CPU or off.
    Blocked,  ///< Waiting for another track's work, as a flow or a convention says.
    OffCpu,  ///< The file gives only the sum.
    Outside,  ///< Not known, since it lies outside the part that was saved.
};
inline constexpr std::size_t kActivities = 7;

struct WaitSpan {
    TimeRange time;
    Activity activity = Activity::Asleep;
    TrackId thread = TrackId::None;
    std::size_t subject = 0;  ///< The lock, or the thread's next run; if there is no source.
    TrackId source = TrackId::None;
    TimeRange work;  ///< The source's, which may have begun before the wait.
};

/// The thread's waits in `range`, cut to it, in order and without overlap. A wait for a lock or for another's work
/// hides any other. Time outside a part's range is listed too.
std::vector<WaitSpan> waitsOf(const Inquiry& inquiry, TrackId thread, TimeRange range);

/// Calls `visit(key, span)` for each span of a strip that overlaps `range`.
template <class Visit>
void forEachSpanIn(const Strip& strip, TimeRange range, Visit visit) {
    for (ZoneIndex index = strip.lane().firstEndingFrom(range.start); index < strip.size(); ++index) {
        const TimeRange span = strip.range(index);
        if (span.start >= range.end) break;
        if (span.cutTo(range).length() > 0) visit(strip.key(index), span);
    }
}

}  // namespace zs
