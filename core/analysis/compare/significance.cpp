#include "core/analysis/compare/significance.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/analysis/distribution.h"

namespace zs {
namespace {

double twoSided(double difference, double variance) {
    if (variance <= 0) return difference == 0 ? 1 : 0;
    return std::erfc(std::abs(difference) / std::sqrt(variance) / std::numbers::sqrt2);
}

double logChoose(double count, double chosen) {
    int sign = 0;  // lgamma itself is not safe on several threads
    return lgamma_r(count + 1, &sign) - lgamma_r(chosen + 1, &sign) - lgamma_r(count - chosen + 1, &sign);
}

/// The chance that at least `hits` of `drawn` values are from a side of `own` values, against `other`.
double chanceOfAtLeast(std::size_t hits, std::size_t drawn, std::size_t own, std::size_t other) {
    const auto real = [](std::size_t value) { return static_cast<double>(value); };
    const double all = logChoose(real(own + other), real(drawn));
    double chance = 0;
    for (; hits <= std::min(drawn, own); ++hits) {
        const double term =
            std::exp(logChoose(real(own), real(hits)) + logChoose(real(other), real(drawn - hits)) - all);
        chance += term;
        if (term <= chance * 1e-9) break;
    }
    return chance;
}

}  // namespace

RankTest rankTest(std::span<const Nanos> base, std::span<const Nanos> changed) {
    double wins = 0;  // pairs in which the new value is higher; a tie is half
    double ties = 0;
    for (std::size_t i = 0, j = 0; i < base.size() || j < changed.size();) {
        const Nanos value =
            std::min(i < base.size() ? base[i] : INT64_MAX, j < changed.size() ? changed[j] : INT64_MAX);
        const auto below = static_cast<double>(i);
        const auto before = static_cast<double>(j);
        while (i < base.size() && base[i] == value) ++i;
        while (j < changed.size() && changed[j] == value) ++j;
        const double equalBase = static_cast<double>(i) - below;
        const double equalNew = static_cast<double>(j) - before;
        wins += equalNew * (below + equalBase / 2);
        const double tied = equalBase + equalNew;
        ties += tied * tied * tied - tied;
    }
    const double pairs = static_cast<double>(base.size()) * static_cast<double>(changed.size());
    const auto count = static_cast<double>(base.size() + changed.size());
    const double variance = pairs / 12 * (count + 1 - ties / (count * (count - 1)));
    return {twoSided(std::max(0.0, std::abs(wins - pairs / 2) - 0.5), variance), 2 * wins / pairs - 1};
}

double tailTest(std::span<const Nanos> base, std::span<const Nanos> changed) {
    constexpr std::array<std::size_t, 3> kShares{200, 100, 50};
    double least = 1;
    std::size_t topBase = 0;
    std::size_t topNew = 0;
    const auto nextOf = [](std::span<const Nanos> values, std::size_t taken) {
        return taken < values.size() ? values[values.size() - 1 - taken] : -1;
    };
    for (const std::size_t share : kShares) {
        // Equal values are taken together.
        while (topBase + topNew <= (base.size() + changed.size()) / share) {
            const Nanos value = std::max(nextOf(base, topBase), nextOf(changed, topNew));
            while (nextOf(base, topBase) == value) ++topBase;
            while (nextOf(changed, topNew) == value) ++topNew;
        }
        const bool newLeads = static_cast<double>(topNew) * static_cast<double>(base.size()) >
                              static_cast<double>(topBase) * static_cast<double>(changed.size());
        least = std::min(least, newLeads ? chanceOfAtLeast(topNew, topBase + topNew, changed.size(), base.size())
                                         : chanceOfAtLeast(topBase, topBase + topNew, base.size(), changed.size()));
    }
    return std::min(1.0, least * 2 * kShares.size());
}

double sumTest(std::span<const Nanos> base, std::span<const Nanos> changed) {
    double difference = 0;
    double variance = 0;
    for (const auto& [values, sign] : {std::pair(base, -1.0), std::pair(changed, 1.0)}) {
        for (const Nanos value : values) difference += sign * static_cast<double>(value);
        const auto deviation = static_cast<double>(deviationOf(values, values[values.size() / 2]).value_or(0));
        variance += deviation * deviation * static_cast<double>(values.size());
    }
    // The spread of a few values is itself uncertain. This is Wallace's approximation to Student's t.
    const auto freedom = static_cast<double>(std::min(base.size(), changed.size()) - 1);
    if (variance <= 0 || freedom < 1) return twoSided(freedom < 1 ? 0 : difference, 0);
    return twoSided((8 * freedom + 1) / (8 * freedom + 3) *
                        std::sqrt(freedom * std::log1p(difference * difference / variance / freedom)),
                    1);
}

void correctForMany(std::span<double*> pValues) {
    std::ranges::sort(pValues, {}, [](const double* value) { return *value; });
    double highest = 0;
    for (std::size_t index = 0; index < pValues.size(); ++index)
        *pValues[index] = highest =
            std::clamp(*pValues[index] * static_cast<double>(pValues.size() - index), highest, 1.0);
}

}  // namespace zs
