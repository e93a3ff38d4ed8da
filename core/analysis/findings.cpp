#include "core/analysis/findings.h"

#include "core/analysis/frames.h"

namespace zs {

Findings findingsOf(const Trace& trace, const Conventions& conventions, const std::shared_ptr<const FrameSet>& frames,
                    std::size_t most, const std::stop_token& stop) {
    const auto first = [&](auto list) {
        list.resize(std::min(list.size(), most));
        return list;
    };
    Findings found{.standouts = findStandouts(trace, conventions.families, most, stop)};
    if (const std::optional<SampleSetId> set = trace.mainSamples()) {
        std::vector<SampledFunction> functions = sampledFunctions(trace, *set, kAllTime, stop);
        for (const SampledFunction& function : functions) found.sampledWeight += function.selfWeight;
        std::erase_if(functions, [](const SampledFunction& function) { return function.self == 0; });
        found.functions = first(std::move(functions));
    }
    if (!trace.hasTimes()) return found;

    Explainer explainer(trace, conventions, stop);
    // No two steps of a build are meant to take the same time.
    if (conventions.buildSteps.empty()) found.hitches = findHitches(explainer, frames);
    found.hitches.groups = first(std::move(found.hitches.groups));
    if (frames && frames->endOfWhole > frames->firstWhole + 1) {
        found.frames = frames;
        found.frameTimes = frameTimes(*frames);
        found.longestFrames = longestFrames(*frames, most);
    }
    std::vector<Startup> startups = conventions.startups;
    std::ranges::stable_sort(startups, std::greater(),
                             [&](const Startup& each) { return trace.zone(each.zone).duration; });
    for (const Startup& startup : first(std::move(startups)))
        found.startups.push_back({startup, explainer.breakDown(startup.zone)});

    found.gpuSteps = gpuSteps(trace, conventions);
    found.straggler = findStraggler(found.gpuSteps);
    found.kernels = first(kernelCosts(trace, conventions));
    found.pipeline = pipelineFigures(trace, conventions);
    for (const BuildStep::Kind kind : {BuildStep::Kind::Header, BuildStep::Kind::Template, BuildStep::Kind::Function})
        found.build[raw(kind)] = first(buildCosts(trace, conventions, kind));
    return found;
}

}  // namespace zs
