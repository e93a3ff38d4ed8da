#pragma once

#include <deque>

#include "core/builder/reordered.h"
#include "core/formats/tracy/wire/snapshot.h"

namespace zs::tracy::wire {

/// The stays of one thread or fiber on the CPUs.
class Runs {
public:
    /// Packs those that began before `horizon`, and with `isShown` makes the schedule of them. Returns the work.
    std::size_t settle(TraceBuilder& builder, Nanos horizon, bool isShown, const RunWriter::RunningOn& runningOn);
    void startAgain() { done_.startAgain(); }
    void addTo(Snapshot& snapshot, TrackId track, const RunWriter::RunningOn& runningOn) const;

    std::deque<RunRecord> open;  ///< Those that may still change, and always the last two.

private:
    Replayed<RunRecord, &RunRecord::order, RunWriter> done_;
};

}  // namespace zs::tracy::wire
