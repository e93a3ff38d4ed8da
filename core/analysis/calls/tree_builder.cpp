#include "core/analysis/calls/tree_builder.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "core/base/error.h"
#include "core/io/memory.h"
#include "core/io/parallel.h"

namespace zs {

NodeIndex TreeBuilder::rootFor(TrackId track) {
    if (!query_.byThread || track == TrackId::None) return 0;
    const auto [entry, isNew] = threads_.try_emplace(track, size());
    if (isNew) push({.key = {.thread = track}});
    return entry->second;
}

void TreeBuilder::grow() {
    constexpr std::size_t kFirstRoom = 1024;
    if (size_ > UINT32_MAX / 4) throw Error("there are too many distinct chains of calls");
    room_ = std::max(kFirstRoom, 4 * room_);  // what is not used yet is never paged in
    requireMemory(room_ * sizeof(CallNode), kSmallerTree);
    Buffer<CallNode> larger = allocateBuffer<CallNode>(room_);
    std::copy_n(nodes_.get(), size_, larger.get());
    nodes_ = std::move(larger);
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

    // From the root down: each node's place, after its parent and its larger siblings' subtrees.
    std::vector<NodeIndex> places(count);
    for (NodeIndex index = 0; index < count; ++index) {
        const std::span own(children.data() + firstChild[index], children.data() + firstChild[index + 1]);
        if (own.size() > 1)
            std::ranges::sort(own, [&](NodeIndex x, NodeIndex y) {
                return std::pair(nodes_[x].total, y) > std::pair(nodes_[y].total, x);
            });
        NodeIndex next = places[index] + 1;
        for (const NodeIndex each : own) places[each] = std::exchange(next, next + nodes_[each].end);
    }
    CallTree tree{.query = query_, .storage = allocateBuffer<CallNode>(count)};
    tree.nodes = {tree.storage.get(), count};
    constexpr std::size_t kShare = 1 << 16;
    parallelFor((count + kShare - 1) / kShare, [&](std::size_t share, std::size_t) {
        throwIfStopped(stop);
        for (std::size_t index = share * kShare; index < std::min<std::size_t>(count, (share + 1) * kShare); ++index) {
            CallNode& node = tree.storage[places[index]] = nodes_[index];
            node.parent = places[node.parent];
            node.end += places[index];
        }
    });
    for (const auto& [node, origin] : origins_) tree.origins.emplace_back(places[node], origin);
    std::ranges::sort(tree.origins);
    tree.origins.erase(std::unique(tree.origins.begin(), tree.origins.end()), tree.origins.end());
    return tree;
}

}  // namespace zs
