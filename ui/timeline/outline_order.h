#pragma once

#include <vector>

#include "core/model/trace.h"

namespace zs::ui {

/// Tracks and counters that are drawn under one heading, each list in the order it is drawn.
struct OutlineContents {
    std::vector<TrackId> leading;  ///< Sections, frame timelines and GPU contexts.
    std::vector<TrackId> threads;
    std::vector<TrackId> others;
    std::vector<std::uint32_t> counters;
    std::uint64_t zones = 0;
    Nanos running = 0;

    [[nodiscard]] bool empty() const {
        return leading.empty() && threads.empty() && others.empty() && counters.empty();
    }
};

/// What goes under which heading.
struct OutlineOrder {
    explicit OutlineOrder(const Trace& trace);

    std::vector<std::uint32_t> processes;
    std::vector<OutlineContents> ofProcess;
    std::vector<OutlineContents> ofTrack;
};

}  // namespace zs::ui
