#include "core/analysis/samples.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "core/base/error.h"

namespace zs {

std::set<std::int64_t> weightsOf(const Trace& trace, SampleSetId set) {
    std::set<std::int64_t> weights;
    forEachSampleList(trace, set, kAllTime, {}, [&](TrackId, const SampleList& list, IndexRange rows) {
        for (std::size_t row = rows.first; row < rows.last; ++row) {
            weights.insert(list.samples[row].weight);
            if (weights.size() > 2) weights.erase(std::next(weights.begin()));
        }
    });
    return weights;
}

std::vector<SampledFunction> sampledFunctions(const Trace& trace, SampleSetId set, TimeRange range,
                                              const std::stop_token& stop, const std::set<TrackId>& hidden) {
    std::vector<std::uint64_t> samplesOfStack(trace.stacks.size());
    std::vector<std::int64_t> weightOfStack(trace.stacks.size());
    forEachSampleList(trace, set, range, hidden, [&](TrackId, const SampleList& list, IndexRange rows) {
        for (std::size_t row = rows.first; row < rows.last; ++row) {
            const Sample sample = list.samples[row];
            ++samplesOfStack[raw(sample.stack)];
            weightOfStack[raw(sample.stack)] = addDurations(weightOfStack[raw(sample.stack)], sample.weight);
        }
    });
    std::vector<SampledFunction> functions;
    std::vector<std::size_t> lastCountedIn;
    absl::flat_hash_map<StringId, std::size_t> numbers;
    for (std::size_t stack = 1; stack < samplesOfStack.size(); ++stack) {
        throwIfStopped(stop);
        const std::uint64_t samples = samplesOfStack[stack];
        for (auto id = static_cast<StackId>(stack); samples > 0 && id != StackId::None; id = trace.stacks[id].caller) {
            const auto [entry, isNew] = numbers.try_emplace(trace.stacks[id].function, functions.size());
            if (isNew) functions.push_back({.frame = trace.stacks[id]});
            if (isNew) lastCountedIn.push_back(0);
            SampledFunction& function = functions[entry->second];
            if (raw(id) == stack) {
                function.self += samples;
                function.selfWeight = addDurations(function.selfWeight, weightOfStack[stack]);
            }
            if (std::exchange(lastCountedIn[entry->second], stack) == stack) continue;
            function.inclusive += samples;
            function.inclusiveWeight = addDurations(function.inclusiveWeight, weightOfStack[stack]);
        }
    }
    std::ranges::stable_sort(functions, std::greater(), [](const SampledFunction& function) {
        return std::pair(function.selfWeight, function.inclusiveWeight);
    });
    return functions;
}

}  // namespace zs
