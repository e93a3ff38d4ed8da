#include "ui/shell/start_screen.h"

#include <array>

#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

/// A few nested zones.
void drawLogo() {
    struct Bar {
        float left;
        float right;
        float row;
        ImU32 tint;
    };
    const std::array<Bar, 6> bars{{{0, 96, 0, color::kAccent},
                                   {0, 54, 1, rgb(0x4FB38A)},
                                   {57, 90, 1, rgb(0xA883E0)},
                                   {6, 26, 2, rgb(0xE0836B)},
                                   {29, 50, 2, color::kHighlight},
                                   {62, 76, 2, rgb(0x4FB3C4)}}};
    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    const float left = cursor.x + (ImGui::GetContentRegionAvail().x - px(96)) / 2;
    for (const Bar& bar : bars) {
        const float top = cursor.y + px(17) * bar.row;
        fill(*ImGui::GetWindowDrawList(), {{left + px(bar.left), top}, {left + px(bar.right), top + px(14)}}, bar.tint,
             px(3));
    }
    ImGui::Dummy({0, px(66)});
}

void drawRecentFiles(Workspace& workspace) {
    if (workspace.settings.recentFiles.empty()) return;
    ImGui::Dummy({0, px(16)});
    heading("Recent");
    int id = 0;
    for (const std::filesystem::path file : workspace.settings.recentFiles) {
        if (link(id++, file.filename().string(), file.parent_path().string())) workspace.open(file);
    }
}

}  // namespace

void drawStartScreen(Workspace& workspace) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float width = std::min(px(560), room.x);
    const float height =
        px(260) + ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(workspace.settings.recentFiles.size());
    const float top = std::max(px(8), (room.y - height) * 0.4F);
    ImGui::SetCursorPos({(room.x - width) / 2, top});
    beginRegion("start", {width, room.y - top}, true, true);
    drawLogo();
    textCentered("Zonescope", color::kText, Face::Title);
    ImGui::Dummy({0, px(6)});
    const Workspace::Load* load = workspace.loading();
    textCentered(load != nullptr ? "Opening " + load->title + "…" : "See where the time went.",
                 load != nullptr ? color::kAccent : color::kMuted);
    if (load != nullptr) return ImGui::EndChild();
    ImGui::Dummy({0, px(12)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(18), px(8)});
    ImGui::SetCursorPosX((width - buttonWidth(icon::kOpen, "Open a trace…")) / 2);
    if (button(icon::kOpen, "Open a trace…", "Ctrl+O", Look::On)) workspace.wantsFileBrowser = true;
    ImGui::PopStyleVar();
    textCentered("or drop a file on this window", color::kFaint);
    drawRecentFiles(workspace);
    ImGui::EndChild();
}

}  // namespace zs::ui
