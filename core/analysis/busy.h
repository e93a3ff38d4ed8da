#pragma once

#include <stop_token>

#include "core/model/trace.h"

namespace zs {

/// How much of a range a track was in a zone; or, if it has no zones, on a core.
struct TrackLoad {
    TrackId track{};
    Nanos busy = 0;
    std::optional<Nanos> running;
    std::vector<TimeRange> gaps;  ///< The longest few, longest first.
};

/// Nothing for a track with neither zones nor runs.
std::optional<TrackLoad> loadOf(const Trace& trace, TrackId id, TimeRange range, std::size_t mostGaps,
                                const std::stop_token& stop = {});

}  // namespace zs
