#include "core/analysis/histogram.h"

#include <algorithm>
#include <cmath>

namespace zs {

Histogram::Histogram(const Distribution& values, const HistogramOptions& options, std::size_t maxBins)
    : options_(options) {
    spread(values, 0, values.size(), maxBins);
    const auto isFull = [&](const Bin& bin) { return bin.count >= options.minInBin; };
    const auto left = std::find_if(bins_.begin(), bins_.end(), isFull);
    if (options.minInBin > 1 && left != bins_.end()) {
        const std::size_t first = values.countBelow(left->values.start);
        const std::size_t last = values.countBelow(std::find_if(bins_.rbegin(), bins_.rend(), isFull)->values.end + 1);
        trimmed_ = values.size() - (last - first);
        spread(values, first, last, maxBins);
    }
    const auto tallest = std::ranges::max_element(bins_, {}, [&](const Bin& bin) { return measure(bin); });
    tallest_ = static_cast<std::size_t>(tallest - bins_.begin());
}

void Histogram::spread(const Distribution& values, std::size_t first, std::size_t last, std::size_t maxBins) {
    axis_ = {values[first], values[last - 1]};
    if (options_.logTime && axis_.start == 0 && axis_.end > 0) axis_.start = values[values.countBelow(1)];
    const auto count = static_cast<Nanos>(std::min<std::size_t>(maxBins, std::max<Nanos>(axis_.length(), 1)));
    const auto edge = [&](Nanos index) -> Nanos {
        if (index == 0) return values[first];
        if (index == count) return axis_.end + 1;
        if (!options_.logTime)
            return axis_.start + axis_.length() / count * index + axis_.length() % count * index / count;
        const double growth = std::log1p(static_cast<double>(axis_.length()) / static_cast<double>(axis_.start));
        const double part = static_cast<double>(index) / static_cast<double>(count);
        return axis_.start + static_cast<Nanos>(static_cast<double>(axis_.start) * std::expm1(growth * part));
    };
    bins_.clear();
    for (Nanos index = 0; index < count; ++index) bins_.push_back({.values = {edge(index), edge(index + 1) - 1}});
    bins_ = binsFor(values);
}

std::vector<Bin> Histogram::binsFor(const Distribution& values) const {
    std::vector<Bin> bins = bins_;
    for (Bin& bin : bins) {
        const std::size_t first = values.countBelow(bin.values.start);
        const std::size_t last = values.countBelow(bin.values.end + 1);
        bin.count = last - first;
        bin.total = values.sum(first, last);
    }
    return bins;
}

double Histogram::heightOf(double value) const {
    const double most = measure(tallest());
    if (most == 0) return 0;
    return options_.logValues ? std::log1p(value) / std::log1p(most) : value / most;
}

double Histogram::position(Nanos value) const {
    if (axis_.length() == 0) return value == axis_.start ? 0.5 : value < axis_.start ? -1 : 2;
    const auto offset = static_cast<double>(value - axis_.start);
    const auto length = static_cast<double>(axis_.length());
    if (!options_.logTime) return offset / length;
    const auto start = static_cast<double>(axis_.start);
    return value <= 0 ? 0 : std::log1p(offset / start) / std::log1p(length / start);
}

}  // namespace zs
