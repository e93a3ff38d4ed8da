#pragma once

#include "core/analysis/calls/call_tree.h"
#include "core/io/byte_sink.h"

namespace zs::folded {

/// A line for each node with a cost of its own, and then finishes `out`.
void write(const Trace& trace, const CallTree& tree, ByteSink& out, bool innermostFirst = false);

}  // namespace zs::folded
