#pragma once

#include "ui/timeline/row.h"

namespace zs::ui {

/// The rows that the outline and the options call for, stacked from 0 down: those that are pinned, or the others.
class RowList {
public:
    explicit RowList(bool pinned) : pinned_(pinned) {}

    /// Lays the rows out again if anything that they depend on has changed. `anchor`, a height, is moved so
    /// that it stays on the same lane, or else heading. Without `needsAll`, rows far from it may lag while the view
    /// moves.
    void update(const Context& context, double& anchor, bool needsAll);

    [[nodiscard]] bool isBehind() const { return isBehind_; }
    [[nodiscard]] double height() const { return height_; }
    /// Draws the rows in the canvas, which shows the list from `scroll` down.
    void draw(Canvas& canvas, double scroll) const;
    /// The outline node that the row at this height belongs to.
    [[nodiscard]] std::optional<std::uint32_t> nodeAt(double y) const;
    /// Adds the tracks between two heights, and those that are folded away there.
    void addTracksIn(const Outline& outline, double top, double bottom, std::set<TrackId>& tracks) const;
    [[nodiscard]] bool has(std::uint32_t node) const { return node < firstRows_.size() && firstRows_[node] != kNoRow; }
    /// The top of a lane, or of its nearest heading if it is not drawn.
    [[nodiscard]] double topOf(const Outline& outline, std::uint32_t node, std::optional<LaneId> lane) const;

    /// Where the rows of a node and of all under it end.
    [[nodiscard]] double bottomOf(const Outline& outline, std::uint32_t node) const;
    /// Adds the lanes of zones that are drawn between two heights.
    void addLanesIn(double top, double bottom, std::vector<LaneId>& lanes) const;

private:
    static constexpr std::size_t kNoRow = SIZE_MAX;
    struct Placed {
        double top;
        std::uint32_t node;
        Row row;
    };
    struct Inputs {
        unsigned outlineVersion = 0;
        TimelineOptions options;
        float laneHeight = 0;
        TimeRange range;
        const Trace* trace = nullptr;
        bool operator==(const Inputs&) const = default;
    };

    void rebuild(const Context& context, std::span<Placed> old, double anchor);
    void add(std::uint32_t node, Row row);
    [[nodiscard]] std::vector<Placed>::const_iterator rowAt(double y) const;

    bool pinned_;
    std::vector<Placed> rows_;
    std::vector<std::size_t> firstRows_;  // by node
    std::vector<NodeState> states_;  // by node, while its rows hold for all else that they depend on
    double height_ = 0;
    Inputs inputs_;
    bool isBehind_ = false;
};

}  // namespace zs::ui
