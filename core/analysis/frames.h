#pragma once

#include <memory>
#include <stop_token>

#include "core/analysis/distribution.h"
#include "core/model/trace.h"

namespace zs {

/// The durations of a set's whole frames.
Distribution frameTimes(const FrameSet& set);

/// The frames may come in any order, and overlap.
std::shared_ptr<const FrameSet> frameSetOf(std::string name, std::vector<FrameFacts> frames,
                                           std::int64_t numberOfFirst = 1);

/// A frame for each finished zone of a site. Frames cannot overlap, so a zone that starts during an earlier
/// one, by recursion or on another thread, is part of that frame.
std::shared_ptr<const FrameSet> framesFromZones(const Trace& trace, SiteId site, const std::stop_token& stop = {});

}  // namespace zs
