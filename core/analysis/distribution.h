#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "core/model/site_statistics.h"

namespace zs {

/// Where a percentile is among `count` sorted values. There is no interpolation, so it is always a value
/// that occurred, and the median of an even count is the upper of the middle two.
inline std::size_t percentileIndex(std::size_t count, unsigned percent) {
    return std::min(count - 1, count * percent / 100);
}

/// Rounded to the nearest nanosecond.
Nanos meanOf(Nanos total, std::uint64_t count);

/// From the sum of two or more values and that of their squares, which may be counted from any origin.
Nanos deviationFrom(std::uint64_t count, double sum, double squares);

/// The sample standard deviation; nothing for fewer than two values. Differences from `near`, a value near the
/// mean, keep their digits where the squares of the values themselves would not.
template <class T>
std::optional<Nanos> deviationOf(std::span<const T> values, Nanos near) {
    if (values.size() < 2) return std::nullopt;
    double sum = 0;
    double squares = 0;
    for (const Nanos value : values) {
        const auto difference = static_cast<double>(value - near);
        sum += difference;
        squares += difference * difference;
    }
    return deviationFrom(values.size(), sum, squares);
}

/// Each distinct value in ascending order, and how often it occurs. `forEach(take)` calls `take` with each of `count`
/// values, and is called twice. Millions of durations take few values, so those near the least are counted, not sorted.
template <class ForEach>
std::vector<ValueCount> countValues(std::size_t count, ForEach forEach) {
    Nanos least = INT64_MAX;
    forEach([&](Nanos value) { least = std::min(least, value); });
    std::vector<std::uint64_t> near(std::min<std::size_t>(count / 8, 1 << 21));
    std::vector<Nanos> far;
    forEach([&](Nanos value) {
        if (const auto offset = static_cast<std::uint64_t>(value - least); offset < near.size()) ++near[offset];
        else far.push_back(value);
    });
    std::sort(far.begin(), far.end());
    std::vector<ValueCount> counts;
    for (std::size_t offset = 0; offset < near.size(); ++offset) {
        if (near[offset] > 0) counts.push_back({least + static_cast<Nanos>(offset), near[offset]});
    }
    for (const Nanos value : far) {
        if (counts.empty() || counts.back().value != value) counts.push_back({value, 0});
        ++counts.back().count;
    }
    return counts;
}

/// Durations in ascending order. Once built, every question costs at most a logarithm of their number.
class Distribution {
public:
    Distribution() = default;
    explicit Distribution(const std::vector<Nanos>& values);
    /// `counts` are in ascending order of value.
    static Distribution of(std::span<const ValueCount> counts);

    [[nodiscard]] bool empty() const { return steps_.empty(); }
    [[nodiscard]] std::size_t size() const { return empty() ? 0 : steps_.back().end; }
    Nanos operator[](std::size_t index) const { return stepAt(index)->value; }
    [[nodiscard]] std::size_t countBelow(Nanos value) const;
    [[nodiscard]] Nanos sum(std::size_t first, std::size_t last) const { return sumBefore(last) - sumBefore(first); }
    [[nodiscard]] Nanos total() const { return sumBefore(size()); }
    [[nodiscard]] std::optional<Nanos> deviation() const { return deviation_; }

    // These need at least one value.
    [[nodiscard]] Nanos min() const { return steps_.front().value; }
    [[nodiscard]] Nanos max() const { return steps_.back().value; }
    [[nodiscard]] Nanos mean() const { return meanOf(total(), size()); }
    [[nodiscard]] Nanos percentile(unsigned percent) const { return (*this)[percentileIndex(size(), percent)]; }
    [[nodiscard]] Nanos median() const { return percentile(50); }

private:
    /// A run of equal values.
    struct Step {
        Nanos value;
        std::size_t end;
        Nanos sumBefore;
    };
    [[nodiscard]] std::vector<Step>::const_iterator stepAt(std::size_t index) const {
        return std::ranges::upper_bound(steps_, index, {}, &Step::end);
    }
    [[nodiscard]] Nanos sumBefore(std::size_t index) const;

    std::vector<Step> steps_;
    std::optional<Nanos> deviation_;
};

}  // namespace zs
