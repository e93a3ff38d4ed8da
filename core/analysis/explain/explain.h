#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "core/analysis/explain/waits.h"

namespace zs {

/// With fewer other instances than this, none of them can be called typical.
inline constexpr std::size_t kFewestPeers = 4;

enum class Cause : std::uint8_t { Longer, MoreOften, Unusual, OwnCode, NoCore, Asleep, Lock, OffCpu, Outside, Rest };

/// Why an instance could not be compared with others.
enum class Obstacle : std::uint8_t { None, Unfinished, OutsidePart, TooFewPeers, NoZones };

/// One share of the time by which an instance is above the typical one. It is negative where time was saved.
struct ExcessPart {
    Cause cause = Cause::Rest;
    Nanos excess = 0;
    SiteId site{};  ///< The descendant that it happened in, or mostly; none for the instance itself.
    SiteId caller{};  ///< Of that descendant.
    /// Calls for MoreOften and Unusual, and otherwise nanoseconds. For Outside, the time that lies there.
    double actual = 0;
    double expected = 0;
    std::optional<Activity> mainWait;  ///< For Unusual: what it mostly did, if that was waiting.
    WaitEvidence wait;  ///< Of the longest such wait.
    std::optional<ZoneId> zone;  ///< What to look at: this zone, and within it this time.
    TimeRange time;
};

struct Explanation {
    std::string subject;  ///< The name of the zone or the frame.
    bool isFrame = false;
    TrackId track = TrackId::None;  ///< For a frame, the thread that follows the frames best.
    TimeRange time;
    std::size_t peers = 0;
    Obstacle obstacle = Obstacle::None;  ///< If there is one, what follows is not set.
    Nanos typical = 0;  ///< The median of the peers.
    std::vector<ExcessPart> parts;  ///< Largest first, with any Rest last. They add up to excess() exactly.

    [[nodiscard]] Nanos excess() const { return time.length() - typical; }
};

/// Compares a zone with those of its site that are nearest to their median.
Explanation explainZone(const Trace& trace, ZoneId id, const std::stop_token& stop = {});
/// The same for a frame, among its set's whole frames.
Explanation explainFrame(const Trace& trace, const FrameSet& set, ZoneIndex frame, const std::stop_token& stop = {});

}  // namespace zs
