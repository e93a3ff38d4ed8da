#pragma once

#include "core/analysis/explain/profile.h"

namespace zs {

enum class Cause : std::uint8_t {
    Longer,
    MoreOften,
    Unusual,
    OwnCode,
    NoCore,
    Asleep,
    Lock,
    OffCpu,
    Outside,
    Rest,
    Blocked,
    SlowCore,
    Time
};

Activity activityOf(Cause cause);

/// One step of a chain of waits.
struct Hop {
    TrackId waiter{};
    TrackId track{};  ///< The one that it waited for.
    Nanos waited = 0;
    std::optional<StringId> lock;  ///< If it was for a lock that the track held; the name may be empty.
};

/// What a track that was waited for mostly did meanwhile.
struct WorkBehind {
    std::vector<Hop> chain;
    std::optional<ZoneId> zone;
    Nanos time = 0;
    Nanos usual = 0;  ///< 0 if that is not known.
};

/// Some of the excess, for one cause in one node.
struct Charge {
    [[nodiscard]] const Profile::Node& own() const { return profile->nodes[node]; }

    std::shared_ptr<const Profile> profile;
    std::size_t node = 0;
    Cause cause = Cause::Rest;
    double excess = 0;
    double actual = 0;  ///< As in ExcessPart.
    double expected = 0;
    double weight = 0;  ///< What the typical side's sums were multiplied by.
    std::vector<Hop> chain;  ///< From the subject's thread to that of the node.
    std::optional<WorkBehind> behind;
};

/// Splits the slow side's time above the typical side's, which is that of `instances` and is scaled to last `typical`.
/// What was lost in a wait goes to the work that it was for, on whichever thread, if that was slow in its turn. With no
/// instances it splits the whole time.
std::vector<Charge> chargesOf(Inquiry& inquiry, const std::shared_ptr<const Profile>& profile, std::size_t instances,
                              Nanos typical);

/// The slow side's waits that a charge is about.
std::vector<Profile::Wait> waitsIn(const Charge& charge);

}  // namespace zs
