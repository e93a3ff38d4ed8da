#pragma once

#include "ui/timeline/row.h"

namespace zs::ui {

/// The rows that the outline and the options call for, stacked from 0 down.
class RowList {
public:
    /// Lays the rows out again if anything that they depend on has changed. `anchor`, a height, is moved so
    /// that it stays on the same heading.
    void update(const Context& context, double& anchor);

    [[nodiscard]] double height() const { return height_; }
    /// Draws the rows in the canvas, which shows the list from `scroll` down.
    void draw(Canvas& canvas, double scroll) const;
    /// The outline node that the row at this height belongs to.
    [[nodiscard]] std::optional<std::uint32_t> nodeAt(double y) const;
    /// The top of a lane, or of its nearest heading if it is not drawn.
    [[nodiscard]] double topOf(const Context& context, TrackId track, std::optional<LaneId> lane) const;

private:
    struct Placed {
        double top;
        std::uint32_t node;
        std::unique_ptr<Row> row;
    };
    struct Inputs {
        unsigned outlineVersion = 0;
        TimelineOptions options;
        float laneHeight = 0;
        TimeRange range;
        bool operator==(const Inputs&) const = default;
    };

    void rebuild(const Context& context);
    void add(std::uint32_t node, std::unique_ptr<Row> row);

    [[nodiscard]] std::vector<Placed>::const_iterator rowAt(double y) const;
    [[nodiscard]] std::vector<Placed>::const_iterator firstRowFrom(std::uint32_t node) const;

    std::vector<Placed> rows_;
    double height_ = 0;
    Inputs inputs_;
};

}  // namespace zs::ui
