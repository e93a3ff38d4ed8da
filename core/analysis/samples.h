#pragma once

#include <set>
#include <stop_token>

#include "core/model/trace.h"

namespace zs {

struct SampledFunction {
    StackFrame frame;  ///< One of the frames that it was seen in.
    std::uint64_t self = 0;  ///< Samples in which it is the innermost frame.
    std::uint64_t inclusive = 0;  ///< Samples in which it is any frame; recursion counts once.
    Nanos selfTime = 0;
    Nanos inclusiveTime = 0;
};

/// Most samples of its own first. Wait stacks do not count.
std::vector<SampledFunction> sampledFunctions(const Trace& trace, TimeRange range = kAllTime,
                                              const std::stop_token& stop = {}, const std::set<TrackId>& hidden = {});

}  // namespace zs
