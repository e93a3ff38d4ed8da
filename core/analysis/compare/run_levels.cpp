#include "core/analysis/compare/run_levels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace zs {
namespace {

double dot(std::span<const double> a, std::span<const double> b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

std::vector<double> ofLengthOne(std::vector<double> values) {
    const double length = std::sqrt(dot(values, values)) + 1e-12;
    for (double& value : values) value /= length;
    return values;
}

/// A series as the mean of each side, and what each run adds to that.
struct Centred {
    explicit Centred(const Readings& readings) {
        std::array<double, 2> counts{};
        for (const Reading& reading : readings) {
            means[reading.isNew ? 1 : 0] += reading.value;
            ++counts[reading.isNew ? 1 : 0];
        }
        means = {means[0] / counts[0], means[1] / counts[1]};
        for (const Reading& reading : readings) rest.push_back(reading.value - means[reading.isNew ? 1 : 0]);
        direction = ofLengthOne(rest);
    }
    std::array<double, 2> means{};
    std::vector<double> rest;
    std::vector<double> direction;
};

/// The first principal component, by power iteration.
std::vector<double> commonDirection(std::span<const std::pair<std::size_t, Centred>> names, std::size_t runs) {
    std::vector<double> common(runs);
    for (std::size_t run = 0; run < runs; ++run) common[run] = std::sin(static_cast<double>(run * run + 1));
    for (int round = 0; round < 20; ++round) {
        std::vector<double> next(runs);
        for (const auto& [index, name] : names) {
            const double weight = dot(name.direction, common);
            for (std::size_t run = 0; run < runs; ++run) next[run] += weight * name.direction[run];
        }
        common = ofLengthOne(std::move(next));
    }
    return common;
}

}  // namespace

double quantileOf(std::vector<double> values, double share) {
    const double place = share * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
    std::ranges::nth_element(values, below);
    if (below + 1 == values.end()) return *below;
    return std::lerp(*below, *std::min_element(below + 1, values.end()), place - std::floor(place));
}

Readings runLevels(std::span<const Readings> names, std::size_t runs) {
    std::vector<Readings> byRun(runs);
    for (const Readings& name : names) {
        std::vector<double> base;
        for (const Reading& reading : name) {
            if (!reading.isNew) base.push_back(reading.value);
        }
        const double usual = quantileOf(std::move(base), 0.5);
        for (const Reading& reading : name) byRun[reading.run].emplace_back(reading).value -= usual;
    }
    Readings levels;
    for (const Readings& run : byRun) {
        const auto middle = [&](double Reading::* part) {
            std::vector<double> values;
            for (const Reading& reading : run) values.push_back(reading.*part);
            return quantileOf(std::move(values), 0.5);
        };
        if (!run.empty())
            levels.push_back({run[0].isNew, run[0].run, middle(&Reading::value), middle(&Reading::error)});
    }
    return levels;
}

std::vector<double> removeGroupMovement(std::span<Readings> names, std::size_t runs) {
    constexpr std::size_t kFewestRuns = 10;  // in fewer, names move together by chance
    const double leastCorrelation = std::max(0.6, 2.6 / std::sqrt(runs));
    std::vector<double> added(names.size());
    if (runs < kFewestRuns) return added;
    std::vector<std::pair<std::size_t, Centred>> group;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (names[index].size() == runs) group.emplace_back(index, names[index]);
    }
    const std::vector<double> common = commonDirection(group, runs);
    std::erase_if(group,
                  [&](const auto& name) { return std::abs(dot(name.second.direction, common)) < leastCorrelation; });
    if (group.size() < kFewestNames) return added;

    // A median, so that the one name that did change does not pull the group along.
    Readings movement = names[group[0].first];
    for (Reading& reading : movement) {
        std::vector<double> values;
        values.reserve(group.size());
        for (const auto& [index, name] : group)
            values.push_back((names[index][reading.run].value - name.means[0]) / dot(name.rest, common));
        reading.value = quantileOf(std::move(values), 0.5);
    }
    const Centred moved(movement);
    const double squares = dot(moved.rest, moved.rest) + 1e-12;
    for (const auto& [index, name] : group) {
        const double slope = dot(name.rest, moved.rest) / squares;
        for (Reading& reading : names[index]) reading.value -= slope * movement[reading.run].value;
        added[index] = std::pow(moved.means[1] - moved.means[0], 2) / squares;
    }
    return added;
}

}  // namespace zs
