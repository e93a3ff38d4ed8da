#include "core/analysis/distribution.h"

#include <algorithm>
#include <numeric>

namespace zs {
namespace {

/// Millions of durations take few values, since a clock has steps. So those near the least are counted, not sorted.
void sortDurations(std::vector<Nanos>& values) {
    if (values.empty()) return;
    const Nanos least = *std::ranges::min_element(values);
    std::vector<std::uint32_t> counts(values.size() > UINT32_MAX ? 0
                                                                 : std::min<std::size_t>(values.size() / 4, 1 << 22));
    auto rest = values.end();
    for (auto value = values.end(); value != values.begin();) {
        const auto offset = static_cast<std::uint64_t>(*--value - least);
        if (offset < counts.size()) ++counts[offset];
        else *--rest = *value;
    }
    std::sort(rest, values.end());
    auto out = values.begin();
    for (std::size_t offset = 0; offset < counts.size(); ++offset)
        out = std::fill_n(out, counts[offset], least + static_cast<Nanos>(offset));
}

}  // namespace

Nanos meanOf(Nanos total, std::uint64_t count) {
    const auto divisor = static_cast<Nanos>(count);
    return total / divisor + (total % divisor * 2 >= divisor ? 1 : 0);
}

Distribution::Distribution(std::vector<Nanos> values) : values_(std::move(values)) {
    sortDurations(values_);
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
