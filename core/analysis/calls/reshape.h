#pragma once

#include "core/analysis/calls/call_tree.h"

namespace zs {

/// The tree with the focus, the merges and the folding that its query's shape asks for.
CallTree reshaped(const CallTree& tree, const std::stop_token& stop);

}  // namespace zs
