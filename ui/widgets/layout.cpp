#include "ui/widgets/layout.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/base/units.h"

namespace zs::ui {

namespace {

std::optional<float> spareHeight;

}  // namespace

void noteSpareHeight(float spare) { spareHeight = std::min(spare, spareHeight.value_or(spare)); }

float takeSpareHeight() { return std::exchange(spareHeight, std::nullopt).value_or(0); }

Rect beginFloating(const char* id, std::array<float, 4>& box, ImVec2 firstSize) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float scale = currentScale();
    if (box[2] <= 0)
        box = {std::round((screen.x / scale - firstSize.x) / 2), std::round((screen.y / scale - firstSize.y) / 2),
               firstSize.x, firstSize.y};
    const ImVec2 size{std::min(px(std::max(box[2], 300.0F)), screen.x),
                      std::min(px(std::max(box[3], 140.0F)), screen.y)};
    const bool isDragged = ImGui::IsMouseDown(ImGuiMouseButton_Left) || ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    const ImGuiCond when = isDragged ? ImGuiCond_Appearing : ImGuiCond_Always;
    ImGui::SetNextWindowPos({std::round(std::clamp(box[0] * scale, 0.0F, screen.x - size.x)),
                             std::round(std::clamp(box[1] * scale, 0.0F, screen.y - size.y))},
                            when);
    ImGui::SetNextWindowSize(size, when);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleColor(ImGuiCol_Border, color::kFaint);
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoCollapse);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    Rect rect = Rect::at(ImGui::GetWindowPos(), ImGui::GetWindowSize());
    if (isDragged) box = {rect.min.x / scale, rect.min.y / scale, rect.width() / scale, rect.height() / scale};
    rect.cutBottom(px(8));  // for the corner that resizes it
    return rect;
}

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
    text(std::string(tr(progress.verb())).append(subject.empty() ? "" : " ").append(subject));
    ImGui::SameLine();
    text(total > 0  ? tr("{} of {}", formatBytes(done), formatBytes(total))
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

void sameLineIfFits(float width, float gap) {
    ImGui::SameLine(0, gap);
    if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

void placeholder(std::string_view message) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float above = std::clamp(room.y / 2 - textHeight(), 0.0F, px(90));
    ImGui::Dummy({0, above});
    noteSpareHeight(above);
    if (textWidth(message) <= room.x) textCentered(message, color::kMuted);
    else paragraph(message, color::kMuted);
}

}  // namespace zs::ui
