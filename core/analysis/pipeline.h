#pragma once

#include "core/analysis/conventions/conventions.h"
#include "core/analysis/distribution.h"

namespace zs {

/// How items went through the nodes of a pipeline.
struct PipelineFigures {
    struct Node {
        SiteId site{};
        Distribution processing;
        Distribution queueing;  ///< From the end of the stage before. The first node has none.
        ZoneId slowest;
    };

    std::vector<Node> nodes;  ///< In the order in which items reach them.
    std::size_t bottleneck = 0;  ///< The node with the most processing, which limits the rate of items.
    TimeRange time;
    Distribution latency;  ///< Of each item, from its first start to its last end.
    ZoneId slowest;  ///< The first stage of the item that took longest.
};

/// Nothing if the trace has no pipeline.
std::optional<PipelineFigures> pipelineFigures(const Trace& trace, const Conventions& conventions);

}  // namespace zs
