#include "core/analysis/calls/call_tree.h"

#include "core/analysis/calls/zone_walk.h"
#include "core/base/error.h"
#include "core/base/search.h"
#include "core/model/labels.h"

namespace zs {
namespace {

void addSamples(const Trace& trace, const CallTreeQuery& query, TreeBuilder& tree, const std::stop_token& stop) {
    for (std::uint32_t id = 0; id < trace.tracks.size(); ++id) {
        const Column<Sample>& samples = trace.tracks[id].samples;
        if (samples.empty() || query.hidden.contains(TrackId{id})) continue;
        std::map<StackId, std::pair<std::uint64_t, Nanos>> counts;  // and the time that they stand for
        auto index = partitionPoint<std::size_t>(0, samples.size(),
                                                 [&](std::size_t i) { return samples[i].time < query.range.start; });
        for (; index < samples.size() && samples[index].time <= query.range.end; ++index) {
            auto& [count, time] = counts[samples[index].stack];
            ++count;
            time = addDurations(time, trace.periodOf(samples[index]));
        }
        counts.erase(StackId::None);
        for (const auto& [stack, sums] : counts) {
            throwIfStopped(stop);
            std::vector<StackFrame> frames = trace.stacks.unwind(stack);
            std::ranges::reverse(frames);
            NodeIndex node = tree.rootFor(TrackId{id});
            for (const StackFrame& frame : frames)
                tree[node = tree.child(node, frame.function, SiteId::None)].count += sums.first;
            tree[node].self = addDurations(tree[node].self, sums.second);
        }
    }
}

void addChains(const Trace& trace, const CallTreeQuery& query, TreeBuilder& tree) {
    const Column<CallChain>& chains = trace.callChains.chains;
    std::vector<NodeIndex> nodeOf(chains.size());
    for (std::size_t index = 0; index < chains.size(); ++index) {
        const CallChain& chain = chains[index];
        if (query.hidden.contains(chain.thread)) continue;
        nodeOf[index] =
            tree.child(chain.parent == CallChain::kNoParent ? tree.rootFor(chain.thread) : nodeOf[chain.parent],
                       trace.site(chain.site).name, chain.site);
        CallNode& node = tree[nodeOf[index]];
        // One unknown extreme makes that of the whole node unknown.
        if (chain.runs > 0) {
            node.min = node.count == 0 ? chain.min.value_or(kUnknownTime)
                                       : std::min(node.min, chain.min.value_or(kUnknownTime));
            node.max = chain.max && (node.count == 0 || node.max != kUnknownTime) ? std::max(node.max, *chain.max)
                                                                                  : kUnknownTime;
        }
        node.count += chain.runs;
        node.self = addDurations(node.self, chain.self().value_or(0));
        node.recursion = std::max(node.recursion, chain.recursion);
        for (std::uint32_t origin = 0; origin < chain.originCount; ++origin)
            tree.addOrigin(nodeOf[index], trace.callChains.origins[chain.firstOrigin + origin]);
    }
}

}  // namespace

CallTree buildCallTree(const Trace& trace, const CallTreeQuery& query, const std::stop_token& stop) {
    TreeBuilder tree(query);
    if (query.source == CallSource::Samples) addSamples(trace, query, tree, stop);
    else if (trace.hasOnlyTotals()) addChains(trace, query, tree);
    else addZoneCalls(trace, query, tree, stop);
    return tree.finish(stop);
}

bool feedsCallTree(const Trace& trace, TrackId id, CallSource source) {
    const Track& track = trace.track(id);
    if (source == CallSource::Samples) return !track.samples.empty();
    return trace.hasOnlyTotals() ||
           (track.zoneCount > 0 && !trace.isSummary(id) &&
            (source == CallSource::Time ? track.hasCpuZones() : track.kind == TrackKind::Thread));
}

CallSource defaultCallSource(const Trace& trace) {
    const bool hasThreadZones = std::ranges::any_of(trace.tracks, [](const Track& track) {
        return track.hasCpuZones() && !track.isFrameTimeline() && track.zoneCount > 0;
    });
    return !hasThreadZones && trace.sampleCount() > 0 ? CallSource::Samples : CallSource::Time;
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
