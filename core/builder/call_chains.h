#pragma once

#include "core/model/trace.h"

namespace zs {

/// One function under one chain of callers, from a profiler that keeps no single calls.
struct CallChain {
    TrackId thread{};
    CallTotals totals;
    std::vector<StringId> origins;
};

/// Makes them a new set of samples. Each chain is followed by all that are under it.
void addCallChains(Trace& trace, std::span<const CallChain> chains);

}  // namespace zs
