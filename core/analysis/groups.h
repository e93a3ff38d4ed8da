#pragma once

#include "core/analysis/find.h"

namespace zs {

enum class GroupBy : std::uint8_t { Thread, Text, Name, CallStack, Parent, None, Argument };
enum class GroupOrder : std::uint8_t { FirstSeen, Count, Total, Mean };

struct Grouping {
    GroupBy by = GroupBy::Thread;
    StringId argument{};  ///< The key, for GroupBy::Argument.
    GroupOrder order = GroupOrder::Count;
    TimeRange values = kAllTime;  ///< Only matches with such a value are grouped.
    bool operator==(const Grouping&) const = default;
};

struct Group {
    ZoneId first;  ///< The earliest member.
    Nanos firstStart = 0;
    Nanos total = 0;  ///< As totalOf() gives it.
    Nanos mean = 0;
    Nanos max = 0;
    ZoneSet members;
};

struct Groups {
    Grouping grouping;
    Metric metric = Metric::Duration;
    std::vector<Group> groups;
    ZoneSet members;  ///< Of them all.
};

/// Where a zone has no text of its own, its arguments stand in for it.
Groups groupMatches(const Trace& trace, const Matches& found, const Grouping& grouping,
                    const std::stop_token& stop = {});

}  // namespace zs
