#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "ui/timeline/outline_order.h"

namespace zs::ui {

/// The values that a plot spans.
struct CounterScale {
    enum class Kind : std::uint8_t { View, WithoutOutliers, Whole, Fixed };  ///< Saved views hold these numbers.

    Kind kind = Kind::View;
    double low = 0;
    double high = 0;
    bool operator==(const CounterScale&) const = default;
};

/// What the user can change about a heading.
struct NodeState {
    bool collapsed = false;
    bool hidden = false;
    bool pinned = false;
    bool flipsSampledZones = false;  ///< This thread does the opposite of what it would.
    int depthLimit = 0;  ///< 0 follows the option.
    int height = 0;  ///< Of a counter, before scaling; 0 for the usual one.
    std::int64_t rank = 0;  ///< Its place among its siblings.
    bool lifted = false;  ///< It has been moved out of the quiet ones.
    CounterScale scale;
    bool operator==(const NodeState&) const = default;
};

/// Where nothing else says what a thread ran or when, its samples are drawn as zones unasked.
inline bool showsSampledZones(const Track& thread, const NodeState& state, bool forAll) {
    return thread.twin != TrackId::None &&
           state.flipsSampledZones != (forAll || thread.zoneCount == 0 || thread.schedule.empty());
}

/// A heading on the timeline, with what is under it.
struct OutlineNode : NodeState {
    enum class Kind : std::uint8_t { Cpus, CoreCounters, Process, Group, Quiet, Track, Counter };

    Kind kind = Kind::Process;
    std::uint8_t level = 0;
    std::uint32_t subject = 0;  ///< The id of its process, track or counter; for CoreCounters, their unit.
    std::uint32_t parent = 0;  ///< Above level 0.
    std::uint32_t end = 0;  ///< The nodes under it come next, up to this one.
    std::string title;
    std::string detail;
    std::string identity;  ///< Its pid or tid, for the filter.
    std::string key;  ///< In the place of a title that is translated or not unique.
};

/// The trace's processes, tracks and counters in the order they are drawn, and which of them are folded away.
class Outline {
public:
    explicit Outline(const Trace& trace) : Outline(trace, !trace.isGrowing) {}

    /// For a later snapshot of the same capture. What the user has changed stays.
    void grow(const Trace& trace);

    [[nodiscard]] const std::vector<OutlineNode>& nodes() const { return nodes_; }
    /// Past the last node, for what has no heading.
    [[nodiscard]] std::uint32_t nodeOf(TrackId track) const { return nodeOfTrack_[raw(track)]; }
    [[nodiscard]] std::uint32_t nodeOf(ProcessId process) const { return nodeOfProcess_[raw(process)]; }
    /// Changes whenever a node does.
    [[nodiscard]] unsigned version() const { return version_; }

    /// In the order they are drawn. With no parent, the top level.
    [[nodiscard]] std::vector<std::uint32_t> childrenOf(std::optional<std::uint32_t> parent) const;
    /// Goes through what is under `parent` in that order, and into each node for which `enter` is true.
    void visit(std::optional<std::uint32_t> parent, const std::function<bool(std::uint32_t)>& enter) const;

    enum class Move : std::uint8_t { Up, Down, Top };
    void edit(std::uint32_t node, const std::function<void(NodeState&)>& change);
    void move(std::uint32_t node, Move where);
    /// Hides or shows a node and all under it. Showing one shows those above it too.
    void setHidden(std::uint32_t node, bool hidden);
    /// All that the filter matches.
    void setAllHidden(bool hidden);
    void hideAllBut(std::uint32_t node);
    /// Opens whatever keeps the node off the timeline.
    void reveal(std::uint32_t node);

    /// Words, as for WordFilter.
    void setFilter(const std::string& filter);
    [[nodiscard]] const std::string& filter() const { return filter_; }
    /// In the place of the words, only these tracks pass. With none, it undoes that.
    void isolate(std::vector<TrackId> tracks);
    [[nodiscard]] bool isIsolating() const { return !isolated_.empty(); }
    [[nodiscard]] bool isFiltered() const { return !filter_.empty() || isIsolating(); }
    void clearFilter();
    [[nodiscard]] bool passesFilter(std::uint32_t node) const { return !isFiltered() || passes_[node]; }
    /// A heading is open while the filter matches only something under it.
    [[nodiscard]] bool isFolded(std::uint32_t node) const {
        return nodes_[node].collapsed && (!isFiltered() || matches_[node] || !passes_[node]);
    }

    /// By keys(): the states that differ from those at the start.
    [[nodiscard]] std::map<std::string, NodeState> changedStates() const;
    void restore(std::map<std::string, NodeState> states);
    /// For each node, the titles down to it.
    [[nodiscard]] std::vector<std::string> keys() const;

private:
    Outline(const Trace& trace, bool byWork);
    void applyFilter();
    /// The heading that it is drawn under.
    [[nodiscard]] std::optional<std::uint32_t> shownParentOf(std::uint32_t node) const;
    /// Has stored ranks that were counted in another order of the rows keep their order among themselves.
    void fitRanks(std::vector<std::uint32_t> siblings);
    /// For a heading in the program's own words.
    std::uint32_t addTitled(OutlineNode::Kind kind, std::optional<std::uint32_t> parent, const char* title,
                            std::string detail);
    std::uint32_t addQuiet(std::optional<std::uint32_t> parent, std::string title);
    std::uint32_t add(OutlineNode::Kind kind, std::optional<std::uint32_t> parent, std::uint32_t subject,
                      std::string title, std::string detail);
    void addCounters(const Trace& trace, std::uint32_t parent, std::span<const std::uint32_t> counters);
    void addCpus(const Trace& trace);
    void addProcess(const Trace& trace, const OutlineOrder& order, std::optional<std::uint32_t> parent,
                    std::uint32_t index);
    void addOthers(const Trace& trace, const OutlineOrder& order, std::uint32_t parent, std::span<const TrackId> tracks,
                   bool mayFold);
    void addTrack(const Trace& trace, const OutlineOrder& order, std::uint32_t parent, TrackId id);

    std::vector<OutlineNode> nodes_;
    std::vector<std::uint32_t> nodeOfTrack_;
    std::vector<std::uint32_t> nodeOfProcess_;
    bool byWork_;
    std::vector<NodeState> firstStates_;
    std::map<std::string, NodeState> absent_;  // restored for nodes that this recording lacks
    std::string filter_;
    std::vector<TrackId> isolated_;
    std::vector<bool> matches_;
    std::vector<bool> passes_;  // it matches, or something under it does
    unsigned version_ = 0;
};

}  // namespace zs::ui
