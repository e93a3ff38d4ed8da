#pragma once

#include <functional>
#include <vector>

#include "core/build/staging.h"
#include "core/model/trace.h"

namespace zs {

/// One end of a zone that may begin and end on different threads.
struct AsyncEdge {
    Nanos time = 0;
    std::uint64_t key = 0;  ///< Equal for the two ends; the name is not part of it.
    std::uint64_t offset = 0;
    ZoneFacts facts;  ///< An end may have no site.
    ProcessId process{};
    StringId trackName{};  ///< If empty, the name of the zone.
    bool isBegin = false;
};

/// Pairs the edges in time order and calls `emit` with each begin and its zone. An end closes the latest open begin
/// with its key and name, and prefers one from its own process, since writers rarely keep ids apart across them.
void pairAsyncEdges(std::vector<AsyncEdge> edges, Trace& trace,
                    const std::function<void(const AsyncEdge&, const StagedEvent&)>& emit);

}  // namespace zs
