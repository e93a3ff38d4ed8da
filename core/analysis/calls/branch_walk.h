#pragma once

#include <functional>

#include "core/analysis/calls/branches.h"

namespace zs {

/// Calls `visit(branch, depth)` depth first for `first` and all that follows them, to `levels` levels.
/// Where recursion is deep, the branches have no members.
void forEachBranch(const CallTree& tree, const std::vector<Branch>& first, Direction direction, std::size_t levels,
                   const std::function<void(Branch, std::size_t)>& visit);

}  // namespace zs
