#include "ui/shell/tabs.h"

#include "ui/panels/panels.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

void drawMoveMenu(Panels& panels, const PanelKind& kind) {
    constexpr std::array kMoves{std::pair(Dock::Left, translatable("Move to the left")),
                                std::pair(Dock::Side, translatable("Move to the right")),
                                std::pair(Dock::Drawer, translatable("Move to the bottom")),
                                std::pair(Dock::Floating, translatable("Float"))};
    if (!beginMenu("move", px(190))) return;
    text(tr(kind.title), color::kMuted);
    for (const auto& [dock, label] : kMoves) {
        if (dock != panels.dockOf(kind.key) && link(raw(dock), tr(label))) panels.move(kind.key, dock);
    }
    ImGui::Separator();
    if (link(-1, tr("Reset the layout"))) panels.resetLayout();
    ImGui::EndPopup();
}

void drawTab(Panels& panels, const PanelKind& kind, const Rect& tab, bool hasTitle) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const std::string_view label = hasTitle ? tr(kind.title) : kind.icon;
    // With no item over it, a floating panel's title drags its window.
    const bool floats = panels.dockOf(kind.key) == Dock::Floating;
    if (!floats) interactiveArea((std::string(kind.title) + " tab").c_str(), tab);
    const bool hovered = !floats && ImGui::IsItemHovered();
    if (hovered && ImGui::IsItemActivated()) panels.open(kind.key);
    if (hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) ImGui::OpenPopup("move");
    if (!hasTitle) hint(tr(kind.title));
    const bool shown = panels.shows(kind.key);
    drawText(draw, {std::round(tab.center().x - textWidth(label) / 2), std::round(tab.center().y - textHeight() / 2)},
             label, shown || hovered ? color::kText : color::kMuted, floats ? Face::Bold : Face::Regular);
    if (shown && !floats)
        fill(draw, {{tab.min.x + px(4), tab.max.y - px(2)}, {tab.max.x - px(4), tab.max.y}}, color::kAccent);
}

}  // namespace

void drawTabs(Context& context, const PanelKind& shown, Rect rect) {
    Panels& panels = context.panels;
    const Dock dock = panels.dockOf(shown.key);
    fill(*ImGui::GetWindowDrawList(), Rect(rect).cutBottom(1), color::kBorder);
    const Rect tools = rect.cutRight(px(48));
    rect.cutLeft(px(4));
    std::vector<const PanelKind*> kinds;
    for (const PanelKind& kind : panelKinds()) {
        if (&kind == &shown ||
            (dock != Dock::Floating && panels.dockOf(kind.key) == dock && kind.offeredFor(context.trace)))
            kinds.push_back(&kind);
    }
    // Where the titles do not all fit, the last tabs are only icons, or only in the menu.
    const float narrow = px(24);
    const auto wide = [](const PanelKind& kind) { return textWidth(tr(kind.title)) + px(14); };
    while (kinds.size() > 1 && narrow * static_cast<float>(kinds.size() - 1) + wide(shown) > rect.width())
        kinds.erase(kinds.end() - (kinds.back() == &shown ? 2 : 1));
    float spare = rect.width() - narrow * static_cast<float>(kinds.size() - 1) - wide(shown);
    for (const PanelKind* kind : kinds) {
        if (kind != &shown) spare -= wide(*kind) - narrow;
        const bool hasTitle = kind == &shown || spare >= 0;
        drawTab(panels, *kind, rect.cutLeft(hasTitle ? wide(*kind) : narrow), hasTitle);
    }

    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(4), px(2)});
    ImGui::PushStyleColor(ImGuiCol_Text, color::kMuted);
    ImGui::SetCursorScreenPos({tools.min.x, std::round(tools.center().y - ImGui::GetFrameHeight() / 2 - 1)});
    if (button(icon::kMore, "", tr("Move this panel"), Look::Flat)) ImGui::OpenPopup("move");
    ImGui::SameLine(0, 0);
    if (button(icon::kClose, "",
               dock == Dock::Drawer ? tr("Close the drawer")
               : dock == Dock::Side ? tr("Close the side panel")
                                    : tr("Close this panel"),
               Look::Flat))
        panels.close(shown.key);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    drawMoveMenu(panels, shown);
}

}  // namespace zs::ui
