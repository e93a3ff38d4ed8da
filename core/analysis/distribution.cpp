#include "core/analysis/distribution.h"

#include <absl/numeric/int128.h>

#include <utility>

namespace zs {
namespace {

Nanos repeated(Nanos value, std::uint64_t count) {
    return static_cast<Nanos>(std::min(absl::int128(value) * count, absl::int128(INT64_MAX)));
}

}  // namespace

Nanos meanOf(Nanos total, std::uint64_t count) {
    const auto divisor = static_cast<Nanos>(count);
    return total / divisor + (total % divisor * 2 >= divisor ? 1 : 0);
}

Nanos deviationFrom(std::uint64_t count, double sum, double squares) {
    const auto size = static_cast<double>(count);
    return std::llround(std::sqrt(std::max(0.0, squares - sum * sum / size) / (size - 1)));
}

void ValueTally::count() {
    std::sort(waiting_.begin(), waiting_.end());
    std::vector<ValueCount> more;
    for (const Nanos value : waiting_) {
        if (more.empty() || more.back().value != value) more.push_back({value, 0});
        ++more.back().count;
    }
    take(more);
    // The table grows only as fast as the sorting that it saves.
    sorted_ += waiting_.size();
    if (sorted_ >= 1 << 14) small_.resize(std::min<std::size_t>(2 * sorted_, 1 << 21));
    waiting_.clear();
}

void ValueTally::take(const std::vector<ValueCount>& more) {
    std::vector<ValueCount> all(counts_.size() + more.size());
    std::ranges::merge(counts_, more, all.begin(), {}, &ValueCount::value, &ValueCount::value);
    counts_.clear();
    for (const ValueCount& next : all) {
        if (counts_.empty() || counts_.back().value != next.value) counts_.push_back(next);
        else counts_.back().count += next.count;
    }
}

std::vector<ValueCount> ValueTally::finish() {
    std::vector<ValueCount> more;
    for (std::size_t value = 0; value < small_.size(); ++value) {
        if (small_[value] > 0) more.push_back({static_cast<Nanos>(value), small_[value]});
    }
    take(more);
    count();
    return std::exchange(*this, {}).counts_;
}

Distribution::Distribution(const std::vector<Nanos>& values) {
    ValueTally tally;
    for (const Nanos value : values) tally.add(value);
    *this = of(tally.finish());
}

Distribution Distribution::of(std::span<const ValueCount> counts) {
    Distribution all;
    all.steps_.reserve(counts.size());
    Nanos total = 0;
    for (const auto& [value, count] : counts) {
        all.steps_.push_back({value, all.size() + count, total});
        total = addDurations(total, repeated(value, count));
    }
    if (all.size() < 2) return all;
    const Nanos mean = all.mean();
    double sum = 0;
    double squares = 0;
    for (const auto& [value, count] : counts) {
        const auto difference = static_cast<double>(value - mean);
        sum += difference * static_cast<double>(count);
        squares += difference * difference * static_cast<double>(count);
    }
    all.deviation_ = deviationFrom(all.size(), sum, squares);
    return all;
}

std::size_t Distribution::countBelow(Nanos value) const {
    const auto step = std::ranges::lower_bound(steps_, value, {}, &Step::value);
    return step == steps_.begin() ? 0 : std::prev(step)->end;
}

Nanos Distribution::sumBefore(std::size_t index) const {
    if (index == 0) return 0;
    const auto step = stepAt(index - 1);
    return addDurations(step->sumBefore,
                        repeated(step->value, index - (step == steps_.begin() ? 0 : std::prev(step)->end)));
}

}  // namespace zs
