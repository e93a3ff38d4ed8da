#pragma once

#include <stop_token>

#include "core/analysis/families.h"
#include "core/model/zone_set.h"

namespace zs {

/// The names that cost most.
struct Standouts {
    std::vector<SiteFigures> costliest;  ///< By self time.
    Nanos selfTime = 0;  ///< Of all names.
};

/// At most `most`, largest first.
Standouts findStandouts(const Trace& trace, const Families& families, std::size_t most,
                        const std::stop_token& stop = {});

/// The problems that are faults of the file. A recording that is stopped leaves zones open and flows loose, and that is
/// none.
std::vector<Problem> faultsOf(const Trace& trace);

/// The longest whole frames, longest first.
std::vector<ZoneIndex> longestFrames(const FrameSet& set, std::size_t most);

/// For each frame of a set, the time that `zones`, in order of id, take of it. One inside another counts once.
std::vector<Nanos> timeInFrames(const Trace& trace, const FrameSet& set, const ZoneSet& zones,
                                const std::stop_token& stop = {});

}  // namespace zs
