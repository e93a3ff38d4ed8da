#include "core/analysis/calls/call_tree.h"

#include "core/analysis/calls/reshape.h"
#include "core/analysis/calls/stack_weights.h"
#include "core/analysis/calls/zone_walk.h"
#include "core/analysis/samples.h"
#include "core/base/error.h"
#include "core/model/labels.h"

namespace zs {
namespace {

/// The nodes of one thread's stacks.
class StackNodes {
public:
    StackNodes(const Trace& trace, TreeBuilder& tree, TrackId thread, const std::vector<bool>& hiddenFrames)
        : trace_(trace), tree_(tree), hiddenFrames_(hiddenFrames), known_{{StackId::None, tree.rootFor(thread)}} {}

    NodeIndex of(StackId stack, SiteId site = {}) {
        std::vector<StackId> missing;
        for (; !known_.contains(stack); stack = trace_.stacks[stack].caller) missing.push_back(stack);
        NodeIndex node = known_[stack];
        for (; !missing.empty(); missing.pop_back()) {
            if (!hiddenFrames_[raw(trace_.stacks.links()[raw(missing.back())].frame)])
                node = tree_.child(node, trace_.stacks[missing.back()].function, site);
            known_[missing.back()] = node;
        }
        return node;
    }

private:
    const Trace& trace_;
    TreeBuilder& tree_;
    const std::vector<bool>& hiddenFrames_;
    absl::flat_hash_map<StackId, NodeIndex> known_;
};

void addCalls(const SampleList& list, StackNodes nodes, TreeBuilder& tree) {
    for (std::size_t row = 0; row < list.calls.size(); ++row) {
        const CallTotals chain = list.calls[row];
        const NodeIndex index = nodes.of(list.samples[row].stack, chain.site);
        CallNode& node = tree[index];
        // One unknown extreme makes that of the whole node unknown.
        if (chain.runs > 0) {
            node.min = node.count == 0 ? chain.min.value_or(kUnknownTime)
                                       : std::min(node.min, chain.min.value_or(kUnknownTime));
            node.max = chain.max && (node.count == 0 || node.max != kUnknownTime) ? std::max(node.max, *chain.max)
                                                                                  : kUnknownTime;
        }
        node.count += chain.runs;
        node.self = addDurations(node.self, list.samples[row].weight);
        node.recursion = std::max(node.recursion, chain.recursion);
        for (std::uint32_t origin = 0; origin < chain.originCount; ++origin)
            tree.addOrigin(index, list.origins[chain.firstOrigin + origin]);
    }
}

void addStacks(const Trace& trace, const CallTreeQuery& query, TreeBuilder& tree, const std::stop_token& stop) {
    const TreeShape& shape = query.shape;
    std::vector<bool> hidden(trace.stacks.frames().size());
    for (std::uint32_t id = 0; (shape.hidesInlined || shape.hidesKernel || shape.hidesLibraries) && id < hidden.size();
         ++id) {
        const StackFrame frame = trace.stacks.frame(FrameId{id});
        hidden[id] = (shape.hidesInlined && frame.isInlined) || (shape.hidesKernel && frame.inKernel) ||
                     (shape.hidesLibraries && isLibraryFrame(trace, frame));
    }
    if (measureOf(trace, query).countsCalls) {
        return forEachSampleList(trace, query.set, query.range, query.hidden,
                                 [&](TrackId thread, const SampleList& list, IndexRange) {
                                     addCalls(list, {trace, tree, thread, hidden}, tree);
                                 });
    }
    forEachThreadsStacks(trace, query, stop, [&](TrackId thread, const StackWeights& weights) {
        StackNodes nodes(trace, tree, thread, hidden);
        const NodeIndex root = nodes.of(StackId::None);
        // In order, so that siblings of equal weight are too.
        for (const auto& [stack, sum] : std::map<StackId, StackWeight>(weights.begin(), weights.end())) {
            throwIfStopped(stop);
            NodeIndex node = nodes.of(stack);
            if (node == root) node = tree.child(root, trace.stacks[stack].function, {});  // it has no caller to go to
            tree[node].self = addDurations(tree[node].self, sum.weight);
            for (; node != root; node = tree[node].parent) tree[node].count += sum.count;
        }
    });
}

}  // namespace

CallTree buildCallTree(const Trace& trace, const CallTreeQuery& query, const std::stop_token& stop) {
    TreeBuilder tree(query);
    if (query.isOfStacks()) addStacks(trace, query, tree, stop);
    else addZoneCalls(trace, query, tree, stop);
    CallTree whole = tree.finish(stop);
    if (query.isOfStacks()) whole.set = measureOf(trace, query);
    return query.shape.focus || !query.shape.merged.empty() || query.shape.foldsRecursion ? reshaped(whole, stop)
                                                                                          : std::move(whole);
}

std::uint64_t callsOf(const Trace& trace, TrackId id, const CallTreeQuery& query) {
    const Track& track = trace.track(id);
    if (query.source >= CallSource::Allocated) return track.kind == TrackKind::Thread ? 1 : 0;
    if (query.isOfStacks())
        return track.samplesIn(query.set) != nullptr ? track.samplesIn(query.set)->samples.size() : 0;
    const bool counts = query.source == CallSource::Time ? track.hasCpuZones() : track.kind == TrackKind::Thread;
    return counts && !trace.isSummary(id) ? track.zoneCount : 0;
}

CallTreeQuery defaultCallTree(const Trace& trace) {
    if (!trace.isProfile()) return {};
    return {.source = CallSource::Samples, .set = trace.mainSamples().value_or(SampleSetId())};
}

std::optional<StringId> findCallName(const Trace& trace, std::string_view name) {
    for (const CodeFrame& frame : trace.stacks.frames()) {
        if (trace.strings[frame.function] == name) return frame.function;
    }
    for (const Site& site : trace.sites) {
        if (trace.strings[site.name] == name) return site.name;
    }
    return std::nullopt;
}

std::string callTitle(const Trace& trace, CallKey key) {
    if (key.thread == TrackId::None) return std::string(trace.strings[key.name]);
    return trackTitle(trace, key.thread) + (trace.track(key.thread).isMain ? " (main thread)" : "");
}

std::vector<Nanos> matchingTotals(const Trace& trace, const CallTree& tree, const Trace& otherTrace,
                                  const CallTree& other) {
    std::vector<Nanos> totals(tree.nodes.size(), kUnknownTime);
    absl::flat_hash_map<std::string_view, NodeIndex, std::hash<std::string_view>, std::equal_to<>> byName;
    for (std::vector<std::pair<NodeIndex, NodeIndex>> waiting{{0, 0}}; !waiting.empty();) {
        const auto [own, twin] = waiting.back();
        waiting.pop_back();
        totals[own] = other.nodes[twin].total;
        byName.clear();
        other.forEachChild(twin,
                           [&](NodeIndex child) { byName[otherTrace.strings[other.nodes[child].key.name]] = child; });
        tree.forEachChild(own, [&](NodeIndex child) {
            if (const auto found = byName.find(trace.strings[tree.nodes[child].key.name]); found != byName.end())
                waiting.emplace_back(child, found->second);
        });
    }
    return totals;
}

}  // namespace zs
