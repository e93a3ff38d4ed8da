#include "ui/panels/calls/flame_view.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/units.h"
#include "ui/panels/calls/tree_source.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/probe.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

float flameRowHeight() { return px(20); }

auto originsAt(const CallTree& tree, NodeIndex node) {
    return std::ranges::equal_range(tree.origins, node, {}, &std::pair<NodeIndex, StringId>::first);
}

std::string labelFor(const Context& context, const Trace& trace, const CallTree& tree, NodeIndex index, float room) {
    const CallNode& node = tree.nodes[index];
    const std::string title = index == 0 ? tr("All") : callTitle(trace, node.key);
    const std::string depth = node.recursion > 0 ? tr(" (×{} deep)", node.recursion) : "";
    std::string label = title;
    for (const std::string& form :
         node.key.name == StringId::Empty ? std::vector{title} : labelsFor(title, context.options.shorten)) {
        label = form + depth;
        if (textWidth(label, Face::Small) <= room) break;
    }
    const std::string timed = label + "  " + weightText(node.total, tree.unit());
    return textWidth(timed, Face::Small) <= room ? timed : label;
}

}  // namespace

std::optional<NodeIndex> FlameView::nodeNamed(const CallTree& tree, StringId name) {
    const auto found = std::find_if(tree.nodes.begin() + 1, tree.nodes.end(),
                                    [&](const CallNode& node) { return node.key == CallKey{name}; });
    return found == tree.nodes.end() ? std::nullopt : std::optional(static_cast<NodeIndex>(found - tree.nodes.begin()));
}

void FlameView::adopt(const std::shared_ptr<const CallTree>& tree) {
    std::vector<CallKey> path;
    for (NodeIndex node = zoomed_; node != 0; node = tree_->nodes[node].parent) path.push_back(tree_->nodes[node].key);
    tree_ = tree;
    for (zoomed_ = 0; !path.empty(); path.pop_back()) {
        const NodeIndex above = zoomed_;
        tree->forEachChild(above,
                           [&](NodeIndex child) { zoomed_ = tree->nodes[child].key == path.back() ? child : zoomed_; });
        if (zoomed_ == above) break;
    }
}

void FlameView::layOut(const Rect& area) {
    const std::span<const CallNode> nodes = tree_->nodes;
    cells_.clear();
    for (NodeIndex node = zoomed_; cells_.empty() || cells_.back().node != 0; node = nodes[node].parent)
        cells_.push_back({node, area.min.x, area.max.x, 0});
    std::ranges::reverse(cells_);
    for (std::uint32_t row = 0; row < cells_.size(); ++row) cells_[row].row = row;

    // A file with only totals has few nodes, and none of them may vanish however short it is.
    const float least = nodes.size() <= 200 ? px(3) : 0;
    for (std::size_t next = cells_.size() - 1; next < cells_.size(); ++next) {
        const Cell parent = cells_[next];
        const CallNode& own = nodes[parent.node];
        float count = 0;
        if (least > 0) tree_->forEachChild(parent.node, [&](NodeIndex) { ++count; });
        const float floor = std::min(least, (parent.right - parent.left) / std::max(count, 1.0F));
        const double scale =
            (parent.right - parent.left - floor * count) / static_cast<double>(std::max<Nanos>(own.total, 1));
        double x = parent.left;
        for (NodeIndex child = parent.node + 1; child < own.end; child = nodes[child].end) {
            const double width = floor + scale * static_cast<double>(nodes[child].total);
            if (width < 1) break;  // the rest are narrower
            cells_.push_back({child, static_cast<float>(x), static_cast<float>(x + width), parent.row + 1});
            x += width;
        }
    }
    rows_ = cells_.back().row + 1;
}

Rect FlameView::rectOf(const Cell& cell, const Rect& area) const {
    const auto top =
        static_cast<float>(area.min.y + static_cast<double>(cell.row) * flameRowHeight() - std::round(scroll_));
    const float left = std::round(cell.left);
    return {{left, top}, {std::max(left + 1, std::round(cell.right) - 1), top + flameRowHeight() - 1}};
}

