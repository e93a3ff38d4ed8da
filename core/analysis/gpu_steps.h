#pragma once

#include "core/analysis/conventions/conventions.h"

// Where the time of the GPUs that train or run a model went.
namespace zs {

/// A shorter gap before work that was already launched is the cost of starting it.
inline constexpr Nanos kLaunchDelay = 30'000;

/// One step of one rank. Its time on the GPU runs from the end of the last step's work to the end of its own.
struct GpuStep {
    ProcessId rank{};
    std::string title;  ///< Empty for all of the rank's work, from the first to the last.
    TimeRange time;
    Nanos compute = 0;
    Nanos communication = 0;
    Nanos overlap = 0;  ///< In both of these.
    Nanos copies = 0;  ///< While neither ran.
    Nanos idle = 0;
    Nanos idleForHost = 0;  ///< The next work had not been launched.
    Nanos idleForLaunch = 0;  ///< It had, and the gap was short, or the call that launched it had not returned.
    Nanos forOtherStream = 0;  ///< The stream that computes most had work, and stood still for another; idle or not.
};

/// By rank: its steps, and then all its work.
std::vector<GpuStep> gpuSteps(const Trace& trace, const Conventions& conventions);

struct KernelCost {
    SiteId site{};
    std::uint64_t count = 0;
    Nanos total = 0;
    ZoneId longest;
    std::string_view launcher;  ///< The operator that launched most of its time.
    Nanos byLauncher = 0;
};

/// Costliest first.
std::vector<KernelCost> kernelCosts(const Trace& trace, const Conventions& conventions);

/// A collective ends on all ranks together, so the one that spends least time in them is the one that came last.
struct Straggler {
    ProcessId rank{};
    Nanos communication = 0;
    Nanos ofOthers = 0;  ///< Their median.
};

/// Nothing with one rank, or if none is 2% below the others.
std::optional<Straggler> findStraggler(std::span<const GpuStep> steps);

}  // namespace zs
