#pragma once

#include <set>
#include <stop_token>

#include "core/base/search.h"
#include "core/model/trace.h"

namespace zs {

/// Calls `visit(thread, list, rows)` with each thread's samples of `set` in `range`. Those with no times are in any
/// range.
template <class Visit>
void forEachSampleList(const Trace& trace, SampleSetId set, TimeRange range, const std::set<TrackId>& hidden,
                       Visit visit) {
    for (std::uint32_t id = 0; id < trace.tracks.size(); ++id) {
        const SampleList* const list = trace.tracks[id].samplesIn(set);
        if (list == nullptr || hidden.contains(TrackId{id})) continue;
        visit(TrackId{id}, *list,
              indexesIn(trace.sampleSet(set).hasTimes ? range : kAllTime, list->samples.size(),
                        [&](std::size_t i) { return list->samples.get<&Sample::time>(i); }));
    }
}

/// The least and the greatest weight in a set: one value, if all its samples weigh the same.
std::set<std::int64_t> weightsOf(const Trace& trace, SampleSetId set);

struct SampledFunction {
    StackFrame frame;  ///< One of the frames that it was seen in.
    std::uint64_t self = 0;  ///< Samples in which it is the innermost frame.
    std::uint64_t inclusive = 0;  ///< Samples in which it is any frame; recursion counts once.
    // What those samples weigh, in their set's unit.
    std::int64_t selfWeight = 0;
    std::int64_t inclusiveWeight = 0;
};

/// Heaviest by itself first.
std::vector<SampledFunction> sampledFunctions(const Trace& trace, SampleSetId set, TimeRange range = kAllTime,
                                              const std::stop_token& stop = {}, const std::set<TrackId>& hidden = {});

}  // namespace zs
