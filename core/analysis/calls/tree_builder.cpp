#include "core/analysis/calls/tree_builder.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "core/base/error.h"

namespace zs {

NodeIndex TreeBuilder::rootFor(TrackId track) {
    if (!query_.byThread) return 0;
    const auto [entry, isNew] = threads_.try_emplace(track, size());
    if (isNew) nodes_.push({.key = {.thread = track}});
    return entry->second;
}

CallTree TreeBuilder::finish(const std::stop_token& stop) {
    const NodeIndex count = size();
    children_ = {};
    // From the leaves up: totals, and in `end` for now, the size of each subtree.
    std::vector<NodeIndex> firstChild(std::size_t{count} + 1);
    for (NodeIndex index = count; index-- > 0;) {
        CallNode& node = nodes_[index];
        node.self = std::max<Nanos>(node.self, 0);
        node.total = addDurations(node.total, node.self);
        ++node.end;
        if (index == 0) break;
        CallNode& parent = nodes_[node.parent];
        parent.total = addDurations(parent.total, node.total);
        parent.end += node.end;
        ++firstChild[node.parent];
    }
    std::partial_sum(firstChild.begin(), firstChild.end(), firstChild.begin());
    std::vector<NodeIndex> children(count);
    for (NodeIndex index = count; index-- > 1;) children[--firstChild[nodes_[index].parent]] = index;

    CallTree tree{.query = query_};
    tree.nodes.reserve(count);
    std::vector<NodeIndex> places(origins_.empty() ? 0 : count);
    for (std::vector<std::pair<NodeIndex, NodeIndex>> waiting{{0, 0}}; !waiting.empty();) {
        throwIfStopped(stop);
        const auto [index, parent] = waiting.back();
        waiting.pop_back();
        const auto place = static_cast<NodeIndex>(tree.nodes.size());
        CallNode& node = tree.nodes.emplace_back(nodes_[index]);
        node.parent = parent;
        node.end += place;
        if (!places.empty()) places[index] = place;
        const std::span own(children.data() + firstChild[index], children.data() + firstChild[index + 1]);
        std::ranges::sort(own, [&](NodeIndex a, NodeIndex b) {
            return std::pair(nodes_[a].total, b) < std::pair(nodes_[b].total, a);
        });
        for (const NodeIndex each : own) waiting.emplace_back(each, place);
    }
    for (const auto& [node, origin] : origins_) tree.origins.emplace_back(places[node], origin);
    std::ranges::sort(tree.origins);
    tree.origins.erase(std::unique(tree.origins.begin(), tree.origins.end()), tree.origins.end());
    return tree;
}

}  // namespace zs
