#include "core/analysis/calls/branches.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "core/analysis/distribution.h"
#include "core/base/error.h"

namespace zs {
namespace {

/// Sorts members into branches by the name that they have reached.
class BranchSorter {
public:
    BranchSorter(const CallTree& tree, const std::stop_token& stop) : tree_(tree), stop_(stop) {}

    void add(Branch::Member member) {
        throwIfStopped(stop_);
        const CallNode& node = tree_.nodes[member.reached];
        const auto [entry, isNew] = places_.try_emplace({node.key.name, node.key.thread}, branches_.size());
        if (isNew) branches_.push_back({.key = node.key, .site = node.site});
        branches_[entry->second].members.push_back(member);
    }

    std::vector<Branch> finish(Nanos Branch::* order) {
        for (Branch& branch : branches_) sum(branch);
        std::ranges::stable_sort(branches_, std::greater(), order);
        return std::move(branches_);
    }

private:
    void sum(Branch& branch) const {
        throwIfStopped(stop_);
        if (!std::ranges::is_sorted(branch.members, {}, &Branch::Member::counted))
            std::ranges::sort(branch.members, {}, &Branch::Member::counted);
        NodeIndex coveredUpTo = 0;
        BranchSum sum;
        for (const Branch::Member& member : branch.members) {
            const CallNode& node = tree_.nodes[member.counted];
            sum.add(node);
            if (member.counted < coveredUpTo) continue;
            sum.outermostTotal = addDurations(sum.outermostTotal, node.total);
            sum.outermostCount += node.count;
            coveredUpTo = node.end;
        }
        sum.fill(branch, tree_);
    }

    const CallTree& tree_;
    const std::stop_token& stop_;
    absl::flat_hash_map<std::pair<StringId, TrackId>, std::size_t> places_;
    std::vector<Branch> branches_;
};

}  // namespace

void BranchSum::add(const CallNode& node) {
    all.self = addDurations(all.self, node.self);
    all.recursion = std::max(all.recursion, node.recursion);
    if (node.count == 0) return;
    all.min = all.count == 0 ? node.min : std::min(all.min, node.min);
    all.max = all.count > 0 && std::min(all.max, node.max) == kUnknownTime ? kUnknownTime : std::max(all.max, node.max);
    all.count += node.count;
    all.total = addDurations(all.total, node.total);
}

void BranchSum::fill(Branch& branch, const CallTree& tree) const {
    branch.count = tree.countsSamples() ? outermostCount : all.count;
    branch.total = outermostTotal;
    branch.self = all.self;
    branch.min = all.min;
    branch.max = all.max;
    branch.recursion = all.recursion;
    if (all.count == 0 || tree.countsSamples()) return;
    // A call that never ended is not counted, although its children add to the total.
    branch.mean = std::min(meanOf(all.total, all.count), all.max == kUnknownTime ? INT64_MAX : all.max);
}

std::vector<Branch> firstBranches(const CallTree& tree, Direction direction, const std::stop_token& stop) {
    if (direction == Direction::Callees) return nextBranches(tree, {.members = {{0, 0}}}, direction, stop);
    BranchSorter sorter(tree, stop);
    for (NodeIndex node = 1; node < tree.nodes.size(); ++node) {
        if (tree.nodes[node].key.thread == TrackId::None) sorter.add({node, node});
    }
    return sorter.finish(&Branch::self);
}

std::vector<Branch> nextBranches(const CallTree& tree, const Branch& branch, Direction direction,
                                 const std::stop_token& stop) {
    BranchSorter sorter(tree, stop);
    for (const Branch::Member& member : branch.members) {
        const NodeIndex caller = tree.nodes[member.reached].parent;
        if (direction == Direction::Callees)
            tree.forEachChild(member.reached, [&](NodeIndex child) { sorter.add({child, child}); });
        else if (caller != 0) sorter.add({member.counted, caller});
    }
    return sorter.finish(&Branch::total);
}

bool hasNextBranches(const CallTree& tree, const Branch& branch, Direction direction) {
    return std::ranges::any_of(branch.members, [&](const Branch::Member& member) {
        const CallNode& node = tree.nodes[member.reached];
        return direction == Direction::Callees ? node.end > member.reached + 1 : node.parent != 0;
    });
}

std::vector<StringId> originsOf(const CallTree& tree, const Branch& branch) {
    std::set<StringId> origins;
    for (std::size_t index = 0; !tree.origins.empty() && index < branch.members.size(); ++index) {
        for (const auto& entry : std::ranges::equal_range(tree.origins, branch.members[index].reached, {},
                                                          &std::pair<NodeIndex, StringId>::first))
            origins.insert(entry.second);
    }
    return {origins.begin(), origins.end()};
}

}  // namespace zs
