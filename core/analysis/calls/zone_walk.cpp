#include "core/analysis/calls/zone_walk.h"

#include <absl/container/flat_hash_set.h>

#include "core/base/error.h"
#include "core/io/memory.h"

namespace zs {
namespace {

void countCall(CallNode& node, Nanos time) {
    node.min = node.count++ == 0 ? time : std::min(node.min, time);
    node.max = std::max(node.max, time);
    node.self = addDurations(node.self, time);
}

/// Walks the lanes a depth at a time, so that each is read once and in order.
class ZoneWalk {
public:
    ZoneWalk(const Trace& trace, const CallTreeQuery& query, TreeBuilder& tree, const std::stop_token& stop)
        : trace_(trace), query_(query), tree_(tree), stop_(stop) {}

    void run() {
        std::vector<Level> levels;
        for (std::uint32_t lane = 0; lane < trace_.lanes.size(); ++lane) {
            const TrackId track = trace_.lanes[lane].track();
            if (trace_.lanes[lane].depth() > 0 || query_.hidden.contains(track) || callsOf(trace_, track, query_) == 0)
                continue;
            levels.push_back({LaneId{lane}, {{.node = tree_.rootFor(track), .firstChild = 0, .counted = false}}});
        }
        while (!levels.empty()) {
            std::vector<Level> below;
            firstOfLevel_ = tree_.size();
            std::uint64_t parentCount = 0;
            for (const Level& level : levels) parentCount += level.parents.size();
            requireMemory(2 * parentCount * sizeof(Parent), kSmallerTree);
            for (Level& level : levels) {
                const std::size_t next = raw(level.lane) + 1;
                const bool hasChildren = next < trace_.lanes.size() && trace_.lanes[next].depth() > 0;
                BigVector<Parent> parents = walk(level, hasChildren);
                level.parents = BigVector<Parent>();
                if (!parents.empty()) below.push_back({static_cast<LaneId>(next), std::move(parents)});
            }
            tree_.forgetChildren();
            levels = std::move(below);
        }
    }

private:
    static constexpr NodeIndex kOutside = UINT32_MAX;
    struct Parent {
        NodeIndex node;
        ZoneIndex firstChild;
        bool counted;
    };
    struct Level {
        LaneId lane;
        BigVector<Parent> parents;
    };

    [[nodiscard]] std::optional<Nanos> runningTimeOf(LaneId lane, const ZoneBlock& zones, ZoneIndex i,
                                                     TimeRange cut) const {
        const std::optional<Nanos> whole = trace_.runningTime(lane, zones, i);
        if (!whole || cut.length() == zones.duration(i)) return whole;
        // A part states the running time of a zone that crosses its edge, but still has the runs within its range.
        if (zones.cpuTime(i) == kUnknownTime || (!trace_.hasCpuTimes && trace_.known().contains(cut)))
            return trace_.track(trace_.lane(lane).track()).schedule.runningTime(cut).value_or(0);
        // The file gives only the sum, so it is taken to be spread evenly.
        return static_cast<Nanos>(static_cast<double>(*whole) * static_cast<double>(cut.length()) /
                                  static_cast<double>(zones.duration(i)));
    }

    /// Most paths of a tree with millions of nodes are taken once. Their few children need no hash table.
    NodeIndex childOf(const Parent& parent, SiteId site) {
        constexpr NodeIndex kFewChildren = 8;
        const StringId name = trace_.site(site).name;
        if (!parent.counted || tree_[parent.node].count != 1 || shared_.contains(parent.node))
            return tree_.child(parent.node, name, site);
        NodeIndex seen = 0;
        for (NodeIndex index = tree_.size() - 1;
             index >= firstOfLevel_ && tree_[index].parent == parent.node && seen <= kFewChildren; --index, ++seen) {
            if (tree_[index].key.name == name) return index;
        }
        return seen < kFewChildren ? tree_.add(parent.node, name, site) : many(parent.node, name, site);
    }

    /// Moves a parent's children into the hash table.
    NodeIndex many(NodeIndex parent, StringId name, SiteId site) {
        shared_.insert(parent);
        for (NodeIndex index = tree_.size() - 1; index >= firstOfLevel_ && tree_[index].parent == parent; --index)
            tree_.remember(index);
        return tree_.child(parent, name, site);
    }

    [[gnu::flatten]] BigVector<Parent> walk(const Level& level, bool hasChildren) {
        const Lane& lane = trace_.lane(level.lane);
        const TimeRange range = query_.range;
        const ZoneIndex first = lane.firstEndingFrom(range.start);
        const ZoneIndex last = lane.firstStartingFrom(range.end + 1);
        BigVector<Parent> own;
        own.reserve(hasChildren && first < last ? last - first : 0);
        auto parent = level.parents.begin();
        for (ZoneIndex index = first; index < last;) {
            throwIfStopped(stop_);
            const ZoneBlock zones = lane.block(index / kBlockZones);
            const auto starts = zones.unpack(ZoneBlock::Start);
            const auto durations = zones.unpack(ZoneBlock::Duration);
            const auto sites = zones.unpack(ZoneBlock::Site);
            const auto firstChildren = zones.unpack(ZoneBlock::FirstChild);
            const Nanos origin = zones.start(0) - static_cast<Nanos>(starts[0]);
            for (ZoneIndex i = index % kBlockZones; i < zones.size() && index < last; ++i, ++index) {
                while (parent + 1 != level.parents.end() && (parent + 1)->firstChild <= index) ++parent;
                const Nanos start = origin + static_cast<Nanos>(starts[i]);
                const TimeRange cut{std::max(start, range.start),
                                    std::min(start + static_cast<Nanos>(durations[i]), range.end)};
                Parent entry{
                    .node = kOutside, .firstChild = static_cast<ZoneIndex>(firstChildren[i]), .counted = false};
                if (parent->node != kOutside && (cut.length() > 0 || durations[i] == 0)) {
                    entry.node = childOf(*parent, static_cast<SiteId>(sites[i]));
                    const std::optional<Nanos> time =
                        zones.has(ZoneBlock::Unfinished) && zones.unfinished(i) ? std::nullopt
                        : query_.source == CallSource::Time                     ? cut.length()
                                                            : runningTimeOf(level.lane, zones, i, cut);
                    entry.counted = time.has_value();
                    if (time) countCall(tree_[entry.node], *time);
                    else shared_.insert(entry.node);
                    if (time && parent->counted) tree_[parent->node].self -= *time;
                }
                if (hasChildren) own.push_back(entry);
            }
        }
        return own;
    }

    const Trace& trace_;
    const CallTreeQuery& query_;
    TreeBuilder& tree_;
    const std::stop_token& stop_;
    NodeIndex firstOfLevel_ = 0;
    absl::flat_hash_set<NodeIndex> shared_;  // nodes whose children are in the hash table although their count is 1
};

}  // namespace

void addZoneCalls(const Trace& trace, const CallTreeQuery& query, TreeBuilder& tree, const std::stop_token& stop) {
    ZoneWalk(trace, query, tree, stop).run();
}

}  // namespace zs
