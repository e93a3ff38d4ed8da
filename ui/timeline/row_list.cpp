#include "ui/timeline/row_list.h"

#include <algorithm>

#include "core/base/search.h"

namespace zs::ui {
namespace {

bool hasZonesIn(const Lane& lane, TimeRange range) {
    const ZoneIndex first = lane.firstEndingFrom(range.start);
    return first < lane.size() && lane.zone(first).start <= range.end;
}

bool hasMessagesIn(const Trace& trace, const Track& track, TimeRange range) {
    const auto timeOf = [&](std::size_t i) { return trace.messages[track.messages[i]].time; };
    const auto first =
        partitionPoint<std::size_t>(0, track.messages.size(), [&](std::size_t i) { return timeOf(i) < range.start; });
    return first < track.messages.size() && timeOf(first) <= range.end;
}

}  // namespace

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

std::vector<std::unique_ptr<Row>> RowList::contentOf(const Context& context, const OutlineNode& node) const {
    const Trace& trace = context.trace;
    std::vector<std::unique_ptr<Row>> rows;
    if (node.kind == OutlineNode::Kind::Counter && trace.counters[node.subject].points[0].time <= inputs_.range.end) {
        rows.push_back(makeCounterRow(static_cast<CounterId>(node.subject)));
    }
    if (node.kind != OutlineNode::Kind::Track) return rows;
    const Track& track = trace.tracks[node.subject];
    if (hasMessagesIn(trace, track, inputs_.range)) rows.push_back(makeMessageRow(static_cast<TrackId>(node.subject)));
    std::vector<LaneId> lanes;
    for (std::uint32_t lane = track.firstLane; context.options.drawZones && lane < track.firstLane + track.laneCount;
         ++lane) {
        if (context.options.drawEmptyLanes || hasZonesIn(trace.lanes[lane], inputs_.range))
            lanes.push_back(static_cast<LaneId>(lane));
    }
    if (!lanes.empty()) rows.push_back(makeZoneRow(std::move(lanes)));
    return rows;
}

void RowList::rebuild(const Context& context) {
    const Outline& outline = context.session.outline;
    rows_.clear();
    height_ = 0;
    for (std::uint32_t index = 0; index < outline.nodes().size();) {
        const OutlineNode& node = outline.nodes()[index];
        const bool isLeaf = node.end == index + 1;
        const bool switchedOff = node.hidden || (node.kind == OutlineNode::Kind::Counter && !context.options.drawPlots);
        std::vector<std::unique_ptr<Row>> content;
        if (!switchedOff) content = contentOf(context, node);
        if (!switchedOff && (!isLeaf || !content.empty() || context.options.drawEmptyLanes))
            add(index, makeHeaderRow(outline, index));
        if (node.collapsed) content.clear();
        for (std::unique_ptr<Row>& row : content) add(index, std::move(row));
        index = switchedOff || node.collapsed ? node.end : index + 1;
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
