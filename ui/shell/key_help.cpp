#include <utility>

#include "ui/shell/actions.h"
#include "ui/shell/dialogs.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/pointer_help.h"

namespace zs::ui {

void drawKeyHelp(Workspace& workspace) {
    if (std::exchange(workspace.wantsKeyHelp, false)) ImGui::OpenPopup("keys");
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    const ImVec2 screen = ImGui::GetMainViewport()->Size;
    ImGui::SetNextWindowSizeConstraints({std::min(px(820), screen.x * 0.95F), 0},
                                        {std::min(px(820), screen.x * 0.95F), screen.y * 0.95F});
    if (!ImGui::BeginPopup("keys")) return;
    if (ImGui::BeginTable("keys", 2, ImGuiTableFlags_SizingStretchSame)) {
        ImGui::TableNextColumn();
        heading(tr("Getting around"));
        drawPointerHelp();
        heading(tr("Keys"));
        helpLine(tr("Page Up, Down"), tr("Scroll up and down"));
        for (const Action& action : actions()) {
            if (action.title == "Back") ImGui::TableNextColumn();
            if (action.shortcut != Shortcut() && action.title != "Command palette")
                helpLine(action.shortcut.text(), tr(action.title));
        }
        ImGui::EndTable();
    }
    if (keyPressed(Key::Escape)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace zs::ui
