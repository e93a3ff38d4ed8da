#pragma once

#include <stop_token>

#include "core/analysis/statistics.h"

namespace zs {

/// The few things that stand out in a trace.
struct Standouts {
    /// Top-level work that repeats under numbered names, such as `ProfilerStep#12`: the family that takes most time.
    struct Steps {
        std::uint64_t count = 0;
        Nanos median = 0;
        std::vector<ZoneId> longest;
    };

    std::vector<SiteFigures> costliest;  ///< By self time.
    Nanos selfTime = 0;  ///< Of all names.
    Steps steps;
};

/// Each list has at most `most` entries, largest first.
Standouts findStandouts(const Trace& trace, std::size_t most, const std::stop_token& stop = {});

/// The longest whole frames, longest first.
std::vector<ZoneIndex> longestFrames(const FrameSet& set, std::size_t most);

/// For each frame of a set, the time that `zones`, in order of id, take of it. One inside another counts once.
std::vector<Nanos> timeInFrames(const Trace& trace, const FrameSet& set, std::span<const ZoneId> zones,
                                const std::stop_token& stop = {});

}  // namespace zs
