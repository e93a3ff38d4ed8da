#pragma once

#include <absl/container/flat_hash_map.h>

#include "core/analysis/calls/branches.h"

namespace zs {

/// The figures of every branch of a tree at once, for recursion so deep that visiting each branch's members would be
/// quadratic. A branch is a chain of names. Chains that end at the same nodes have the same figures and form a class,
/// and there are at most twice as many classes as nodes: they are the states of the tree's suffix automaton.
class PathClasses {
public:
    struct Chain {
        Branch branch;  ///< With no members.
        std::uint32_t inClass = 0;
        NodeIndex length = 0;
    };

    explicit PathClasses(const CallTree& tree);

    /// For one of firstBranches() going up.
    [[nodiscard]] Chain chainOf(const Branch& first) const;
    /// As nextBranches().
    [[nodiscard]] std::vector<Chain> next(const Chain& chain, Direction direction) const;

private:
    static constexpr std::uint32_t kNone = UINT32_MAX;

    struct Class {
        NodeIndex longest = 0;  ///< The length of its longest chain.
        std::uint32_t shorter = kNone;  ///< The class of its shortest chain without the outermost name.
        absl::flat_hash_map<std::pair<StringId, TrackId>, std::uint32_t> callees;
        std::vector<std::uint32_t> callers;  ///< The classes whose `shorter` it is.
        NodeIndex own = kNone;  ///< The node whose whole path is its longest chain.
        NodeIndex first = kNone;
        NodeIndex firstByParent = kNone;
        BranchSum sum;
    };

    std::uint32_t addNode(NodeIndex node, std::uint32_t ofParent);
    void addUp();
    [[nodiscard]] std::pair<NodeIndex, NodeIndex> placeByParent(NodeIndex node) const;
    [[nodiscard]] NodeIndex ancestor(NodeIndex node, NodeIndex steps) const;

    const CallTree& tree_;
    std::vector<NodeIndex> depths_;
    std::vector<std::vector<NodeIndex>> levels_;
    std::vector<Class> classes_;
};

}  // namespace zs
