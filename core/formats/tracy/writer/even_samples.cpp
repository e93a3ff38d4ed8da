#include "core/formats/tracy/writer/even_samples.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace zs::tracy::writer {

EvenSamples::EvenSamples(const Trace& trace) : trace_(trace) {
    constexpr double kMostGrowth = 8;
    std::array<BigVector<std::int64_t>, kSampleUnitNames.size()> weights;
    for (const Track& track : trace.tracks) {
        const SampleList* const list = trace.timedSamples(track);
        if (list == nullptr) continue;
        const SampleUnit unit = trace.sampleSet(list->set).unit;
        losesUnit = losesUnit || unit != SampleUnit::Nanoseconds;
        for (const Sample& sample : list->samples) weights[raw(unit)].push_back(sample.weight);
    }
    for (std::size_t unit = 0; unit < weights.size(); ++unit) {
        BigVector<std::int64_t>& own = weights[unit];
        if (own.empty()) continue;
        const auto middle = own.begin() + std::ssize(own) / 2;
        std::ranges::nth_element(own, middle);
        // The usual weight, unless a few heavy samples would then become very many.
        const double mean = std::accumulate(own.begin(), own.end(), 0.0) / static_cast<double>(own.size());
        steps_[unit] = std::max<std::int64_t>({*middle, std::llround(mean / kMostGrowth), 1});
        roundsWeights = roundsWeights || std::ranges::count(own, steps_[unit]) < std::ssize(own);
    }
}

BigVector<Sample> EvenSamples::of(const Track& thread) const {
    BigVector<Sample> even;
    const SampleList* const list = trace_.timedSamples(thread);
    if (list == nullptr || list->samples.empty()) return even;
    const SampleUnit unit = trace_.sampleSet(list->set).unit;
    const std::int64_t step = steps_[raw(unit)];
    // What rounding leaves over goes to the stack's next sample, so no stack's sum is off by more than half a step.
    BigMap<StackId, std::int64_t> leftOver;
    for (std::size_t row = 0; row < list->samples.size(); ++row) {
        const Sample sample = list->samples[row];
        std::int64_t& rest = leftOver.try_emplace(sample.stack, step / 2).first->second;
        const std::int64_t copies = (rest + sample.weight) / step;
        rest = (rest + sample.weight) % step;
        const Nanos next = row + 1 < list->samples.size() ? list->samples[row + 1].time : trace_.bounds.end;
        Nanos gap = (next - sample.time) / std::max<std::int64_t>(copies, 1);
        if (unit == SampleUnit::Nanoseconds) gap = std::min(gap, step);
        for (std::int64_t copy = 0; copy < copies; ++copy) even.push_back({sample.time + copy * gap, sample.stack});
    }
    return even;
}

}  // namespace zs::tracy::writer
