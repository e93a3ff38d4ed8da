#include "ui/widgets/drag.h"

#include <algorithm>

#include "ui/widgets/probe.h"
#include "ui/widgets/theme.h"

namespace zs::ui {

void interactiveArea(const char* id, const Rect& rect) {
    ImGui::SetCursorScreenPos(rect.min);
    ImGui::InvisibleButton(
        id, {std::max(rect.width(), 1.0F), std::max(rect.height(), 1.0F)},
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    Probe::recordLastItem(id);
}

void scrollbar(const char* id, const Rect& rect, double& offset, double visible, double total) {
    const double most = std::max(0.0, total - visible);
    offset = std::clamp(offset, 0.0, most);
    if (most == 0) return;
    const float length = std::max(px(28), rect.height() * static_cast<float>(visible / total));
    const float travel = std::max(1.0F, rect.height() - length);
    const auto thumbTop = [&] { return rect.min.y + travel * static_cast<float>(offset / most); };

    interactiveArea(id, rect);
    const float mouse = ImGui::GetIO().MousePos.y;
    float& grip = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(id));
    const bool onThumb = mouse >= thumbTop() && mouse <= thumbTop() + length;
    if (ImGui::IsItemActivated()) grip = onThumb ? mouse - thumbTop() : length / 2;
    if (ImGui::IsItemActive()) offset = most * std::clamp((mouse - grip - rect.min.y) / travel, 0.0F, 1.0F);
    fill(*ImGui::GetWindowDrawList(),
         {{rect.min.x + px(2), thumbTop() + px(2)}, {rect.max.x - px(2), thumbTop() + length - px(2)}},
         ImGui::IsItemHovered() || ImGui::IsItemActive() ? color::kFaint : color::kControlHover, px(4));
}

std::optional<ImVec2> splitter(const char* id, const Rect& rect) {
    interactiveArea(id, rect);
    const bool upright = rect.height() > rect.width();
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (lit) ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    const float thickness = lit ? px(2) : 1;
    fill(*ImGui::GetWindowDrawList(),
         Rect::at(rect.min, upright ? ImVec2(thickness, rect.height()) : ImVec2(rect.width(), thickness)),
         lit ? color::kAccent : color::kBorder);
    return ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)
               ? std::optional(ImGui::GetIO().MousePos)
               : std::nullopt;
}

}  // namespace zs::ui
