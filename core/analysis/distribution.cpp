#include "core/analysis/distribution.h"

#include <algorithm>
#include <numeric>

namespace zs {

Nanos meanOf(Nanos total, std::uint64_t count) {
    const auto divisor = static_cast<Nanos>(count);
    return total / divisor + (total % divisor * 2 >= divisor ? 1 : 0);
}

Distribution::Distribution(std::vector<Nanos> values) : values_(std::move(values)) {
    std::sort(values_.begin(), values_.end());
    for (std::size_t first = 0; first + kStride <= values_.size(); first += kStride) {
        const std::span<const Nanos> part = std::span(values_).subspan(first, kStride);
        sums_.push_back(std::accumulate(part.begin(), part.end(), sums_.back(), addDurations));
    }
    if (!empty()) deviation_ = deviationOf<Nanos>(values_, mean());
}

std::size_t Distribution::countBelow(Nanos value) const {
    return static_cast<std::size_t>(std::lower_bound(values_.begin(), values_.end(), value) - values_.begin());
}

Nanos Distribution::sumBefore(std::size_t index) const {
    const std::span<const Nanos> rest = std::span(values_).subspan(index / kStride * kStride, index % kStride);
    return std::accumulate(rest.begin(), rest.end(), sums_[index / kStride], addDurations);
}

}  // namespace zs
