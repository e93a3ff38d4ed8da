#include "core/analysis/memory.h"

#include <algorithm>
#include <map>

#include "core/analysis/stacks.h"
#include "core/base/error.h"

namespace zs {
namespace {

bool matches(const Allocation& allocation, Lifetime lifetime, TimeRange range) {
    switch (lifetime) {
        case Lifetime::Leaked: return range.contains(allocation.time) && allocation.freed == Allocation::kNeverFreed;
        case Lifetime::AliveAtEnd: return allocation.time <= range.end && allocation.freed > range.end;
        case Lifetime::AliveDuring: return allocation.time <= range.end && allocation.freed > range.start;
        default: return range.contains(allocation.time);
    }
}

struct Branch {
    AllocationNode node;
    std::map<StringId, std::size_t> children;
};

/// The first branch is the root.
std::vector<Branch> growBranches(const Trace& trace, const Allocations& allocations, const std::stop_token& stop) {
    std::map<StackId, AllocationNode> byStack;
    for (const std::size_t index : allocations.indices) {
        const Allocation& allocation = trace.memoryPools[allocations.pool].allocations[index];
        AllocationNode& totals = byStack[allocation.stack];
        ++totals.count;
        totals.bytes += allocation.size;
    }
    std::vector<Branch> branches(1);
    for (const auto& [stack, totals] : byStack) {
        throwIfStopped(stop);
        const std::vector<StackFrame> frames = stack == StackId::None
                                                   ? std::vector<StackFrame>(1)
                                                   : trace.stacks.unwind(withoutProfilerFrames(trace, stack));
        std::size_t at = 0;
        for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame) {
            at = branches[at].children.try_emplace(frame->function, branches.size()).first->second;
            if (at == branches.size())
                branches.push_back({.node = {.function = frame->function,
                                             .depth = static_cast<std::uint32_t>(frame - frames.rbegin())}});
            branches[at].node.count += totals.count;
            branches[at].node.bytes += totals.bytes;
        }
    }
    return branches;
}

}  // namespace

Allocations findAllocations(const Trace& trace, const AllocationQuery& query, const std::stop_token& stop) {
    const Table<Allocation>& all = trace.memoryPools[query.pool].allocations;
    Allocations found{.pool = query.pool};
    for (std::size_t index = 0; index < all.size(); ++index) {
        throwIfStopped(stop);
        if (!matches(all[index], query.lifetime, query.range)) continue;
        found.indices.push_back(index);
        found.bytes += all[index].size;
    }
    return found;
}

std::vector<AllocationNode> allocationTree(const Trace& trace, const Allocations& allocations,
                                           const std::stop_token& stop) {
    const std::vector<Branch> branches = growBranches(trace, allocations, stop);
    std::vector<AllocationNode> nodes;
    std::vector<std::size_t> ancestors;
    for (std::vector<std::size_t> waiting{0}; !waiting.empty();) {
        const Branch& branch = branches[waiting.back()];
        waiting.pop_back();
        const auto firstChild = std::ssize(waiting);
        for (const auto& child : branch.children) waiting.push_back(child.second);
        std::ranges::stable_sort(waiting.begin() + firstChild, waiting.end(), {},
                                 [&](std::size_t child) { return branches[child].node.bytes; });
        if (&branch == branches.data()) continue;
        for (; ancestors.size() > branch.node.depth; ancestors.pop_back()) nodes[ancestors.back()].end = nodes.size();
        ancestors.push_back(nodes.size());
        nodes.push_back(branch.node);
    }
    for (const std::size_t ancestor : ancestors) nodes[ancestor].end = nodes.size();
    return nodes;
}

}  // namespace zs
