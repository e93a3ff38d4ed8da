#include "core/analysis/pipeline.h"

namespace zs {

std::optional<PipelineFigures> pipelineFigures(const Trace& trace, const Conventions& conventions) {
    const std::vector<Stage>& stages = conventions.stages;
    if (stages.empty()) return std::nullopt;
    struct Times {
        std::vector<Nanos> processing;
        std::vector<Nanos> queueing;
        double offsets = 0;  // from the start of the item
        const Stage* slowest = nullptr;
    };
    std::map<SiteId, Times> nodes;
    std::vector<Nanos> latencies;
    PipelineFigures figures{.time = stages.front().time};
    Nanos longest = -1;
    for (auto first = stages.begin(), stage = first; first != stages.end(); first = stage) {
        TimeRange item = first->time;
        for (; stage != stages.end() && stage->item == first->item; ++stage) {
            Times& node = nodes[trace.zone(stage->zone).facts.site];
            node.processing.push_back(stage->time.length());
            if (stage->ready) node.queueing.push_back(stage->time.start - *stage->ready);
            node.offsets += static_cast<double>(stage->time.start - item.start);
            if (node.slowest == nullptr || stage->time.length() > node.slowest->time.length()) node.slowest = &*stage;
            item.end = std::max(item.end, stage->time.end);
        }
        latencies.push_back(item.length());
        if (item.length() > longest) std::tie(longest, figures.slowest) = std::pair(item.length(), first->zone);
        figures.time = {std::min(figures.time.start, item.start), std::max(figures.time.end, item.end)};
    }
    figures.latency = Distribution(latencies);
    for (const auto& [site, times] : nodes)
        figures.nodes.push_back(
            {site, Distribution(times.processing), Distribution(times.queueing), times.slowest->zone});
    std::ranges::stable_sort(figures.nodes, {}, [&](const PipelineFigures::Node& node) {
        return nodes[node.site].offsets / static_cast<double>(node.processing.size());
    });
    const auto busiest = std::ranges::max_element(
        figures.nodes, {}, [](const PipelineFigures::Node& node) { return node.processing.total(); });
    figures.bottleneck = static_cast<std::size_t>(busiest - figures.nodes.begin());
    return figures;
}

}  // namespace zs
