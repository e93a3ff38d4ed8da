#pragma once

#include <bit>

#include "core/base/time.h"
#include "core/io/big_vector.h"

namespace zs::sql {

struct Interval {
    TimeRange time;
    std::size_t row = 0;
};

/// Finds the intervals that share time with another, in a time that follows their number however long some are.
class Overlaps {
public:
    Overlaps() = default;
    explicit Overlaps(BigVector<Interval> all)
        : intervals(std::move(all)), latestEnds_(2 * std::bit_ceil(intervals.size()), INT64_MIN) {
        stableSortBy(intervals, [](const Interval& interval) { return interval.time.start; });
        const std::size_t leaves = latestEnds_.size() / 2;
        for (std::size_t index = 0; index < intervals.size(); ++index)
            latestEnds_[leaves + index] = intervals[index].time.end;
        for (std::size_t node = leaves - 1; node > 0; --node)
            latestEnds_[node] = std::max(latestEnds_[2 * node], latestEnds_[2 * node + 1]);
    }

    /// Calls `visit(shared time, row)`, in order of start. A moment belongs to the interval that starts at it, not to
    /// the one that ends there.
    template <class Visit>
    void forEach(TimeRange own, Visit&& visit) const {
        if (!intervals.empty()) descend(1, 0, latestEnds_.size() / 2, own, visit);
    }

    BigVector<Interval> intervals;  ///< In order of start.

private:
    template <class Visit>
    void descend(std::size_t node, std::size_t first, std::size_t count, TimeRange own, Visit& visit) const {
        if (latestEnds_[node] < own.start || intervals[first].time.start > own.end) return;
        if (count > 1) {
            descend(2 * node, first, count / 2, own, visit);
            return descend(2 * node + 1, first + count / 2, count / 2, own, visit);
        }
        const TimeRange other = intervals[first].time;
        const TimeRange common{std::max(own.start, other.start), std::min(own.end, other.end)};
        const auto holds = [&](TimeRange span) {
            return common.start < span.end || (span.length() == 0 && common.length() == 0);
        };
        if (holds(own) && holds(other)) visit(common, intervals[first].row);
    }

    BigVector<Nanos> latestEnds_;  // a binary tree over the intervals, with its root at 1
};

}  // namespace zs::sql
