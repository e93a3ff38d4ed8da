#include "core/analysis/compare/significance.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/analysis/compare/run_levels.h"

namespace zs {
namespace {

/// The deviation from run to run that is assumed of a machine until the runs show their own.
constexpr double kMachineDeviation = 0.14;
/// Names that scatter more than this have changed, whatever the machine did.
constexpr double kMostScatter = 0.12 * 0.12;
/// No name is taken to follow the others more closely than this, until the runs show it.
constexpr double kLeastStraying = 0.02;
/// The share of a run's variance that is taken to last for a whole side, so that no number of runs averages it out.
constexpr double kLastingDrift = 0.3;
constexpr double kLastingStraying = 0.1;

/// What the runs alone say of a change. Means are trimmed and variances winsorised, as in Yuen's test, so that one
/// disturbed run in seven does no harm.
struct Contrast {
    explicit Contrast(const Readings& readings) {
        for (const bool isNew : {false, true}) {
            std::vector<double> values;
            std::vector<double> errors;
            for (const Reading& reading : readings) {
                if (reading.isNew != isNew) continue;
                values.push_back(reading.value);
                errors.push_back(reading.error);
            }
            std::ranges::sort(values);
            const std::size_t cut = values.size() / 7;
            const auto count = static_cast<double>(values.size());
            const auto kept = static_cast<double>(values.size() - 2 * cut);
            const double low = values[cut];
            const double high = values[values.size() - 1 - cut];
            double sum = 0;
            for (double& value : values) sum += value = std::clamp(value, low, high);
            for (const double value : values) variance += std::pow(value - sum / count, 2) * count / kept;
            change += (isNew ? 1 : -1) * (sum - static_cast<double>(cut) * (low + high)) / kept;
            freedom += kept - 1;
            perRun += 1 / count;
            fewest = std::min(fewest, count);
            // Several runs show the calls' luck in their own variance, so this fades faster than an average would.
            const double error = quantileOf(std::move(errors), 0.5);
            luck += error * error / std::pow(count, 3);
            unrest = std::min(unrest, error * error);
        }
        variance /= std::max(freedom, 1.0);
    }

    /// How much an assumption counts beside the runs' own variance. At `halfAt` degrees of freedom they are equal.
    [[nodiscard]] double trustInPrior(double halfAt) const { return 1 / (1 + std::pow(freedom / halfAt, 2)); }

    double change = 0;
    double variance = 0;  ///< Of one run.
    double freedom = 0;
    double perRun = 0;  ///< What a run's variance adds to that of the change.
    double fewest = INFINITY;  ///< Runs on a side.
    double luck = 0;  ///< The variance of the change that the calls account for.
    /// The variance that the calls give one run, on the calmer side. Calls that are held up show a busy machine, and
    /// that may be busier for the whole of one side.
    double unrest = INFINITY;
};

double wallaceFactor(double freedom) { return (8 * freedom + 1) / (8 * freedom + 3); }

/// A level of significance that is shared among many tests, by Bonferroni's method.
class SharedLevel {
public:
    explicit SharedLevel(std::size_t tests) : tests_(static_cast<double>(tests)) {
        for (int halvings = 0; halvings < 40; ++halvings) {
            const double higher = z_ + std::ldexp(8, -halvings);
            if (std::erfc(higher / std::numbers::sqrt2) * tests_ >= kSignificant) z_ = higher;
        }
    }

