#pragma once

#include <vector>

#include "core/model/column.h"
#include "core/model/zone.h"

namespace zs {

/// The zones of one track while they are sorted: 24 bytes each, and the rest only where it changes.
class Intervals {
public:
    struct Interval {
        Nanos start;
        Nanos end;
        SiteId site;
        std::uint32_t detail;

        /// Parents before their children.
        static bool before(const Interval& a, const Interval& b) {
            return a.start != b.start ? a.start < b.start : a.end > b.end;
        }
    };
    using List = BigVector<Interval>;

    /// Makes room for a zone whose end is not known yet.
    std::size_t reserve() {
        items.emplace_back();
        return items.size() - 1;
    }

    /// `enclosing` matters for a zone of no length, whose times cannot show whether it is inside one that
    /// ends at that moment: it is how many zones were open when it began.
    void set(std::size_t slot, const Zone& zone, std::uint32_t enclosing = 0) {
        const Detail detail{
            zone.facts.args, zone.cpuTime, zone.facts.category, zone.facts.note, zone.duration == 0 ? enclosing : 0,
            zone.unfinished};
        if (details_.empty() || details_.back() != detail) details_.push(detail);
        items[slot] = {zone.start, zone.end(), zone.facts.site, static_cast<std::uint32_t>(details_.size() - 1)};
    }

    [[nodiscard]] Zone zone(const Interval& interval) const {
        const Detail& detail = details_[interval.detail];
        return {.start = interval.start,
                .duration = interval.end - interval.start,
                .cpuTime = detail.cpuTime,
                .facts = {interval.site, detail.category, detail.note, detail.args},
                .unfinished = detail.unfinished};
    }
    [[nodiscard]] std::uint32_t enclosing(const Interval& interval) const {
        return details_[interval.detail].enclosing;
    }

    List items;

private:
    struct Detail {
        ArgsId args;
        Nanos cpuTime;
        StringId category;
        NoteId note;
        std::uint32_t enclosing;
        bool unfinished;
        bool operator==(const Detail&) const = default;
    };
    Column<Detail> details_;
};

}  // namespace zs
