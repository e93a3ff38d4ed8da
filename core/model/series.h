#pragma once

#include <vector>

#include "core/base/time.h"
#include "core/model/column.h"

namespace zs {

struct SeriesPoint {
    Nanos time = 0;
    double value = 0;

    static void describe(auto&& column) {
        column("ts", &SeriesPoint::time, kSortedTime);
        column("value", &SeriesPoint::value);
    }
};

struct ValueRange {
    double min = 0;
    double max = 0;

    void include(ValueRange other) {
        min = std::min(min, other.min);
        max = std::max(max, other.max);
    }
    bool operator==(const ValueRange&) const = default;

    static void describe(auto&& column) {
        column("min", &ValueRange::min);
        column("max", &ValueRange::max);
    }
};

/// Finite values in time order, under a pyramid of their extremes.
class Series {
public:
    void append(SeriesPoint point);
    // As a Column's.
    [[nodiscard]] Series fork() const;
    void truncate(std::size_t size);

    [[nodiscard]] std::size_t size() const { return points_.size(); }
    [[nodiscard]] bool empty() const { return points_.empty(); }
    const SeriesPoint& operator[](std::size_t index) const { return points_[index]; }
    /// Whether its pyramid has the nodes that its points call for.
    [[nodiscard]] bool isWhole() const;
    /// The first point at or after `time`, or size(). The search starts at `from`.
    [[nodiscard]] std::size_t firstFrom(Nanos time, std::size_t from = 0) const;
    /// The extremes of the points [first, last), which must not be empty; logarithmic in their number.
    [[nodiscard]] ValueRange extremes(std::size_t first, std::size_t last) const;

    static void describe(auto&& column) {
        column("point", &Series::points_);
        column("level", &Series::levels_);
    }

private:
    static constexpr std::size_t kFanOut = 8;
    [[nodiscard]] ValueRange node(std::size_t level, std::size_t index) const {
        return level == 0 ? ValueRange{points_[index].value, points_[index].value} : levels_[level - 1][index];
    }

    Column<SeriesPoint> points_;
    std::vector<Column<ValueRange>> levels_;
};

}  // namespace zs
