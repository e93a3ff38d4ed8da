#pragma once

#include "core/analysis/explain/explain.h"

namespace zs {

/// The slow frames of a set, or in a trace with none its slow zones, by what made each slow.
struct Hitches {
    enum class Kind : std::uint8_t { Work, Wait, Sleep, Disk, Lock, NoCore, SlowCore, Outside, Unknown };
    struct Group {
        Kind kind = Kind::Unknown;
        std::string name;  ///< Of the zone or the lock; may be empty.
        Explanation worst;  ///< Its first part is the cause. It is of this zone, or else of this frame.
        std::optional<ZoneId> zone;
        ZoneIndex frame = 0;
        std::size_t count = 0;
        Nanos cost = 0;  ///< The sum of their times above the typical one.
    };

    std::shared_ptr<const FrameSet> frames;  ///< Null for zones.
    std::size_t count = 0;
    std::size_t unexamined = 0;  ///< The mildest, if there are very many. They are in `count`, and in no group.
    std::vector<Group> groups;  ///< Costliest first.
};

/// The first set that has enough frames to tell the slow ones by, or else the first of all, or null.
std::shared_ptr<const FrameSet> mainFrames(const Trace& trace, const Conventions& conventions);

/// With no `frames`, or too few, of the worst outliers. A zone that is slow for the same reason as a worse one counts
/// with that.
Hitches findHitches(Explainer& explainer, std::shared_ptr<const FrameSet> frames, TimeRange range = kAllTime,
                    const std::set<TrackId>& hidden = {});

}  // namespace zs
