#pragma once

#include <string>

#include "core/analysis/explain/attribution.h"

namespace zs {

/// Why an instance could not be compared with others.
enum class Obstacle : std::uint8_t { None, Unfinished, OutsidePart, TooFewPeers, NoZones };

struct Explanation {
    std::string subject;  ///< The name of the zone or the frame.
    bool isFrame = false;
    TrackId track = TrackId::None;  ///< For a frame, the thread that follows the frames best.
    TimeRange time;
    Nanos deadline = 0;  ///< This and the next as in FrameFacts.
    std::string verdict;
    std::size_t peers = 0;
    Obstacle obstacle = Obstacle::None;
    Nanos typical = 0;  ///< The median of the peers; 0 with an obstacle.
    bool isSlow = false;  ///< Beyond what the peers' spread accounts for. Otherwise no part can be called its cause.
    std::vector<ExcessPart> parts;  ///< They add up to excess(). With too few peers that is its whole time.
    std::vector<Stint> path;

    [[nodiscard]] Nanos excess() const { return time.length() - typical; }
};

/// Says why zones and frames were slow. It keeps what it has learnt of typical ones, so further answers come quicker.
class Explainer {
public:
    /// Both must outlive it.
    Explainer(const Trace& trace, const Conventions& conventions, const std::stop_token& stop = {})
        : inquiry{trace, conventions, stop} {}

    /// Compares a zone with those of its name that are nearest to their median.
    Explanation explain(ZoneId id);
    /// Where all of a zone's time went, whether or not it has peers.
    Explanation breakDown(ZoneId id);
    /// Compares a frame with its set's other whole frames. The set must outlive the explainer.
    Explanation explain(const FrameSet& set, ZoneIndex frame);
    /// Whether a frame missed its deadline, or where it has none, stands out from its set.
    bool isSlow(const FrameSet& set, ZoneIndex frame);

    /// None if the trace has no zones.
    TrackId threadOf(const FrameSet& set, ZoneIndex frame);

    Inquiry inquiry;
    bool inDepth = true;  ///< Otherwise an answer has no path, and its parts no OwnTime.

private:
    using Instance = std::vector<Stint>;
    struct Frames {
        Ranking<ZoneIndex> ranking;
        std::optional<std::vector<std::pair<double, TrackId>>> threads;  // with how well each fills a typical frame
    };
    struct Typical {
        std::vector<Instance> instances;
        Profile profile;
        std::size_t added = 0;
    };

    [[nodiscard]] Instance instanceOf(ZoneId zone) const;
    Frames& framesOf(const FrameSet& set);
    void fillIn(Explanation& result, const Instance& slow, std::vector<Instance> typical);

    std::map<const FrameSet*, Frames> frames_;
    std::map<std::pair<TrackId, Nanos>, Typical> typical_;  // by the median instance
};

}  // namespace zs
