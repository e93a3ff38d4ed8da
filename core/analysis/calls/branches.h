#pragma once

#include "core/analysis/calls/call_tree.h"

namespace zs {

/// A row of a tree table: nodes of a call tree that are reached by the same names, upward or downward.
struct Branch {
    struct Member {
        NodeIndex counted;  ///< The node whose figures count.
        NodeIndex reached;  ///< The same going down; going up, the caller that the row is named for.
    };

    CallKey key;
    SiteId site{};
    std::vector<Member> members;  ///< In order of `counted`.

    std::uint64_t count = 0;
    Nanos total = 0;  ///< Calls inside other calls of this branch add nothing.
    Nanos self = 0;
    Nanos min = kUnknownTime;
    Nanos mean = kUnknownTime;
    Nanos max = kUnknownTime;
    std::uint32_t recursion = 0;
};

/// Adds up the nodes of a branch.
struct BranchSum {
    /// A node, or the `all` of other nodes.
    void add(const CallNode& node);
    void fill(Branch& branch, const CallTree& tree) const;

    CallNode all;  ///< Its total is of the nodes that have a count.
    Nanos outermostTotal = 0;  ///< Of the nodes that are not under another of them.
    std::uint64_t outermostCount = 0;
};

enum class Direction : std::uint8_t { Callees, Callers };

/// Going down, the outermost calls; going up, every name, with the most self time first.
std::vector<Branch> firstBranches(const CallTree& tree, Direction direction, const std::stop_token& stop = {});
/// Largest total first.
std::vector<Branch> nextBranches(const CallTree& tree, const Branch& branch, Direction direction,
                                 const std::stop_token& stop = {});
bool hasNextBranches(const CallTree& tree, const Branch& branch, Direction direction);
/// The functions that queued the calls that a branch is named for.
std::vector<StringId> originsOf(const CallTree& tree, const Branch& branch);

}  // namespace zs
