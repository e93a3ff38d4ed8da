#include "core/analysis/samples.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "core/base/error.h"

namespace zs {

std::vector<SampledFunction> sampledFunctions(const Trace& trace, TimeRange range, const std::stop_token& stop,
                                              const std::set<TrackId>& hidden) {
    std::vector<std::uint64_t> samplesOfStack(trace.stacks.size());
    std::vector<Nanos> timeOfStack(trace.stacks.size());
    for (const Track& track : trace.tracks) {
        if (hidden.contains(static_cast<TrackId>(&track - trace.tracks.data()))) continue;
        for (const Sample& sample : track.samples) {
            if (!range.contains(sample.time)) continue;
            ++samplesOfStack[raw(sample.stack)];
            timeOfStack[raw(sample.stack)] = addDurations(timeOfStack[raw(sample.stack)], trace.periodOf(sample));
        }
    }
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
                function.selfTime = addDurations(function.selfTime, timeOfStack[stack]);
            }
            if (std::exchange(lastCountedIn[entry->second], stack) == stack) continue;
            function.inclusive += samples;
            function.inclusiveTime = addDurations(function.inclusiveTime, timeOfStack[stack]);
        }
    }
    std::ranges::stable_sort(functions, std::greater(), &SampledFunction::self);
    return functions;
}

}  // namespace zs
