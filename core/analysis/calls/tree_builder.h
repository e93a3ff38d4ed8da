#pragma once

#include <absl/container/flat_hash_map.h>

#include "core/analysis/calls/call_tree.h"

namespace zs {

/// Gathers a call tree's nodes in any order in which parents come first.
class TreeBuilder {
public:
    explicit TreeBuilder(const CallTreeQuery& query) : query_(query) { nodes_.push({}); }

    /// The node that a track's outermost calls go under.
    NodeIndex rootFor(TrackId track);
    /// Finds or adds it.
    NodeIndex child(NodeIndex parent, StringId name, SiteId site) {
        const auto [entry, isNew] =
            children_.try_emplace(std::uint64_t{parent} << 32 | raw(name), static_cast<NodeIndex>(nodes_.size()));
        if (isNew) add(parent, name, site);
        return entry->second;
    }
    /// For a child that nobody will ask for again.
    NodeIndex add(NodeIndex parent, StringId name, SiteId site) {
        return static_cast<NodeIndex>(nodes_.push({.key = {name}, .site = site, .parent = parent}));
    }
    /// Lets child() find a node that add() made.
    void remember(NodeIndex index) {
        children_[std::uint64_t{nodes_[index].parent} << 32 | raw(nodes_[index].key.name)] = index;
    }
    /// Says that child() will not be asked for any node made so far.
    void forgetChildren() { children_.clear(); }
    /// The totals are left to finish().
    CallNode& operator[](NodeIndex index) { return nodes_[index]; }
    [[nodiscard]] NodeIndex size() const { return static_cast<NodeIndex>(nodes_.size()); }
    void addOrigin(NodeIndex node, StringId origin) { origins_.emplace_back(node, origin); }

    CallTree finish(const std::stop_token& stop);

private:
    CallTreeQuery query_;
    Column<CallNode> nodes_;
    absl::flat_hash_map<std::uint64_t, NodeIndex> children_;
    absl::flat_hash_map<TrackId, NodeIndex> threads_;
    std::vector<std::pair<NodeIndex, StringId>> origins_;
};

}  // namespace zs
