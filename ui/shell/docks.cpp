#include "ui/shell/docks.h"

#include "ui/panels/panels.h"
#include "ui/shell/tabs.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/probe.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

/// With its tabs. Returns the height that would show all of it.
float drawPanel(Context& context, const PanelKind& kind, Rect rect) {
    const float top = rect.min.y;
    ImGui::PushID(raw(context.panels.dockOf(kind.key)));
    drawTabs(context, kind, rect.cutTop(px(27)));
    ImGui::PopID();

    ImGui::SetCursorScreenPos(rect.min);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(8)});
    beginRegion(std::string(kind.key).c_str(), rect.size(), Region::Page);
    Probe::record(kind.key, rect);
    takeSpareHeight();
    if (context.trace.hasTimes() || kind.traits.withoutTimes.empty()) context.panels.get(kind.key).draw(context);
    else
        paragraph(tr("{}: {}. Statistics, the flame graph and the call tree have its figures.",
                     tr(kind.traits.withoutTimes), tr(kOnlyTotals)),
                  color::kMuted);
    const float bottom =
        rect.min.y + ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y + px(8) - takeSpareHeight();
    ImGui::EndChild();
    ImGui::PopStyleVar();
    return std::ceil(bottom - top);
}

void drawFloating(Context& context, const PanelKind& kind) {
    std::array<float, 4>& box = context.settings.placements[std::string(kind.key)].box;
    const ImVec2 size = kind.dock == Dock::Drawer ? ImVec2(760, 340) : ImVec2(400, 560);
    const Rect rect = beginFloating(std::string(kind.key).c_str(), box, size);
    drawPanel(context, kind, rect);
    ImGui::End();
}

}  // namespace

void Docks::draw(Context& context, Rect& rest) {
    for (const Dock dock : {Dock::Side, Dock::Left, Dock::Drawer}) drawDock(context, dock, rest);
    for (const PanelKind& kind : panelKinds()) {
        if (context.panels.dockOf(kind.key) == Dock::Floating && context.panels.shows(kind.key))
            drawFloating(context, kind);
    }
}

void Docks::drawDock(Context& context, Dock dock, Rect& rest) {
    DockSettings& settings = context.panels.dock(dock);
    const PanelKind* kind = findPanelKind(settings.panel);
    if (kind != nullptr && context.panels.dockOf(kind->key) != dock) kind = nullptr;
    const bool isDrawer = dock == Dock::Drawer;
    if (isDrawer && std::exchange(inDrawer_, kind) != kind) drawerContent_ = 0;
    if (kind == nullptr) return;

    if (isDrawer && !hasTimeline(context.trace)) {
        const Rect all = rest.cutBottom(rest.height());
        fill(*ImGui::GetWindowDrawList(), all, color::kPanel);
        drawPanel(context, *kind, all);
        return;
    }
    const bool sharesWidth = dock == Dock::Side && !context.settings.left.panel.empty();
    const float most = isDrawer ? rest.height() * 0.75F
                                : rest.width() * (sharesWidth               ? 0.38F
                                                  : rest.width() < px(1000) ? 0.45F
                                                                            : 0.75F);
    // With no zones to draw, the timeline needs little room.
    const float wanted = !isDrawer                   ? px(300)
                         : !context.trace.hasTimes() ? rest.height() * 0.6F
                                                     : px(std::max(kind->traits.leastHeight, 90.0F));
    const float least = std::min(wanted, most);
    const float chosen = settings.size * currentScale();
    const float size = std::round(std::clamp(isDrawer ? std::min(chosen, drawerContent_) : chosen, least, most));
    Rect rect = isDrawer ? rest.cutBottom(size) : dock == Dock::Side ? rest.cutRight(size) : rest.cutLeft(size);
    fill(*ImGui::GetWindowDrawList(), rect, color::kPanel);

    const Rect handle = isDrawer ? rect.cutTop(px(4)) : dock == Dock::Side ? rect.cutLeft(px(4)) : rect.cutRight(px(4));
    constexpr std::array kHandles{"side splitter", "drawer splitter", "left splitter"};
    if (const auto mouse = splitter(kHandles.at(raw(dock)), handle)) {
        const float dragged = isDrawer             ? rect.max.y - mouse->y
                              : dock == Dock::Side ? rect.max.x - mouse->x
                                                   : mouse->x - rect.min.x;
        settings.size = std::clamp(dragged, least, most) / currentScale();
        if (isDrawer) drawerContent_ = most;
    }
    const float content = drawPanel(context, *kind, rect) + px(4);
    if (isDrawer) drawerContent_ = std::max(drawerContent_, content);
}

}  // namespace zs::ui
