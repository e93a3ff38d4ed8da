#pragma once

#include <set>
#include <stop_token>

#include "core/io/allocation.h"
#include "core/model/trace.h"

namespace zs {

using NodeIndex = std::uint32_t;

/// What tells a node from its siblings: a name, or else the thread that it stands for.
struct CallKey {
    StringId name{};
    TrackId thread = TrackId::None;
    auto operator<=>(const CallKey&) const = default;
};

/// All the calls of one name under one chain of callers.
struct CallNode {
    CallKey key;
    SiteId site{};  ///< One of those with the name; none for samples and threads.
    NodeIndex parent = 0;
    NodeIndex end = 0;  ///< The nodes under it come next, up to this one.
    std::uint32_t recursion = 0;  ///< Where the file states it.
    std::uint64_t count = 0;
    Nanos total = 0;  ///< Always its self time plus its children's totals.
    Nanos self = 0;
    Nanos min = kUnknownTime;
    Nanos max = kUnknownTime;
};

enum class CallSource : std::uint8_t {
    Time,
    RunningTime,
    Samples,
    WaitTime,  ///< Samples that were taken as a thread left its core, each weighed by the time until it ran again.
    Allocated,  ///< The bytes of the blocks that were made in the range.
    InUse,  ///< Those of all blocks that are alive at its end.
};

/// Ways to make a tree simpler. What a call that is left out cost goes to its caller.
struct TreeShape {
    std::optional<StringId> focus;  ///< Only the calls of this name, and what is under them.
    std::set<StringId> merged;
    bool foldsRecursion = false;
    // These are known only of stacks.
    bool hidesInlined = false;
    bool hidesLibraries = false;
    bool hidesKernel = false;

    bool operator==(const TreeShape&) const = default;
};

struct CallTreeQuery {
    CallSource source = CallSource::Time;
    SampleSetId set{};  ///< For Samples, whose unit the tree's totals then have, and for WaitTime.
    TimeRange range = kAllTime;  ///< Zones are cut to it.
    std::set<TrackId> hidden;
    bool byThread = false;  ///< Each thread is a node under the root.
    TreeShape shape;

    [[nodiscard]] bool isOfStacks() const { return source >= CallSource::Samples; }
    bool operator==(const CallTreeQuery&) const = default;
};

/// Calls merged by name and caller, from zones, stack samples or a file's own totals. A zone that never ended, or
/// that has no running time, is not counted and takes only its children's time.
struct CallTree {
    CallTreeQuery query;
    std::optional<SampleSet> set;  ///< That it was made from, or that its stacks amount to.
    Buffer<CallNode> storage;
    std::span<const CallNode> nodes;  ///< The root, and then depth first with the largest total first.
    std::vector<std::pair<NodeIndex, StringId>> origins;  ///< The functions that queued a node's calls, by node.

    /// Otherwise a node's count is of calls.
    [[nodiscard]] bool countsSamples() const { return set && !set->countsCalls; }
    [[nodiscard]] SampleUnit unit() const { return set ? set->unit : SampleUnit::Nanoseconds; }

    template <class Visit>
    void forEachChild(NodeIndex parent, Visit visit) const {
        for (NodeIndex child = parent + 1; child < nodes[parent].end; child = nodes[child].end) visit(child);
    }
};

CallTree buildCallTree(const Trace& trace, const CallTreeQuery& query, const std::stop_token& stop = {});

/// How many zones or samples the track adds to such a tree.
std::uint64_t callsOf(const Trace& trace, TrackId id, const CallTreeQuery& query);
/// Of the zones' time, unless the trace has only samples.
CallTreeQuery defaultCallTree(const Trace& trace);
/// Of a function or of zones; nothing if none has it.
std::optional<StringId> findCallName(const Trace& trace, std::string_view name);
std::string callTitle(const Trace& trace, CallKey key);

/// For each node of `tree`, the total of the node of `other` with the same names above it, or kUnknownTime.
std::vector<Nanos> matchingTotals(const Trace& trace, const CallTree& tree, const Trace& otherTrace,
                                  const CallTree& other);

}  // namespace zs
