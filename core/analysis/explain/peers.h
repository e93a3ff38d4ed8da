#pragma once

#include <map>
#include <stop_token>

#include "core/analysis/families.h"

namespace zs {

/// With fewer other instances than this, none of them can be called typical.
inline constexpr std::size_t kFewestPeers = 4;

/// The instances of one name or the frames of one set, from the shortest to the longest.
template <class Id>
struct Ranking {
    std::vector<std::pair<Nanos, Id>> sorted;  ///< Of very many, only an even share.
    std::size_t count = 0;

    /// The middle half of those that are not `own`, or the 33 nearest to their median; that one first.
    [[nodiscard]] std::vector<Id> typical(std::optional<std::pair<Nanos, Id>> own = {}) const {
        const auto found = own ? std::ranges::lower_bound(sorted, *own) : sorted.end();
        const std::size_t skipped =
            found != sorted.end() && *found == own ? static_cast<std::size_t>(found - sorted.begin()) : SIZE_MAX;
        const std::size_t others = sorted.size() - (skipped == SIZE_MAX ? 0 : 1);
        if (others < kFewestPeers) return {};
        const auto at = [&](std::size_t rank) { return sorted[rank + (rank >= skipped ? 1 : 0)].second; };
        std::vector<Id> ids{at(others / 2)};
        for (std::size_t step = 1; step <= std::clamp<std::size_t>(others / 4, 1, 16); ++step)
            ids.insert(ids.end(), {at(others / 2 - step), at(others / 2 + step)});
        return ids;
    }

    /// One that takes longer is slow, and not just unlucky: three times the spread of the middle half above that
    /// half, but from one and a half to two times the median.
    [[nodiscard]] Nanos slowAbove() const {
        const auto quartile = [&](std::size_t which) {
            const std::size_t place = sorted.size() * which / 4;
            return static_cast<double>(sorted[place].first);
        };
        const double limit =
            std::clamp(quartile(3) + 3 * (quartile(3) - quartile(1)), 1.5 * quartile(2), 2 * quartile(2));
        return static_cast<Nanos>(std::min<double>(limit, 2 * kTimeLimit));
    }
};

/// Of the finished zones of a site and its family, of which it reads about `most`.
Ranking<ZoneId> rankZones(const Trace& trace, const Families& families, SiteId site, std::size_t most,
                          const std::stop_token& stop);
/// Of a set's whole frames.
Ranking<ZoneIndex> rankFrames(const Trace& trace, const FrameSet& set);

}  // namespace zs
