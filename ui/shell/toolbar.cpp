#include "ui/shell/actions.h"
#include "ui/shell/bars.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

constexpr std::array kMenuTitles{translatable("File"), translatable("View"), translatable("Go"),
                                 translatable("Analyse"), translatable("Help")};

void drawMenuItems(Workspace& workspace, Menu menu) {
    int id = 0;
    for (const Action& action : actions()) {
        if (action.menu != menu || !action.isOffered(workspace)) continue;
        if (action.panel != nullptr) {
            const float left = ImGui::GetCursorPosX();
            text(action.panel->icon, workspace.panels.shows(action.panel->key) ? color::kAccent : color::kMuted);
            ImGui::SameLine(left + px(24));
        }
        if (link(id++, tr(action.title), action.shortcut.text())) workspace.nextAction = action.run;
    }
}

void drawMenus(Workspace& workspace) {
    const bool isAnyOpen =
        std::ranges::any_of(kMenuTitles, [](const char* title) { return ImGui::IsPopupOpen(title); });
    for (std::size_t index = 0; index < kMenuTitles.size(); ++index) {
        const char* const title = kMenuTitles[index];
        const bool isOpen = ImGui::IsPopupOpen(title);
        const bool pressed = button("", tr(title), {}, isOpen ? Look::On : Look::Flat);
        if (pressed || (isAnyOpen && !isOpen && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup)))
            ImGui::OpenPopup(title);
        ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + px(3)});
        if (beginMenu(title, px(static_cast<Menu>(index) == Menu::Analyse ? 240 : 330))) {
            drawMenuItems(workspace, static_cast<Menu>(index));
            ImGui::EndPopup();
        }
        ImGui::SameLine(0, 0);
    }
}

/// A small window, with the dock's side filled in while it is open.
void drawDockSwitch(Panels& panels, Dock dock, std::string_view help) {
    ImGui::SameLine(0, 0);
    if (button("    ", "", help, Look::Flat)) panels.toggleDock(dock);
    const ImVec2 middle = Rect{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}.center();
    Rect box = Rect::at({std::round(middle.x) - px(8), std::round(middle.y) - px(6)}, {px(16), px(12)});
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRect(box.min, box.max, color::kText, px(2), 0, px(1));
    Rect part = dock == Dock::Side ? box.cutRight(px(6)) : box.cutBottom(px(5));
    if (panels.dock(dock).panel.empty()) part = dock == Dock::Side ? part.cutLeft(px(1)) : part.cutTop(px(1));
    fill(draw, part, color::kText, px(1));
}

}  // namespace

void drawToolbar(Workspace& workspace, Rect& rest) {
    Context context = workspace.context();
    beginBar("toolbar", rest.cutTop(px(30)), color::kBar);
    drawMenus(workspace);
    ImGui::Dummy({});
    divider();
    if (button(icon::kBack, "", withKeyNames(tr("Back (Alt+Left)")), Look::Flat)) context.session.retrace(false);
    ImGui::SameLine(0, 0);
    if (button(icon::kForward, "", withKeyNames(tr("Forward (Alt+Right)")), Look::Flat)) context.session.retrace(true);
    ImGui::SameLine(0, 0);
    if (button(icon::kFit, "", tr("Fit the whole trace (Home)"), Look::Flat)) context.session.camera.fit();
    ImGui::SameLine();
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - buttonWidth(icon::kPalette, "") -
                        2 * buttonWidth("    ", "");
    workspace.view->search.draw(context);
    ImGui::SetCursorPosX(right);
    if (button(icon::kPalette, "", withKeyNames(tr("All commands (Ctrl+P)")), Look::Flat))
        workspace.wantsPalette = true;
    drawDockSwitch(workspace.panels, Dock::Drawer,
                   withKeyNames(tr("Statistics, flame graph, messages and SQL (Ctrl+J)")));
    drawDockSwitch(workspace.panels, Dock::Side, withKeyNames(tr("The side panel (Ctrl+B)")));
    ImGui::EndChild();
    fill(*ImGui::GetWindowDrawList(), rest.cutTop(1), color::kBorder);
}

}  // namespace zs::ui
