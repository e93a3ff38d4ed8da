#include "ui/shell/key_help.h"

#include "ui/shell/actions.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

void helpLine(std::string_view keys, std::string_view meaning) {
    const float left = ImGui::GetCursorPosX();
    text(keys, color::kAccent);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + px(110));
    text(meaning);
}

}  // namespace

void drawPointerHelp() {
    helpLine("Wheel, W, S", "Zoom at the pointer");
    helpLine("Drag, A, D", "Pan");
    helpLine("Shift+wheel", "Scroll up and down");
    helpLine("Double-click", "Zoom to a zone");
    helpLine("Shift+drag", "Measure a range");
    helpLine("Ctrl+drag", "Select an area of some tracks");
    helpLine("Right-click", "Pin, move or hide a track; copy a value");
    helpLine("Ctrl+P", "Every command");
}

void drawKeyHelp(bool open) {
    if (open) ImGui::OpenPopup("keys");
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    const ImVec2 screen = ImGui::GetMainViewport()->Size;
    ImGui::SetNextWindowSizeConstraints({std::min(px(820), screen.x * 0.95F), 0},
                                        {std::min(px(820), screen.x * 0.95F), screen.y * 0.95F});
    if (!ImGui::BeginPopup("keys")) return;
    if (ImGui::BeginTable("keys", 2, ImGuiTableFlags_SizingStretchSame)) {
        ImGui::TableNextColumn();
        heading("Getting around");
        drawPointerHelp();
        heading("Keys");
        helpLine("Page Up, Down", "Scroll up and down");
        for (const Action& action : actions()) {
            if (action.key == Key::Home) ImGui::TableNextColumn();
            if (action.key != Key::None && action.title != "Command palette") helpLine(action.shortcut(), action.title);
        }
        ImGui::EndTable();
    }
    if (keyPressed(Key::Escape)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace zs::ui
