#include "ui/timeline/row_list.h"

#include <algorithm>

#include "ui/timeline/row_contents.h"

namespace zs::ui {

void RowList::update(const Context& context, double& anchor) {
    const TimeRange range = context.options.drawEmptyLanes ? kAllTime : context.session.camera.window().range();
    const Inputs inputs{context.session.outline.version(), context.options, laneHeight(), range};
    if (inputs == inputs_) return;
    inputs_ = inputs;
    const std::uint32_t node = rows_.empty() ? 0 : rowAt(anchor)->node;
    const double below = rows_.empty() ? anchor : anchor - firstRowFrom(node)->top;
    rebuild(context);
    const auto same = firstRowFrom(node);
    anchor = (same == rows_.end() ? height_ : same->top) + below;
}

void RowList::rebuild(const Context& context) {
    const Outline& outline = context.session.outline;
    const RowContents contents(context, inputs_.range);
    rows_.clear();
    height_ = 0;
    for (std::uint32_t index = 0; index < outline.nodes().size();) {
        const OutlineNode& node = outline.nodes()[index];
        if (node.hidden || contents.switchedOff(node)) {
            index = node.end;
            continue;
        }
        std::vector<std::unique_ptr<Row>> content = contents.rowsOf(node);
        if (node.end > index + 1 || !content.empty() || context.options.drawEmptyLanes)
            add(index, makeHeaderRow(outline, index));
        if (node.collapsed) content.clear();
        for (std::unique_ptr<Row>& row : content) add(index, std::move(row));
        index = node.collapsed ? node.end : index + 1;
    }
}

void RowList::add(std::uint32_t node, std::unique_ptr<Row> row) {
    const double top = height_;
    height_ += row->height();
    rows_.push_back({top, node, std::move(row)});
}

std::vector<RowList::Placed>::const_iterator RowList::rowAt(double y) const {
    const auto after = std::ranges::upper_bound(rows_, y, {}, &Placed::top);
    return after == rows_.begin() ? after : after - 1;
}

std::vector<RowList::Placed>::const_iterator RowList::firstRowFrom(std::uint32_t node) const {
    return std::ranges::lower_bound(rows_, node, {}, &Placed::node);
}

std::optional<std::uint32_t> RowList::nodeAt(double y) const {
    return y >= 0 && y < height_ ? std::optional(rowAt(y)->node) : std::nullopt;
}

void RowList::draw(Canvas& canvas, double scroll) const {
    for (auto placed = rowAt(scroll); placed != rows_.end() && placed->top < scroll + canvas.area.height(); ++placed) {
        placed->row->draw(canvas, canvas.area.min.y + placed->top - scroll);
    }
}

double RowList::topOf(const Context& context, TrackId track, std::optional<LaneId> lane) const {
    const std::uint32_t node = context.session.outline.nodeOf(track);
    const auto first = firstRowFrom(node);
    if (first == rows_.end() || first->node != node) return first == rows_.begin() ? 0 : (first - 1)->top;
    for (auto placed = first; lane && placed != rows_.end() && placed->node == node; ++placed) {
        if (const auto offset = placed->row->offsetOf(*lane)) return placed->top + *offset;
    }
    return first->top;
}

}  // namespace zs::ui
