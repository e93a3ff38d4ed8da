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

/// Counts how often each duration occurs, in memory that follows the number of distinct ones.
class ValueTally {
public:
    void add(Nanos value) {
        if (static_cast<std::uint64_t>(value) < small_.size()) return void(++small_[value]);
        waiting_.push_back(value);
        if (waiting_.size() >= std::max<std::size_t>(1 << 14, counts_.size())) count();
    }
    void merge(ValueTally& other) { take(other.finish()); }
    /// In ascending order of value. It leaves the tally empty.
    std::vector<ValueCount> finish();

private:
    void count();
    void take(const std::vector<ValueCount>& more);

    std::vector<std::uint64_t> small_;  // by value: millions of durations take few values, and these need no sorting
    std::vector<Nanos> waiting_;
    std::vector<ValueCount> counts_;
    std::size_t sorted_ = 0;
};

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
