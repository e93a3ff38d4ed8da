#include "ui/timeline/row_list.h"

#include <algorithm>
#include <cmath>

#include "ui/timeline/row_contents.h"
#include "ui/widgets/theme.h"

namespace zs::ui {
namespace {

/// With more lanes and headings, the rows that are far off the screen are laid out only once the view is at rest.
constexpr std::size_t kFewLanes = 200;

}  // namespace

void RowList::update(const Context& context, double& anchor, bool needsAll) {
    const Outline& outline = context.session.outline;
    const TimeRange range =
        context.options.drawEmptyLanes || pinned_ ? kAllTime : context.session.camera.window().range();
    const Inputs inputs{outline.version(), context.options, laneHeight(), range, &context.trace};
    if (inputs == inputs_ && !isBehind_) return;
    const bool viewMoved = std::exchange(inputs_.range, range) != range;
    const bool wasBehind =
        std::exchange(isBehind_, viewMoved && inputs == inputs_ && !needsAll &&
                                     context.trace.lanes.size() + outline.nodes().size() > kFewLanes);
    inputs_.outlineVersion = inputs.outlineVersion;
    if (std::exchange(inputs_, inputs) != inputs || viewMoved || wasBehind) states_.clear();
    std::vector<Placed> old;
    if (rows_.empty()) return rebuild(context, old, anchor);
    const std::uint32_t node = rowAt(anchor)->node;
    const double below = anchor - topOf(outline, node, std::nullopt);
    const Placed& pointed = *rowAt(anchor);
    const double place = std::floor((anchor - pointed.top) / pointed.row.step);
    const bool isOnLane = place >= 0 && place < static_cast<double>(pointed.row.lanes.size());
    const LaneId lane = isOnLane ? pointed.row.lanes[static_cast<std::size_t>(place)] : LaneId();
    const double inLane = anchor - pointed.top - place * pointed.row.step;
    old = std::exchange(rows_, {});
    rebuild(context, old, anchor);
    if (isOnLane && topOf(outline, node, lane) != topOf(outline, node, std::nullopt)) {
        const double top = topOf(outline, node, lane);
        anchor = top + std::min<double>(inLane, rowAt(top)->row.step - 1);
        return;
    }
    // If its own heading is gone, the next one that is still there takes its place.
    const auto kept = std::find_if(std::ranges::find(old, node, &Placed::node), old.end(),
                                   [&](const Placed& placed) { return has(placed.node); });
    anchor = (kept == old.end() ? height_ : topOf(outline, kept->node, std::nullopt)) + below;
}

void RowList::rebuild(const Context& context, std::span<Placed> old, double anchor) {
    const Outline& outline = context.session.outline;
    const std::vector<OutlineNode>& nodes = outline.nodes();
    const RowContents contents(context, inputs_.range);
    rows_.reserve(old.size());
    const std::vector<std::size_t> oldFirst = std::exchange(firstRows_, std::vector(nodes.size(), kNoRow));
    const double reach = 2 * ImGui::GetIO().DisplaySize.y;
    double oldBottom = 0;
    height_ = 0;
    const auto takeOldRows = [&](std::uint32_t index) {
        const std::size_t first = index < oldFirst.size() ? std::min(oldFirst[index], old.size()) : old.size();
        std::size_t last = first;
        while (last < old.size() && old[last].node == index) ++last;
        const double oldTop = oldBottom;
        if (last > first) oldBottom = old[last - 1].top + old[last - 1].row.height;
        const bool isFar = oldBottom < anchor - reach || oldTop > anchor + reach;
        const bool isSame =
            index < states_.size() && states_[index] == nodes[index] && last > first + 1 && !outline.isFolded(index);
        if (isBehind_ ? !isFar : !isSame) return false;
        for (Placed& kept : old.subspan(first, last - first)) add(index, std::move(kept.row));
        return true;
    };
    const auto place = [&](std::uint32_t index) {
        const OutlineNode& node = nodes[index];
        if (contents.switchedOff(node)) return false;
        if (takeOldRows(index)) return !outline.isFolded(index);
        std::vector<Row> content = contents.rowsOf(index);
        if (node.end > index + 1 || !content.empty() || pinned_ || context.options.drawEmptyLanes)
            add(index, headerRow(outline, index));
        if (outline.isFolded(index)) return false;
        for (Row& row : content) add(index, std::move(row));
        return true;
    };
    const auto placeUnpinned = [&](std::uint32_t index) {
        return !nodes[index].pinned && !nodes[index].hidden && (pinned_ || outline.passesFilter(index)) && place(index);
    };
    const auto placePinned = [&](std::uint32_t index) {
        if (nodes[index].pinned && place(index)) outline.visit(index, placeUnpinned);
        return true;
    };
    if (pinned_) outline.visit(std::nullopt, placePinned);
    else outline.visit(std::nullopt, placeUnpinned);
    if (!isBehind_) states_.assign(nodes.begin(), nodes.end());
}

void RowList::add(std::uint32_t node, Row row) {
    const double top = height_;
    height_ += row.height;
    firstRows_[node] = std::min(firstRows_[node], rows_.size());
    rows_.push_back({top, node, std::move(row)});
}

std::vector<RowList::Placed>::const_iterator RowList::rowAt(double y) const {
    const auto after = std::ranges::upper_bound(rows_, y, {}, &Placed::top);
    return after == rows_.begin() ? after : after - 1;
}

std::optional<std::uint32_t> RowList::nodeAt(double y) const {
    return y >= 0 && y < height_ ? std::optional(rowAt(y)->node) : std::nullopt;
}

void RowList::addTracksIn(const Outline& outline, double top, double bottom, std::set<TrackId>& tracks) const {
    for (auto placed = rowAt(top); top < height_ && placed != rows_.end() && placed->top <= bottom; ++placed) {
        const std::uint32_t end = outline.isFolded(placed->node) ? outline.nodes()[placed->node].end : placed->node + 1;
        for (std::uint32_t index = placed->node; index < end; ++index) {
            const OutlineNode& node = outline.nodes()[index];
            if (node.kind == OutlineNode::Kind::Track && !node.hidden)
                tracks.insert(static_cast<TrackId>(node.subject));
        }
    }
}

void RowList::addLanesIn(double top, double bottom, std::vector<LaneId>& lanes) const {
    for (auto placed = rowAt(top); placed != rows_.end() && placed->top <= bottom; ++placed) {
        const std::vector<LaneId>& own = placed->row.lanes;
        for (auto index = static_cast<std::size_t>(std::max(0.0, (top - placed->top) / placed->row.step));
             index < own.size() && placed->top + static_cast<double>(index) * placed->row.step <= bottom; ++index)
            lanes.push_back(own[index]);
    }
}

double RowList::bottomOf(const Outline& outline, std::uint32_t node) const {
    if (!has(node)) return 0;
    const auto after = std::partition_point(
        rows_.begin() + static_cast<std::ptrdiff_t>(firstRows_[node]), rows_.end(),
        [&](const Placed& placed) { return placed.node >= node && placed.node < outline.nodes()[node].end; });
    return after == rows_.end() ? height_ : after->top;
}

void RowList::draw(Canvas& canvas, double scroll) const {
    const Session& session = canvas.context.session;
    for (auto placed = rowAt(scroll); placed != rows_.end() && placed->top < scroll + canvas.area.height(); ++placed) {
        const double top = canvas.area.min.y + placed->top - scroll;
        placed->row.draw(canvas, top);
        const OutlineNode& node = session.outline.nodes()[placed->node];
        const Selection& selection = session.selection;
        if (selection.scope != RangeScope::Area || node.kind != OutlineNode::Kind::Track ||
            selection.hidden.contains(static_cast<TrackId>(node.subject)))
            continue;
        const Rect rect{{std::round(canvas.view.xOf(selection.area.start)),
                         static_cast<float>(std::max<double>(top, canvas.area.min.y))},
                        {std::round(canvas.view.xOf(selection.area.end)),
                         static_cast<float>(std::min<double>(top + placed->row.height, canvas.area.max.y))}};
        fill(canvas.draw, rect, withAlpha(color::kAccent, 45));
        for (const float x : {rect.min.x, rect.max.x})
            fill(canvas.draw, {{x, rect.min.y}, {x + 1, rect.max.y}}, color::kAccent);
    }
}

double RowList::topOf(const Outline& outline, std::uint32_t node, std::optional<LaneId> lane) const {
    while (!has(node) && node < outline.nodes().size() && outline.nodes()[node].level > 0)
        node = outline.nodes()[node].parent;
    if (!has(node)) return 0;
    for (std::size_t row = firstRows_[node]; lane && row < rows_.size() && rows_[row].node == node; ++row) {
        const std::vector<LaneId>& lanes = rows_[row].row.lanes;
        if (const auto found = std::ranges::find(lanes, *lane); found != lanes.end())
            return rows_[row].top + static_cast<double>(found - lanes.begin()) * rows_[row].row.step;
    }
    return rows_[firstRows_[node]].top;
}

}  // namespace zs::ui
