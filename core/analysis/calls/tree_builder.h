#pragma once

#include <absl/container/flat_hash_map.h>

#include "core/analysis/calls/call_tree.h"

namespace zs {

inline constexpr std::string_view kSmallerTree = "Choose fewer threads or a shorter range.";

/// Gathers a call tree's nodes in any order in which parents come first.
class TreeBuilder {
public:
    explicit TreeBuilder(const CallTreeQuery& query) : query_(query) { push({}); }

    /// The node that a track's outermost calls go under.
    NodeIndex rootFor(TrackId track);
    /// Finds or adds it.
    NodeIndex child(NodeIndex parent, StringId name, SiteId site) {
        const auto [entry, isNew] = children_.try_emplace(std::uint64_t{parent} << 32 | raw(name), size_);
        if (isNew) add(parent, name, site);
        return entry->second;
    }
    /// For a child that nobody will ask for again.
    NodeIndex add(NodeIndex parent, StringId name, SiteId site) {
        return push({.key = {name}, .site = site, .parent = parent});
    }
    /// Lets child() find a node that add() made.
    void remember(NodeIndex index) {
        children_[std::uint64_t{nodes_[index].parent} << 32 | raw(nodes_[index].key.name)] = index;
    }
    /// Says that child() will not be asked for any node made so far.
    void forgetChildren() { children_.clear(); }
    /// The totals are left to finish().
    CallNode& operator[](NodeIndex index) { return nodes_[index]; }
    [[nodiscard]] NodeIndex size() const { return size_; }
    void addOrigin(NodeIndex node, StringId origin) { origins_.emplace_back(node, origin); }

    CallTree finish(const std::stop_token& stop);

private:
    NodeIndex push(const CallNode& node) {
        if (size_ == room_) grow();
        nodes_[size_] = node;
        return size_++;
    }
    void grow();
    /// Adds up the totals, and returns each node's place in the finished tree.
    Buffer<NodeIndex> arrange(const std::stop_token& stop);
    template <class Visit>
    void forEachNodeInParallel(const std::stop_token& stop, Visit visit) const;

    CallTreeQuery query_;
    Buffer<CallNode> nodes_;
    NodeIndex size_ = 0;
    std::size_t room_ = 0;
    absl::flat_hash_map<std::uint64_t, NodeIndex> children_;
    absl::flat_hash_map<TrackId, NodeIndex> threads_;
    std::vector<std::pair<NodeIndex, StringId>> origins_;
};

}  // namespace zs
