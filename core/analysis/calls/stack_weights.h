#pragma once

#include <absl/container/flat_hash_map.h>

#include <functional>

#include "core/analysis/calls/call_tree.h"

namespace zs {

struct StackWeight {
    std::uint64_t count = 0;
    std::int64_t weight = 0;
};
using StackWeights = absl::flat_hash_map<StackId, StackWeight>;

/// What a query of stacks measures.
SampleSet measureOf(const Trace& trace, const CallTreeQuery& query);
/// Calls `visit(thread, weights)` for each thread that has any. Allocations may be of no thread.
void forEachThreadsStacks(const Trace& trace, const CallTreeQuery& query, const std::stop_token& stop,
                          const std::function<void(TrackId, const StackWeights&)>& visit);

/// Whether it is the system's or a package's, and not the program's own, by where its module or its source lies.
bool isLibraryFrame(const Trace& trace, const StackFrame& frame);

}  // namespace zs
