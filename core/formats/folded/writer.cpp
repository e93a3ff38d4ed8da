#include "core/formats/folded/writer.h"

#include "core/analysis/samples.h"
#include "core/base/text.h"

namespace zs::folded {

void write(const Trace& trace, const CallTree& tree, ByteSink& out, bool innermostFirst) {
    // Counts of samples are in proportion only if each stands for the same time.
    const bool counts = tree.query.source == CallSource::Samples && tree.countsSamples() &&
                        tree.unit() == SampleUnit::Nanoseconds && weightsOf(trace, tree.query.set).size() == 1;
    std::vector<std::pair<NodeIndex, std::string>> path;
    for (NodeIndex index = 1; index < tree.nodes.size(); ++index) {
        const CallNode& node = tree.nodes[index];
        while (!path.empty() && path.back().first != node.parent) path.pop_back();
        // The format has no way to quote its separator.
        std::ranges::replace(path.emplace_back(index, printable(callTitle(trace, node.key))).second, ';', ':');
        if (node.self == 0) continue;
        std::string line;
        for (std::size_t step = 0; step < path.size(); ++step)
            line.append(step == 0 ? "" : ";") += path[innermostFirst ? path.size() - 1 - step : step].second;
        std::uint64_t samples = node.count;
        tree.forEachChild(index, [&](NodeIndex child) { samples -= tree.nodes[child].count; });
        out.write(fmt::format("{} {}\n", line, counts ? samples : static_cast<std::uint64_t>(node.self)));
    }
    out.finish();
}

}  // namespace zs::folded
