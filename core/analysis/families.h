#pragma once

#include <stop_token>

#include "core/analysis/statistics.h"

namespace zs {

/// Names that differ only in a running number, such as `Frame 1041` and `Frame 1042`, are instances of one: `Frame N`.
/// A number runs if no thread uses it twice, so `Pass 1` and `Pass 2` of every frame stay apart.
class Families {
public:
    /// Every name stands for itself.
    Families() = default;
    explicit Families(const Trace& trace, const std::stop_token& stop = {});

    struct Family {
        std::string title;
        std::vector<SiteId> members;  ///< In order of id.
    };
    [[nodiscard]] const std::vector<Family>& all() const { return families_; }
    /// The one with this title, or null.
    [[nodiscard]] const Family* named(std::string_view title) const {
        const auto found = std::ranges::find(families_, title, &Family::title);
        return found != families_.end() ? &*found : nullptr;
    }
    /// Null if the site has none.
    [[nodiscard]] const Family* of(SiteId site) const {
        return raw(site) < numbers_.size() && numbers_[raw(site)] != 0 ? &families_[numbers_[raw(site)] - 1] : nullptr;
    }
    /// The first of its family, or itself.
    [[nodiscard]] SiteId headOf(SiteId site) const { return of(site) != nullptr ? of(site)->members.front() : site; }
    [[nodiscard]] std::vector<SiteId> membersOf(SiteId site) const {
        return of(site) != nullptr ? of(site)->members : std::vector{site};
    }
    [[nodiscard]] std::string_view nameOf(const Trace& trace, SiteId site) const {
        return of(site) != nullptr ? of(site)->title : trace.name(site);
    }

private:
    std::vector<Family> families_;
    std::vector<std::uint32_t> numbers_;  // by site: the place of its family plus 1, or 0
};

/// Whether such names count as one.
enum class Naming : std::uint8_t { Grouped, Raw };

/// Replaces the rows of each family by one, under its head. `range` and `hidden` are those that they were made with.
void mergeFamilies(const Trace& trace, const Families& families, Statistics& statistics, TimeRange range = kAllTime,
                   const std::set<TrackId>& hidden = {}, const std::stop_token& stop = {});

}  // namespace zs
