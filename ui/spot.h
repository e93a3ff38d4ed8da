#pragma once

#include <optional>

#include "core/model/trace.h"

namespace zs::ui {

/// Something on the timeline that can be selected, and is no zone or message.
struct Spot {
    /// The first three are a thread's states, in the order in which they lead up to one run.
    enum class Kind : std::uint8_t { Waiting, Ready, Running, CoreSlice, CounterPoint, Sample, Lock, Flow };

    Kind kind = Kind::Running;
    TrackId thread = TrackId::None;
    std::uint32_t subject = 0;  ///< Its core, counter or lock.
    std::size_t index = 0;  ///< Of its run, slice, point, sample, state of the lock, or flow.

    [[nodiscard]] bool isState() const { return kind <= Kind::Running; }
    bool operator==(const Spot&) const = default;
};

/// Nothing if the trace has no such spot, as after a live capture has been put together anew.
std::optional<TimeRange> timeOf(const Trace& trace, const Spot& spot);
/// The next one of the same row.
std::optional<Spot> neighbourOf(const Trace& trace, Spot spot, bool forward);

// What there is at a moment, if anything.
std::optional<Spot> stateAt(const Trace& trace, TrackId thread, Nanos time);
std::optional<Spot> coreSliceAt(const Trace& trace, std::uint32_t cpu, Nanos time);
std::optional<Spot> lockStateAt(const Trace& trace, std::uint32_t lock, TrackId thread, Nanos time);
/// The thread's run, or for a thread of another program its slice of a core.
std::optional<Spot> runAt(const Trace& trace, SystemThreadId thread, Nanos time);
std::optional<Spot> spotOf(const Trace& trace, const Flow& flow);

/// What a thread did with a lock. Null if it never used it.
const Strip* lockStatesOf(const Trace& trace, std::uint32_t lock, TrackId thread);

}  // namespace zs::ui
