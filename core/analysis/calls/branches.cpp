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
        const bool areSamples = tree_.countsSamples();
        NodeIndex coveredUpTo = 0;
        Nanos all = 0;
        for (const Branch::Member& member : branch.members) {
            const CallNode& node = tree_.nodes[member.counted];
            const bool isOutermost = member.counted >= coveredUpTo;
            if (isOutermost) {
                branch.total = addDurations(branch.total, node.total);
                coveredUpTo = node.end;
            }
            branch.self = addDurations(branch.self, node.self);
            branch.recursion = std::max(branch.recursion, node.recursion);
            if (node.count == 0 || (areSamples && !isOutermost)) continue;
            branch.min = branch.count == 0 ? node.min : std::min(branch.min, node.min);
            branch.max = branch.count > 0 && std::min(branch.max, node.max) == kUnknownTime
                             ? kUnknownTime
                             : std::max(branch.max, node.max);
            branch.count += node.count;
            all = addDurations(all, node.total);
        }
        if (branch.count == 0 || areSamples) return;
        // A call that never ended is not counted, although its children add to the total.
        branch.mean = std::min(meanOf(all, branch.count), branch.max == kUnknownTime ? INT64_MAX : branch.max);
    }

    const CallTree& tree_;
    const std::stop_token& stop_;
    absl::flat_hash_map<std::pair<StringId, TrackId>, std::size_t> places_;
    std::vector<Branch> branches_;
};

}  // namespace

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
