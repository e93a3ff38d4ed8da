#include "ui/input.h"
#include "ui/shell/bars.h"
#include "ui/shell/dialogs.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"

namespace zs::ui {

void drawToolbar(Workspace& workspace, Rect& rest) {
    Context context = workspace.context();
    const Rect rect = rest.cutTop(px(36));
    beginBar("toolbar", rect, color::kBar);
    if (button(icon::kOpen, "Open", withKeyNames("Open a trace (Ctrl+O)"), Look::Flat))
        workspace.wantsFileBrowser = true;
    ImGui::SameLine(0, px(4));
    if (button(icon::kSave, "", withKeyNames("Save (Ctrl+S)"), Look::Flat)) askToSave(workspace);
    divider();
    // In a narrow window the last buttons keep only their icons.
    const auto isOffered = [&](const PanelKind& kind) {
        return kind.traits.inToolbar && kind.offeredFor(context.trace);
    };
    float spare = ImGui::GetContentRegionAvail().x - SearchBox::width() - px(110);
    for (const PanelKind& kind : panelKinds()) spare -= isOffered(kind) ? buttonWidth(kind.icon, "") + px(4) : 0;
    for (const PanelKind& kind : panelKinds()) {
        if (!isOffered(kind)) continue;
        spare -= buttonWidth(kind.icon, kind.title) - buttonWidth(kind.icon, "");
        const Look look = workspace.panels.shows(kind.key) ? Look::On : Look::Flat;
        if (button(kind.icon, spare >= 0 ? kind.title : "", spare >= 0 ? "" : kind.title, look))
            workspace.panels.toggle(kind.key);
        ImGui::SameLine(0, px(4));
    }
    const float right = ImGui::GetContentRegionMax().x - SearchBox::width() - 3 * buttonWidth(icon::kKeys, "") - px(10);
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), right));
    workspace.view->search.draw(context);
    if (button(icon::kFit, "", "Fit the whole trace (Home)", Look::Flat)) context.session.camera.fit();
    ImGui::SameLine(0, px(4));
    if (button(icon::kPalette, "", withKeyNames("All commands (Ctrl+P)"), Look::Flat)) workspace.wantsPalette = true;
    ImGui::SameLine(0, px(4));
    if (button(icon::kKeys, "", "Keys and mouse (F1)", Look::Flat)) workspace.wantsKeyHelp = true;
    ImGui::EndChild();
    fill(*ImGui::GetWindowDrawList(), rest.cutTop(1), color::kBorder);
}

}  // namespace zs::ui
