#pragma once

#include "core/analysis/explain/inquiry.h"

namespace zs {

/// The critical path of some stints: at each moment, the track that all others were waiting for. The legs are in
/// order and fill the stints exactly. The zone of each is the innermost that takes most of it. A wait of less than a
/// five-hundredth of the whole stays on its thread.
std::vector<Stint> criticalPath(const Inquiry& inquiry, std::span<const Stint> stints);

}  // namespace zs
