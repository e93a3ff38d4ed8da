#pragma once

#include "core/analysis/calls/tree_builder.h"

namespace zs {

/// Adds the trace's zones to `tree`.
void addZoneCalls(const Trace& trace, const CallTreeQuery& query, TreeBuilder& tree, const std::stop_token& stop);

}  // namespace zs
