#include "core/analysis/calls/path_classes.h"

#include <absl/numeric/int128.h>

#include <algorithm>
#include <numeric>

#include "core/analysis/calls/tree_builder.h"
#include "core/io/memory.h"

namespace zs {
namespace {

/// Of the nodes that it is given, those that are not under another.
struct OutermostNodes {
    void add(std::span<const CallNode> tree, NodeIndex node) {
        auto after = nodes.upper_bound(node);
        if (after != nodes.begin() && node < tree[*std::prev(after)].end) return;
        for (; after != nodes.end() && *after < tree[node].end; after = nodes.erase(after)) {
            total -= tree[*after].total;
            count -= tree[*after].count;
        }
        nodes.insert(after, node);
        total += tree[node].total;
        count += tree[node].count;
    }

    std::set<NodeIndex> nodes;
    absl::int128 total = 0;
    std::uint64_t count = 0;
};

}  // namespace

PathClasses::PathClasses(const CallTree& tree) : tree_(tree), depths_(tree.nodes.size()), levels_(1), classes_(1) {
    requireMemory(4 * tree.nodes.size() * sizeof(Class), kSmallerTree);
    for (NodeIndex node = 1; node < tree.nodes.size(); ++node) {
        depths_[node] = depths_[tree.nodes[node].parent] + 1;
        if (depths_[node] == levels_.size()) levels_.emplace_back();
        levels_[depths_[node]].push_back(node);
    }
    std::vector<std::uint32_t> classOf(tree.nodes.size());
    for (const std::vector<NodeIndex>& level : levels_) {
        for (const NodeIndex node : level) classOf[node] = addNode(node, classOf[tree.nodes[node].parent]);
    }
    addUp();
}

std::uint32_t PathClasses::addNode(NodeIndex node, std::uint32_t ofParent) {
    const std::pair key(tree_.nodes[node].key.name, tree_.nodes[node].key.thread);
    const auto added = static_cast<std::uint32_t>(classes_.size());
    classes_.push_back({.longest = depths_[node], .shorter = 0, .own = node});
    std::uint32_t from = ofParent;
    while (from != kNone && classes_[from].callees.try_emplace(key, added).second) from = classes_[from].shorter;
    if (from == kNone) return added;

    const std::uint32_t known = classes_[added].shorter = classes_[from].callees[key];
    if (classes_[known].longest == classes_[from].longest + 1) return added;
    // Only the shorter chains of that class end at this node too, so they leave it.
    const std::uint32_t split = classes_[added].shorter = added + 1;
    classes_.push_back({.longest = classes_[from].longest + 1,
                        .shorter = std::exchange(classes_[known].shorter, split),
                        .callees = classes_[known].callees});
    for (; from != kNone && classes_[from].callees[key] == known; from = classes_[from].shorter)
        classes_[from].callees[key] = split;
    return added;
}

void PathClasses::addUp() {
    std::vector<std::uint32_t> order(classes_.size() - 1);
    std::iota(order.begin(), order.end(), 1);
    std::ranges::sort(order, std::greater(), [&](std::uint32_t index) { return classes_[index].longest; });
    std::vector<OutermostNodes> outermost(classes_.size());
    const auto noteFirst = [&](Class& in, NodeIndex first, NodeIndex byParent) {
        in.first = std::min(in.first, first);
        if (in.firstByParent == kNone || placeByParent(byParent) < placeByParent(in.firstByParent))
            in.firstByParent = byParent;
    };
    for (const std::uint32_t index : order) {
        Class& own = classes_[index];
        OutermostNodes nodes = std::move(outermost[index]);
        if (own.own != kNone) {
            own.sum.add(tree_.nodes[own.own]);
            nodes.add(tree_.nodes, own.own);
            noteFirst(own, own.own, own.own);
        }
        own.sum.outermostTotal = static_cast<Nanos>(std::min<absl::int128>(nodes.total, INT64_MAX));
        own.sum.outermostCount = nodes.count;

        Class& shorter = classes_[own.shorter];
        shorter.callers.push_back(index);
        shorter.sum.add(own.sum.all);
        noteFirst(shorter, own.first, own.firstByParent);
        // The fewer join the more, so that no node moves often.
        OutermostNodes& others = outermost[own.shorter];
        if (others.nodes.size() < nodes.nodes.size()) std::swap(others, nodes);
        for (const NodeIndex node : nodes.nodes) others.add(tree_.nodes, node);
    }
}

std::pair<NodeIndex, NodeIndex> PathClasses::placeByParent(NodeIndex node) const {
    return {tree_.nodes[node].parent, node};
}

NodeIndex PathClasses::ancestor(NodeIndex node, NodeIndex steps) const {
    return *std::prev(std::ranges::upper_bound(levels_[depths_[node] - steps], node));
}

PathClasses::Chain PathClasses::chainOf(const Branch& first) const {
    Chain chain{first, classes_[0].callees.find({first.key.name, first.key.thread})->second, 1};
    chain.branch.members.clear();
    return chain;
}

std::vector<PathClasses::Chain> PathClasses::next(const Chain& chain, Direction direction) const {
    const Class& own = classes_[chain.inClass];
    const bool goesDown = direction == Direction::Callees;
    std::vector<std::uint32_t> found;
    if (goesDown) std::ranges::transform(own.callees, std::back_inserter(found), [](auto each) { return each.second; });
    else found = chain.length < own.longest ? std::vector{chain.inClass} : own.callers;
    std::ranges::sort(found, {}, [&](std::uint32_t index) {
        const Class& each = classes_[index];
        return std::pair(-each.sum.outermostTotal,
                         goesDown ? placeByParent(each.firstByParent) : std::pair(each.first, each.first));
    });
    std::vector<Chain> chains;
    for (const std::uint32_t index : found) {
        const Class& each = classes_[index];
        const CallNode& named = tree_.nodes[goesDown ? each.firstByParent : ancestor(each.first, chain.length)];
        chains.push_back({{.key = named.key, .site = named.site}, index, chain.length + 1});
        each.sum.fill(chains.back().branch, tree_);
    }
    return chains;
}

}  // namespace zs
