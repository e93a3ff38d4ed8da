#pragma once

#include "core/analysis/distribution.h"

namespace zs {

struct HistogramOptions {
    bool logTime = false;  ///< Bins grow by a factor instead of a step.
    bool logValues = false;  ///< Heights are logarithms.
    bool cumulate = false;  ///< A bin's height is the sum of its values instead of their count.
    std::size_t minInBin = 1;  ///< Bins with fewer values are trimmed from both tails.
};

struct Bin {
    TimeRange values;  ///< Both ends included.
    std::size_t count = 0;
    Nanos total = 0;
};

class Histogram {
public:
    /// `values` must not be empty. There are fewer than `maxBins` bins only if the values span fewer
    /// nanoseconds. On a logarithmic axis, zeros go in the first bin.
    Histogram(const Distribution& values, const HistogramOptions& options, std::size_t maxBins);

    [[nodiscard]] std::span<const Bin> bins() const { return bins_; }
    /// Other values, such as one group's, in the same bins.
    [[nodiscard]] std::vector<Bin> binsFor(const Distribution& values) const;
    /// From 0 to 1, where 1 is the tallest bin.
    [[nodiscard]] double height(const Bin& bin) const { return heightOf(measure(bin)); }
    [[nodiscard]] double heightOf(double value) const;
    /// A bin's count, or its total when time is cumulated.
    [[nodiscard]] double measure(const Bin& bin) const {
        return options_.cumulate ? static_cast<double>(bin.total) : static_cast<double>(bin.count);
    }
    [[nodiscard]] const Bin& tallest() const { return bins_[tallest_]; }
    /// The middle of the tallest bin.
    [[nodiscard]] Nanos mode() const { return tallest().values.start + tallest().values.length() / 2; }
    /// How many values were trimmed from the tails.
    [[nodiscard]] std::size_t trimmed() const { return trimmed_; }

    /// The values at the two ends of the axis.
    [[nodiscard]] TimeRange axis() const { return axis_; }
    /// Where `value` is along the axis, from 0 to 1 if it is on it.
    [[nodiscard]] double position(Nanos value) const;

private:
    void spread(const Distribution& values, std::size_t first, std::size_t last, std::size_t maxBins);

    HistogramOptions options_;
    TimeRange axis_;
    std::vector<Bin> bins_;
    std::size_t tallest_ = 0;
    std::size_t trimmed_ = 0;
};

}  // namespace zs
