#include "core/analysis/calls/branch_walk.h"

#include <algorithm>

#include "core/analysis/calls/path_classes.h"

namespace zs {
namespace {

/// The rows of a level are worked out only when it is reached.
template <class Row>
void walkDepthFirst(std::vector<Row> first, std::size_t levels, const auto& next, const auto& visit) {
    std::vector<std::vector<Row>> waiting;
    for (std::ranges::reverse(waiting.emplace_back(std::move(first))); !waiting.empty();) {
        if (waiting.back().empty()) {
            waiting.pop_back();
            continue;
        }
        Row row = std::move(waiting.back().back());
        waiting.back().pop_back();
        const std::size_t depth = waiting.size() - 1;
        if (depth + 1 < levels) std::ranges::reverse(waiting.emplace_back(next(row)));
        visit(std::move(row), depth);
    }
}

/// Whether following each member would come to each node many times.
bool repeatsMuch(const CallTree& tree, const std::vector<Branch>& first, Direction direction, std::size_t levels) {
    constexpr std::uint64_t kMany = 64;
    if (levels <= kMany) return false;
    std::vector<NodeIndex> depths(direction == Direction::Callers ? tree.nodes.size() : 0);
    for (std::size_t node = 1; node < depths.size(); ++node) depths[node] = depths[tree.nodes[node].parent] + 1;
    std::uint64_t steps = 0;
    for (const Branch& branch : first) {
        for (const Branch::Member& member : branch.members)
            steps += depths.empty() ? tree.nodes[member.counted].end - member.counted : depths[member.counted];
    }
    return steps > kMany * tree.nodes.size();
}

}  // namespace

void forEachBranch(const CallTree& tree, const std::vector<Branch>& first, Direction direction, std::size_t levels,
                   const std::function<void(Branch, std::size_t)>& visit) {
    // Origins are found through the members.
    if (!tree.origins.empty() || !repeatsMuch(tree, first, direction, levels)) {
        return walkDepthFirst(
            first, levels, [&](const Branch& branch) { return nextBranches(tree, branch, direction); }, visit);
    }
    using Chain = PathClasses::Chain;
    const PathClasses classes(tree);
    std::vector<Chain> chains;
    std::ranges::transform(first, std::back_inserter(chains),
                           [&](const Branch& each) { return classes.chainOf(each); });
    walkDepthFirst(
        std::move(chains), levels, [&](const Chain& chain) { return classes.next(chain, direction); },
        [&](Chain chain, std::size_t depth) { visit(std::move(chain.branch), depth); });
}

}  // namespace zs
