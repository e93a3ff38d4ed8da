#pragma once

#include "core/analysis/build_costs.h"
#include "core/analysis/explain/hitches.h"
#include "core/analysis/gpu_steps.h"
#include "core/analysis/overview.h"
#include "core/analysis/pipeline.h"
#include "core/analysis/samples.h"

namespace zs {

/// All that can be said of a trace unasked. What does not apply to it is empty.
struct Findings {
    struct StartupTime {
        Startup startup;
        Explanation explanation;
    };

    Hitches hitches;
    std::shared_ptr<const FrameSet> frames;
    Distribution frameTimes;
    std::vector<ZoneIndex> longestFrames;
    std::vector<StartupTime> startups;  ///< Longest first.
    std::vector<GpuStep> gpuSteps;
    std::optional<Straggler> straggler;
    std::vector<KernelCost> kernels;
    std::optional<PipelineFigures> pipeline;
    std::array<std::vector<BuildCost>, 3> build;  ///< By BuildStep::Kind.
    Standouts standouts;
    std::vector<SampledFunction> functions;  ///< By their own samples.
    std::int64_t sampledWeight = 0;
};

/// `frames` may be null. Each list of the costliest has at most `most` entries.
Findings findingsOf(const Trace& trace, const Conventions& conventions, const std::shared_ptr<const FrameSet>& frames,
                    std::size_t most, const std::stop_token& stop = {});

}  // namespace zs
