#pragma once

#include <functional>
#include <set>

#include "core/model/trace.h"

namespace zs::ui {

/// A drop-down list of the tracks for which `countOf` is not 0, each with a check box and that count.
void drawThreadFilter(const Trace& trace, std::set<TrackId>& hidden,
                      const std::function<std::uint64_t(TrackId)>& countOf);

}  // namespace zs::ui