void FlameView::draw(Context& context, const Trace& trace, const std::shared_ptr<const CallTree>& tree,
                     const Style& style) {
    if (tree != tree_) adopt(tree);
    if (tree->nodes.size() == 1) return placeholder(tr("There are no calls here."));
    const ImVec2 room = ImGui::GetContentRegionAvail();
    Rect area = Rect::at(ImGui::GetCursorScreenPos(), {std::max(room.x, px(40)), std::max(room.y, flameRowHeight())});
    const Rect bar = area.cutRight(ImGui::GetStyle().ScrollbarSize);
    layOut(area);
    noteSpareHeight(area.height() - static_cast<float>(rows_) * flameRowHeight());
    interactiveArea("flame graph", area);
    const bool hovered = ImGui::IsItemHovered();
    const bool clicked = ImGui::IsItemClicked();
    if (hovered) {
        claimWheel();
        scroll_ -= ImGui::GetIO().MouseWheel * 3 * flameRowHeight();
    }
    scrollbar("flame scrollbar", bar, scroll_, area.height(), rows_ * static_cast<double>(flameRowHeight()));

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.PushClipRect(area.min, area.max, true);
    fill(draw, area, color::kCanvas);
    std::optional<NodeIndex> pointed;
    for (const Cell& cell : cells_) {
        const Rect rect = rectOf(cell, area);
        if (rect.max.y < area.min.y || rect.min.y > area.max.y) continue;
        const bool isPointed =
            hovered && Rect{rect.min, {rect.max.x + 1, rect.max.y + 1}}.contains(ImGui::GetIO().MousePos);
        const ImU32 tint = mix(style.color(cell.node), isPointed ? color::kContrast : color::kCanvas,
                               isPointed             ? 45
                               : cell.node < zoomed_ ? 110
                                                     : 0);
        fill(draw, rect, tint);
        if (isPointed) pointed = cell.node;
        if (const float width = rect.width() - px(8); width >= px(20))
            drawText(draw, {rect.min.x + px(5), rect.min.y + std::floor((rect.height() - textHeight(Face::Small)) / 2)},
                     labelFor(context, trace, *tree, cell.node, width), textColorOn(tint), Face::Small, width);
    }
    drawOrigins(draw, area);
    draw.PopClipRect();
    if (!pointed) return;
    tooltip([&] {
        describe(trace, *pointed);
        if (style.describe) style.describe(*pointed);
    });
    if (clicked) zoomed_ = *pointed;
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Right)) rightClicked_ = pointed;
}

void FlameView::drawOrigins(ImDrawList& draw, const Rect& area) const {
    constexpr int kMostArrows = 100;
    int arrows = 0;
    for (auto cell = cells_.begin(); !tree_->origins.empty() && cell != cells_.end() && arrows < kMostArrows; ++cell) {
        for (const auto& entry : originsAt(*tree_, cell->node)) {
            const auto origin = std::ranges::find(cells_, CallKey{entry.second},
                                                  [&](const Cell& each) { return tree_->nodes[each.node].key; });
            if (origin == cells_.end()) continue;
            const ImVec2 from{rectOf(*origin, area).center().x, rectOf(*origin, area).max.y};
            const ImVec2 to{rectOf(*cell, area).center().x, rectOf(*cell, area).max.y};
            const float low = std::max(from.y, to.y) + px(40) + px(12) * static_cast<float>(arrows++ % 6);
            draw.AddBezierCubic(from, {from.x, low}, {to.x, low}, {to.x, to.y + px(7)}, color::kFlow, px(3) / 2, 32);
            draw.AddCircleFilled(from, px(3), color::kFlow);
            draw.AddTriangleFilled(to, {to.x + px(4), to.y + px(8)}, {to.x - px(4), to.y + px(8)}, color::kFlow);
            Probe::record("origin arrow", {from, to});
        }
    }
}

void FlameView::describe(const Trace& trace, NodeIndex index) const {
    const CallNode& node = tree_->nodes[index];
    const auto share = [](Nanos part, Nanos whole) { return formatPercent(part, whole); };
    paragraph(index == 0 ? tr("All") : callTitle(trace, node.key), color::kText, Face::Bold);
    figure(tr("Total"), weightText(node.total, tree_->unit()),
           tr("{} of all", share(node.total, tree_->nodes[0].total)));
    if (node.count == 0) return;
    figure(tr("Self"), weightText(node.self, tree_->unit()), share(node.self, node.total));
    figure(tr("Count"), callCountText(*tree_, node.count));
    if (node.count > 1 && node.min != kUnknownTime && node.max != kUnknownTime)
        figure(tr("Each"), durationText(node.min) + " – " + durationText(node.max));
    if (node.recursion > 0) figure(tr("Recursion"), tr("{} deep", node.recursion), tr("counted once"));
    for (const auto& entry : originsAt(*tree_, index)) figure(tr("Queued by"), trace.strings[entry.second]);
}

}  // namespace zs::ui