    [[nodiscard]] Finding test(double change, double variance, double freedom) const {
        const double error = std::sqrt(variance);
        return {std::min(1.0, tests_ * chanceOfT(change / error, freedom)), change,
                error * std::sqrt(freedom * std::expm1(std::pow(z_ / wallaceFactor(freedom), 2) / freedom))};
    }

private:
    double tests_;
    double z_ = 0;
};

/// The variance of a run that the changes of most names bear out.
double scatterOf(std::span<const Contrast> contrasts, double sharedChange = 0) {
    std::vector<double> changes;
    changes.reserve(contrasts.size());
    for (const Contrast& each : contrasts)
        changes.push_back(std::abs(each.change - sharedChange) / std::sqrt(each.perRun));
    // Nine values in ten of a normal distribution are within 1.645 deviations. The largest never counts.
    std::ranges::sort(changes);
    return std::pow(changes[(changes.size() - 1) * 9 / 10] / 1.645, 2);
}

/// Whether the change is more than the machine's drift. Names that scatter show a machine that is less steady.
Finding testAgainstDrift(const Contrast& contrast, double scatter, const SharedLevel& level) {
    const double prior = contrast.trustInPrior(3);
    const double ofRun = std::lerp(contrast.variance, kMachineDeviation * kMachineDeviation + scatter, prior);
    return level.test(contrast.change,
                      ofRun * (contrast.perRun + kLastingDrift * (1 - prior)) + contrast.luck + contrast.unrest,
                      contrast.freedom + 20 * prior);
}

/// Whether each name's change stands out from the others', once each run's level is taken out.
std::vector<Finding> testAgainstPeers(std::span<const Readings> names, const Readings& levels, std::size_t runs,
                                      const SharedLevel& level) {
    std::vector<double> levelOfRun(runs);
    for (const Reading& reading : levels) levelOfRun[reading.run] = reading.value;
    std::vector<Readings> levelled(names.begin(), names.end());
    for (Readings& name : levelled) {
        for (Reading& reading : name) reading.value -= levelOfRun[reading.run];
    }
    const std::vector<double> added = removeGroupMovement(levelled, runs);
    const std::vector<Contrast> contrasts(levelled.begin(), levelled.end());

    std::vector<double> variances;
    variances.reserve(contrasts.size());
    for (const Contrast& contrast : contrasts) variances.push_back(contrast.variance);
    const double usualVariance = quantileOf(std::move(variances), 0.75) + kLeastStraying * kLeastStraying;
    const double scatter = scatterOf(contrasts);

    std::vector<Finding> findings;
    for (std::size_t index = 0; index < contrasts.size(); ++index) {
        const Contrast& own = contrasts[index];
        const double prior = own.trustInPrior(3);
        const double ofRun = std::max(std::lerp(own.variance, std::max(usualVariance, own.variance), prior),
                                      scatter / std::sqrt(own.fewest)) +
                             prior * kLeastStraying * kLeastStraying;
        findings.push_back(level.test(own.change,
                                      ofRun * (own.perRun + kLastingStraying * (1 - prior) + added[index]) + own.luck,
                                      own.freedom + 8 * prior));
    }
    return findings;
}

}  // namespace

TestResult testAcrossRuns(std::span<const Readings> names, const TestPlan& plan) {
    if (names.empty()) return {};
    const bool hasPeers = names.size() >= kFewestNames;
    const bool onlyPeers = hasPeers && plan.onlyAgainstPeers;
    const std::size_t ways = plan.figures * (hasPeers ? 3 : 2);
    const SharedLevel forEachName(ways * names.size());
    const SharedLevel forAll(ways);
    const SharedLevel alone(1);
    const Readings levels = runLevels(names, plan.runs);
    const Contrast shared(levels);
    const std::vector<Contrast> contrasts(names.begin(), names.end());
    const double scatter = hasPeers ? std::min(scatterOf(contrasts, shared.change), kMostScatter) : 0;
    TestResult findings{.shared = testAgainstDrift(shared, scatter, forAll)};
    if (hasPeers) findings.names = testAgainstPeers(names, levels, plan.runs, forEachName);
    else findings.names.assign(names.size(), {.noise = INFINITY});

    for (std::size_t index = 0; !onlyPeers && index < names.size(); ++index) {
        const Contrast& contrast = contrasts[index];
        Finding own = testAgainstDrift(contrast, scatter, forEachName);
        // Once the whole run is known to have moved, a name that went along needs no correction.
        if (contrast.change * findings.shared.change > 0) {
            const Finding along = testAgainstDrift(contrast, scatter, alone);
            own.pValue = std::min(own.pValue, std::max(findings.shared.pValue, along.pValue));
            if (findings.shared.pValue < kSignificant) own.noise = along.noise;
        }
        // A name that stayed as it was while the others moved has not changed.
        Finding& finding = findings.names[index];
        if (finding.change * own.change <= 0) finding.pValue = 1;
        // The machine's luck may hide a part of the change: at most as much as the runs leave open.
        const double most = std::abs(own.change) + std::sqrt(contrast.variance * contrast.perRun);
        finding.change =
            own.pValue < kSignificant || finding.pValue == 1 ? own.change : std::clamp(finding.change, -most, most);
        finding.pValue = std::min(finding.pValue, own.pValue);
        finding.noise = std::min(finding.noise, own.noise);
    }
    return findings;
}

double chanceOfT(double t, double freedom) {
    // Wallace's approximation.
    return std::erfc(wallaceFactor(freedom) * std::sqrt(freedom * std::log1p(t * t / freedom) / 2));
}

double effectSize(std::span<const Nanos> base, std::span<const Nanos> changed) {
    double balance = 0;
    for (const Nanos value : changed) {
        const auto equal = std::ranges::equal_range(base, value);
        balance += static_cast<double>((equal.begin() - base.begin()) - (base.end() - equal.end()));
    }
    return balance / static_cast<double>(base.size()) / static_cast<double>(changed.size());
}

}  // namespace zs
