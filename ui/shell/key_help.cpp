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
    ImGui::SetCursorPosX(left + px(130));
    text(meaning);
}

}  // namespace

void drawPointerHelp() {
    helpLine("Wheel, W, S", "Zoom at the pointer");
    helpLine("Drag, A, D", "Pan");
    helpLine("Shift+wheel", "Scroll up and down");
    helpLine("Double-click", "Zoom to a zone");
    helpLine("Shift+drag", "Measure a range");
    helpLine("Home", "Fit the whole trace");
}

void drawKeyHelp(bool open) {
    if (open) ImGui::OpenPopup("keys");
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({px(500), 0});
    if (!ImGui::BeginPopup("keys")) return;
    heading("Getting around");
    drawPointerHelp();
    heading("Keys");
    for (const Action& action : actions()) {
        if (action.key != Key::Home) helpLine(action.shortcut(), action.title);
    }
    if (keyPressed(Key::Escape)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace zs::ui
