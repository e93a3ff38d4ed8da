#include "core/analysis/calls/reshape.h"

#include "core/analysis/calls/tree_builder.h"
#include "core/base/error.h"

namespace zs {
namespace {

void addCallFigures(CallNode& sum, const CallNode& node) {
    if (node.count == 0) return;
    sum.min = sum.count == 0 ? node.min : std::min(sum.min, node.min);
    sum.max = std::max(sum.max, node.max);
    sum.recursion = std::max(sum.recursion, node.recursion);
    sum.count += node.count;
}

}  // namespace

CallTree reshaped(const CallTree& tree, const std::stop_token& stop) {
    const TreeShape& shape = tree.query.shape;
    TreeBuilder built(tree.query);
    struct Place {
        NodeIndex node = 0;
        bool isShown = false;
    };
    std::vector<Place> places{{0, !shape.focus}};
    for (NodeIndex index = 1; index < tree.nodes.size(); ++index) {
        throwIfStopped(stop);
        const CallNode& node = tree.nodes[index];
        Place& place = places.emplace_back(Place(places[node.parent]));
        if (node.key.thread != TrackId::None) {
            place.node = built.rootFor(node.key.thread);
            continue;
        }
        const bool startsFocus = !place.isShown && node.key.name == shape.focus;
        place.isShown = place.isShown || startsFocus;
        if (!place.isShown) continue;
        const bool isMerged = shape.merged.contains(node.key.name) && !startsFocus;
        NodeIndex same = shape.foldsRecursion ? place.node : 0;
        while (same != 0 && built[same].key != node.key) same = built[same].parent;
        if (!isMerged) place.node = same != 0 ? same : built.child(place.node, node.key.name, node.site);
        // An outermost call has no caller to take its own cost.
        const bool isOutermost = built[place.node].key.name == StringId::Empty;
        const NodeIndex owner =
            isMerged && isOutermost && node.self > 0 ? built.child(place.node, node.key.name, node.site) : place.node;
        built[owner].self = addDurations(built[owner].self, node.self);
        if (!tree.countsSamples()) {
            if (!isMerged) addCallFigures(built[owner], node);
            continue;
        }
        std::uint64_t samples = node.count;
        tree.forEachChild(index, [&](NodeIndex child) { samples -= tree.nodes[child].count; });
        built[owner].count += samples;
    }
    for (NodeIndex index = built.size(); tree.countsSamples() && --index > 0;) {
        if (CallNode& parent = built[built[index].parent]; parent.key.name != StringId::Empty)
            parent.count += built[index].count;
    }
    for (const auto& [node, origin] : tree.origins) {
        if (places[node].isShown) built.addOrigin(places[node].node, origin);
    }
    CallTree result = built.finish(stop);
    result.set = tree.set;
    return result;
}

}  // namespace zs
