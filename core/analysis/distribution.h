#pragma once

#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "core/base/time.h"

namespace zs {

/// Where a percentile is among `count` sorted values. There is no interpolation, so it is always a value
/// that occurred, and the median of an even count is the upper of the middle two.
inline std::size_t percentileIndex(std::size_t count, unsigned percent) {
    return std::min(count - 1, count * percent / 100);
}

/// Rounded to the nearest nanosecond.
Nanos meanOf(Nanos total, std::uint64_t count);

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
    const auto count = static_cast<double>(values.size());
    return std::llround(std::sqrt(std::max(0.0, squares - sum * sum / count) / (count - 1)));
}

/// Durations in ascending order. Once built, every question costs at most a logarithm of their number.
class Distribution {
public:
    Distribution() = default;
    explicit Distribution(std::vector<Nanos> values);

    [[nodiscard]] bool empty() const { return values_.empty(); }
    [[nodiscard]] std::size_t size() const { return values_.size(); }
    Nanos operator[](std::size_t index) const { return values_[index]; }
    [[nodiscard]] std::size_t countBelow(Nanos value) const;
    [[nodiscard]] Nanos sum(std::size_t first, std::size_t last) const { return sumBefore(last) - sumBefore(first); }
    [[nodiscard]] Nanos total() const { return sumBefore(size()); }
    [[nodiscard]] std::optional<Nanos> deviation() const { return deviation_; }

    // These need at least one value.
    [[nodiscard]] Nanos min() const { return values_.front(); }
    [[nodiscard]] Nanos max() const { return values_.back(); }
    [[nodiscard]] Nanos mean() const { return meanOf(total(), size()); }
    [[nodiscard]] Nanos percentile(unsigned percent) const { return values_[percentileIndex(size(), percent)]; }
    [[nodiscard]] Nanos median() const { return percentile(50); }

private:
    static constexpr std::size_t kStride = 64;
    [[nodiscard]] Nanos sumBefore(std::size_t index) const;

    std::vector<Nanos> values_;
    std::vector<Nanos> sums_{0};  // of the values before each multiple of kStride
    std::optional<Nanos> deviation_;
};

}  // namespace zs
