#include "core/analysis/calls/tree_builder.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>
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

template <class Visit>
void TreeBuilder::forEachNodeInParallel(const std::stop_token& stop, Visit visit) const {
    constexpr NodeIndex kShare = 1 << 16;
    parallelFor((size() + kShare - 1) / kShare, [&](std::size_t share, std::size_t /*worker*/) {
        throwIfStopped(stop);
        const auto first = static_cast<NodeIndex>(share * kShare);
        for (NodeIndex index = first; index < std::min(size(), first + kShare); ++index) visit(index);
    });
}

Buffer<NodeIndex> TreeBuilder::arrange(const std::stop_token& stop) {
    // From the leaves up: totals, lists of children that end in 0, and in `end` for now, the size of each subtree.
    BigVector<NodeIndex> firstChild(size());
    const Buffer<NodeIndex> nextSibling = allocateBuffer<NodeIndex>(size());
    for (NodeIndex index = size(); index-- > 0;) {
        CallNode& node = nodes_[index];
        node.self = std::max<Nanos>(node.self, 0);
        node.total = addDurations(node.total, node.self);
        ++node.end;
        if (index == 0) break;
        CallNode& parent = nodes_[node.parent];
        parent.total = addDurations(parent.total, node.total);
        parent.end += node.end;
        nextSibling[index] = std::exchange(firstChild[node.parent], index);
    }

    // Each node comes after its parent and its larger siblings' subtrees.
    Buffer<NodeIndex> places = allocateBuffer<NodeIndex>(size());
    forEachNodeInParallel(stop, [&](NodeIndex index) {
        if (firstChild[index] == 0) return;
        absl::InlinedVector<std::pair<Nanos, NodeIndex>, 16> own;
        for (NodeIndex child = firstChild[index]; child != 0; child = nextSibling[child])
            own.emplace_back(-nodes_[child].total, child);
        if (own.size() > 1) std::sort(own.begin(), own.end());
        NodeIndex next = 1;
        for (const auto& [order, child] : own) places[child] = std::exchange(next, next + nodes_[child].end);
    });
    places[0] = 0;
    for (NodeIndex index = 1; index < size(); ++index) places[index] += places[nodes_[index].parent];
    return places;
}

CallTree TreeBuilder::finish(const std::stop_token& stop) {
    children_ = {};
    const Buffer<NodeIndex> places = arrange(stop);
    CallTree tree{.query = query_, .storage = allocateBuffer<CallNode>(size())};
    tree.nodes = {tree.storage.get(), size()};
    forEachNodeInParallel(stop, [&](NodeIndex index) {
        CallNode& node = tree.storage[places[index]] = nodes_[index];
        node.parent = places[node.parent];
        node.end += places[index];
    });
    for (const auto& [node, origin] : origins_) tree.origins.emplace_back(places[node], origin);
    std::ranges::sort(tree.origins);
    tree.origins.erase(std::unique(tree.origins.begin(), tree.origins.end()), tree.origins.end());
    return tree;
}

}  // namespace zs
