#pragma once

#include <vector>

#include "core/model/trace.h"

namespace zs::ui {

/// What is under one process or track, each list in the order it is drawn.
struct OutlineContents {
    std::vector<TrackId> tracks;  ///< Sections, the main and render threads, GPU queues and frames, the other threads.
    std::vector<TrackId> quiet;  ///< Threads that did so little that they share a row.
    std::vector<TrackId> others;
    std::vector<std::uint32_t> counters;
    std::size_t threads = 0;
    std::uint64_t zones = 0;
    Nanos running = 0;
    double work = 0;

    [[nodiscard]] bool empty() const { return tracks.empty() && quiet.empty() && others.empty() && counters.empty(); }
};

/// What goes under which heading.
struct OutlineOrder {
    /// Without `byWork` nothing depends on how busy a track is, so rows keep their order as a capture grows.
    OutlineOrder(const Trace& trace, bool byWork);

    std::vector<std::uint32_t> processes;
    std::vector<std::uint32_t> quietProcesses;
    std::vector<OutlineContents> ofProcess;
    std::vector<OutlineContents> ofTrack;
    // The number of each among its namesakes, from 1. Saved views go by it, so it does not depend on the work.
    std::vector<std::uint32_t> numberOfProcess;
    std::vector<std::uint32_t> numberOfTrack;
};

}  // namespace zs::ui
