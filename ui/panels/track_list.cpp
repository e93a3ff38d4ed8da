#include "ui/panels/track_list.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

namespace zs::ui {

void TrackList::draw(Session& session, float height) {
    const Outline& outline = session.outline;
    if (std::exchange(version_, outline.version()) != outline.version()) {
        listed_.clear();
        outline.visit(std::nullopt, [&](std::uint32_t node) {
            if (outline.passesFilter(node)) listed_.push_back(node);
            return outline.passesFilter(node);
        });
    }
    if (listed_.empty()) return placeholder(tr("No track matches."));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), 0});
    const float all = ImGui::GetFrameHeight() * static_cast<float>(listed_.size());
    beginRegion("track list", {ImGui::GetContentRegionAvail().x, std::min(height, all)}, Region::Scrolls);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(listed_.size()), ImGui::GetFrameHeight()); clipper.Step();) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) drawRow(session, listed_[row]);
    }
    ImGui::EndChild();
    noteSpareHeight(std::min(0.0F, height - all));
    ImGui::PopStyleVar();
}

void TrackList::drawRow(Session& session, std::uint32_t index) {
    Outline& outline = session.outline;
    const OutlineNode& node = outline.nodes()[index];
    const Rect row = Rect::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()});
    const bool isPointed =
        ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) && row.contains(ImGui::GetIO().MousePos);
    const float tools = buttonWidth(icon::kPin, "") * (isPointed ? 4.0F : node.pinned ? 1.0F : 0.0F);
    ImGui::PushID(static_cast<int>(index));
    ImGui::SetCursorPosX(std::min(px(18) * static_cast<float>(node.level), row.width() / 3));
    ImGui::PushClipRect(row.min, {row.max.x - tools - px(4), row.max.y}, true);
    bool shown = !node.hidden;
    if (checkbox(0, node.title, shown)) outline.setHidden(index, !shown);
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    text(node.detail, color::kFaint, Face::Small);
    ImGui::PopClipRect();
    if (tools > 0) {
        ImGui::SetCursorScreenPos({row.max.x - tools, row.min.y});
        const auto tool = [](const char* symbol, const char* help) {
            const bool pressed = button(symbol, "", help, Look::Flat);
            ImGui::SameLine(0, 0);
            return pressed;
        };
        if (isPointed && tool(icon::kZoom, tr("Scroll to it"))) session.scrollTarget = {.heading = index};
        if (isPointed && tool(icon::kMoveUp, tr("Move up"))) outline.move(index, Outline::Move::Up);
        if (isPointed && tool(icon::kMoveDown, tr("Move down"))) outline.move(index, Outline::Move::Down);
        if (button(icon::kPin, "", node.pinned ? tr("Unpin") : tr("Pin to the top"),
                   node.pinned ? Look::On : Look::Flat))
            outline.edit(index, [](NodeState& state) { state.pinned = !state.pinned; });
    }
    ImGui::PopID();
}

}  // namespace zs::ui
