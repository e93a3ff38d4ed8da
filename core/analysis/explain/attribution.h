#pragma once

#include "core/analysis/explain/charges.h"
#include "core/analysis/explain/leads.h"
#include "core/analysis/explain/own_time.h"

namespace zs {

/// One share of the time by which an instance is above the typical one, or of its whole time if it has no peers. It is
/// negative where time was saved.
struct ExcessPart {
    Cause cause = Cause::Rest;
    Nanos excess = 0;
    SiteId site{};  ///< The zone that it happened in, or mostly; none for the instance itself, or outside all zones.
    std::vector<SiteId> callers;  ///< Of that zone, innermost first; a few.
    std::vector<Hop> chain;  ///< The waits that lead to its thread, if that is another.
    /// Calls for MoreOften and Unusual, kHz for SlowCore, and otherwise nanoseconds. For Outside, the time that lies
    /// there.
    double actual = 0;
    double expected = 0;
    std::uint64_t calls = 0;
    SiteId mainCallee{};  ///< For Unusual: the innermost zone in it that takes most of it, if there is one.
    std::optional<Activity> mainWait;  ///< For Unusual: what it mostly did, if that was waiting.
    WaitEvidence wait;
    std::optional<WorkBehind> behind;
    OwnTime ownTime;
    std::optional<ZoneId> origin;  ///< The call that set the zone off, from another track.
    TrackId track = TrackId::None;  ///< What to look at: this track, this zone, and within it this time.
    std::optional<ZoneId> zone;
    TimeRange time;
};

/// Sums up charges by cause. The parts are largest first, with any Rest last, and add up to `excess` exactly. `whole`
/// is what they are about. Without `inDepth` they lack their OwnTime.
std::vector<ExcessPart> partsOf(const Inquiry& inquiry, const std::vector<Charge>& charges, const Stint& whole,
                                Nanos excess, bool inDepth);

}  // namespace zs
