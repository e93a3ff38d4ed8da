#include "ui/widgets/layout.h"

#include <algorithm>
#include <cmath>

#include "core/base/units.h"

namespace zs::ui {

void drawProgress(const Progress& progress, std::string_view subject) {
    const auto done = static_cast<double>(progress.done);
    const auto total = static_cast<double>(progress.total);
    ImGui::AlignTextToFramePadding();
    if (total > 0) {
        const Rect bar = Rect::at(
            {ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y + ImGui::GetFrameHeight() / 2 - px(3)},
            {px(240), px(6)});
        fill(*ImGui::GetWindowDrawList(), bar, color::kControlHover, px(3));
        fill(*ImGui::GetWindowDrawList(),
             Rect::at(bar.min, {bar.width() * static_cast<float>(std::min(1.0, done / total)), bar.height()}),
             color::kAccent, px(3));
        ImGui::Dummy({bar.width(), 0});
        ImGui::SameLine();
    }
    text(std::string(progress.verb()).append(subject.empty() ? "" : " ").append(subject));
    ImGui::SameLine();
    text(total > 0  ? formatBytes(done) + " of " + formatBytes(total)
         : done > 0 ? formatBytes(done)
                    : "…",
         color::kMuted);
}

bool beginDialog(const char* id, float width) {
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(width, ImGui::GetMainViewport()->Size.x * 0.9F), 0});
    return ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
}

void heading(std::string_view title) {
    ImGui::Spacing();
    text(title, color::kText, Face::Bold);
    const ImVec2 end = ImGui::GetItemRectMax();
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    const float middle = std::floor(end.y - textHeight() / 2);
    if (end.x + px(10) < right)
        fill(*ImGui::GetWindowDrawList(), {{end.x + px(10), middle}, {right, middle + 1}}, color::kBorder);
}

void controlLabel(std::string_view label) {
    ImGui::AlignTextToFramePadding();
    text(label, color::kMuted);
    ImGui::SameLine();
}

void swatch(ImU32 color) {
    const float side = px(10);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    fill(*ImGui::GetWindowDrawList(),
         Rect::at({corner.x, corner.y + std::floor((textHeight() - side) / 2)}, {side, side}), color, px(2));
    ImGui::Dummy({side, textHeight()});
    ImGui::SameLine(0, px(6));
}

void sameLineIfFits(float width) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

void placeholder(std::string_view message) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    ImGui::Dummy({0, std::clamp(room.y / 2 - textHeight(), 0.0F, px(90))});
    if (textWidth(message) <= room.x) textCentered(message, color::kMuted);
    else paragraph(message, color::kMuted);
}

}  // namespace zs::ui
