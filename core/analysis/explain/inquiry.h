#pragma once

#include "core/analysis/conventions/conventions.h"
#include "core/analysis/explain/peers.h"

namespace zs {

/// What one track did for some time: a zone, a frame as that track saw it, or the work that another waited for.
struct Stint {
    TrackId track{};
    TimeRange time;
    std::optional<ZoneId> zone;
    bool operator==(const Stint&) const = default;
};

/// What all parts of Explain work with, and what is kept from one answer to the next.
struct Inquiry {
    /// The others of a zone's name. `most` counts the first time that a name is asked for.
    const Ranking<ZoneId>& peersOf(SiteId site, std::size_t most) {
        const auto found = rankings.find(families.headOf(site));
        return found != rankings.end() ? found->second
                                       : rankings[families.headOf(site)] = rankZones(trace, families, site, most, stop);
    }
    /// The same for all zones that count as one name.
    [[nodiscard]] StringId keyOf(SiteId site) const { return trace.site(families.headOf(site)).name; }

    const Trace& trace;
    const Conventions& conventions;
    std::stop_token stop;
    const Families& families = conventions.families;
    std::map<SiteId, Ranking<ZoneId>> rankings;
    std::uint64_t steps = 0;  ///< The zones and waits that have been gone through, as a measure of the work so far.
};

}  // namespace zs
