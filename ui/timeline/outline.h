#pragma once

#include <string>
#include <vector>

#include "ui/timeline/outline_order.h"

namespace zs::ui {

/// A heading on the timeline, with what is under it.
struct OutlineNode {
    enum class Kind : std::uint8_t { Cpus, CoreCounters, Process, Group, Track, Counter };

    Kind kind = Kind::Process;
    std::uint8_t level = 0;
    std::uint32_t subject = 0;  ///< The id of its process, track or counter; for CoreCounters, their unit.
    std::uint32_t parent = 0;  ///< Above level 0.
    std::uint32_t end = 0;  ///< The nodes under it come next, up to this one.
    std::string title;
    std::string detail;
    bool collapsed = false;
    bool hidden = false;
    bool flipsSampledZones = false;  ///< This thread does the opposite of the option.
};

/// The trace's processes, tracks and counters in the order they are drawn, and which of them are folded away.
class Outline {
public:
    explicit Outline(const Trace& trace);

    [[nodiscard]] const std::vector<OutlineNode>& nodes() const { return nodes_; }
    [[nodiscard]] std::uint32_t nodeOf(TrackId track) const { return nodeOfTrack_[raw(track)]; }
    /// Changes whenever a node does.
    [[nodiscard]] unsigned version() const { return version_; }

    void setCollapsed(std::uint32_t node, bool collapsed);
    void flipSampledZones(std::uint32_t node);
    /// Hides or shows a node and all under it. Showing one shows those above it too.
    void setHidden(std::uint32_t node, bool hidden);
    /// Opens whatever keeps the track off the timeline.
    void reveal(TrackId track);

private:
    std::uint32_t add(OutlineNode::Kind kind, std::optional<std::uint32_t> parent, std::uint32_t subject,
                      std::string title, std::string detail);
    void addCounters(const Trace& trace, std::uint32_t parent, std::span<const std::uint32_t> counters);
    void addCpus(const Trace& trace);
    void addProcess(const Trace& trace, const OutlineOrder& order, std::uint32_t index);
    void addOthers(const Trace& trace, const OutlineOrder& order, std::uint32_t parent, std::span<const TrackId> tracks,
                   bool mayFold);
    void addTrack(const Trace& trace, const OutlineOrder& order, std::uint32_t parent, TrackId id);

    std::vector<OutlineNode> nodes_;
    std::vector<std::uint32_t> nodeOfTrack_;
    unsigned version_ = 0;
};

}  // namespace zs::ui
