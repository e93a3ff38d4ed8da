#include "core/model/series.h"

#include "core/base/search.h"

namespace zs {

void Series::append(SeriesPoint point) {
    points_.push(point);
    for (std::size_t level = 0, count = points_.size(); count % kFanOut == 0; ++level, count /= kFanOut) {
        ValueRange range = node(level, count - 1);
        for (std::size_t i = count - kFanOut; i < count; ++i) range.include(node(level, i));
        if (level == levels_.size()) levels_.emplace_back();
        levels_[level].push(range);
    }
}

Series Series::fork() const {
    Series other;
    other.points_ = points_.fork();
    for (const Column<ValueRange>& level : levels_) other.levels_.push_back(level.fork());
    return other;
}

void Series::truncate(std::size_t size) {
    points_.truncate(size);
    for (Column<ValueRange>& level : levels_) level.truncate(size /= kFanOut);
    while (!levels_.empty() && levels_.back().empty()) levels_.pop_back();
}

bool Series::isWhole() const {
    std::size_t count = size();
    return std::ranges::all_of(levels_,
                               [&](const Column<ValueRange>& level) { return level.size() == (count /= kFanOut); }) &&
           count < kFanOut;
}

std::size_t Series::firstFrom(Nanos time, std::size_t from) const {
    return gallop(from, size(), [&](std::size_t i) { return points_[i].time < time; });
}

ValueRange Series::extremes(std::size_t first, std::size_t last) const {
    ValueRange range = node(0, first);
    for (std::size_t level = 0; first < last; ++level, first /= kFanOut, last /= kFanOut) {
        while (first < last && first % kFanOut != 0) range.include(node(level, first++));
        while (first < last && last % kFanOut != 0) range.include(node(level, --last));
    }
    return range;
}

}  // namespace zs
