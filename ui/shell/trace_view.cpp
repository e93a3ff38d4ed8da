#include <algorithm>
#include <cmath>

#include "ui/shell/screens.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/probe.h"

namespace zs::ui {
namespace {

void drawTabs(const Trace& trace, Dock dock, DockSettings& settings, const Rect& rect) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    fill(draw, {{rect.min.x, rect.max.y - 1}, rect.max}, color::kBorder);
    float x = rect.min.x + px(4);
    // In a narrow dock the tabs close up, and then cut their titles.
    float titles = 0;
    float count = 0;
    for (const PanelKind& kind : panelKinds()) {
        titles += kind.dock == dock ? textWidth(kind.title) : 0;
        count += kind.dock == dock ? 1 : 0;
    }
    const float room = rect.width() - px(40);
    const float padding = std::floor(std::clamp((room - titles) / count / 2, px(4), px(9)));
    const float share = std::min(1.0F, (room - 2 * padding * count) / titles);
    for (const PanelKind& kind : panelKinds()) {
        if (kind.dock != dock || (!kind.offeredFor(trace) && settings.panel != kind.key)) continue;
        const Rect tab{{x, rect.min.y}, {x + std::floor(textWidth(kind.title) * share) + 2 * padding, rect.max.y}};
        interactiveArea((std::string(kind.title) + " tab").c_str(), tab);
        if (ImGui::IsItemClicked()) settings.panel = kind.key;
        const bool shown = settings.panel == kind.key;
        drawText(draw, {x + padding, std::round(tab.center().y - textHeight() / 2)}, kind.title,
                 shown || ImGui::IsItemHovered() ? color::kText : color::kMuted, Face::Regular, tab.width() - padding);
        if (shown) fill(draw, {{tab.min.x + px(6), tab.max.y - px(2)}, {tab.max.x - px(6), tab.max.y}}, color::kAccent);
        x = tab.max.x;
    }
    ImGui::SetCursorScreenPos({rect.max.x - buttonWidth(icon::kClose, "") - px(6),
                               std::round(rect.center().y - ImGui::GetFrameHeight() / 2 - 1)});
    if (button(icon::kClose, "", dock == Dock::Side ? "Close the side panel" : "Close the drawer", Look::Flat))
        settings.panel.clear();
}

void drawDock(Context& context, Dock dock, Rect& rest) {
    DockSettings& settings = context.panels.dock(dock);
    const PanelKind* kind = findPanelKind(settings.panel);
    if (kind == nullptr || kind->dock != dock) return;
    const bool isSide = dock == Dock::Side;
    const float scale = currentScale();
    const float most = isSide ? rest.width() * (rest.width() < px(1000) ? 0.45F : 0.75F) : rest.height() * 0.75F;
    // With no zones to draw, the timeline needs little room.
    const float wanted = px(isSide ? 300 : kind->traits.leastHeight);
    const float least =
        std::min(!isSide && !context.trace.hasTimes() ? std::max(wanted, rest.height() * 0.6F) : wanted, most);
    const float size = std::round(std::clamp(settings.size * scale, least, most));
    Rect rect = isSide ? rest.cutRight(size) : rest.cutBottom(size);
    fill(*ImGui::GetWindowDrawList(), rect, color::kPanel);

    ImGui::PushID(raw(dock));
    const Rect handle = isSide ? rect.cutLeft(px(4)) : rect.cutTop(px(4));
    if (const auto mouse = splitter(isSide ? "side splitter" : "drawer splitter", handle)) {
        settings.size = std::clamp(isSide ? rect.max.x - mouse->x : rect.max.y - mouse->y, least, most) / scale;
    }
    drawTabs(context.trace, dock, settings, rect.cutTop(px(isSide ? 32 : 28)));
    ImGui::PopID();

    ImGui::SetCursorScreenPos(rect.min);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(8)});
    beginRegion(std::string(kind->key).c_str(), rect.size(), Region::Page);
    Probe::record(kind->key, rect);
    if (context.trace.hasTimes() || kind->traits.withoutTimes.empty()) context.panels.get(kind->key).draw(context);
    else
        paragraph(std::string(kind->traits.withoutTimes).append(": ").append(kOnlyTotals) +
                      ". Statistics, the flame graph and the call tree have its figures.",
                  color::kMuted);
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

}  // namespace

void drawTraceView(Workspace& workspace, Rect rest) {
    Context context = workspace.context();
    const ImGuiIO& io = ImGui::GetIO();
    context.panels.update(ImGui::GetTime() - io.MouseClickedTime[0] < io.MouseDoubleClickTime || io.MouseDown[0]);
    drawDock(context, Dock::Side, rest);
    drawDock(context, Dock::Drawer, rest);
    ImGui::SetCursorScreenPos(rest.min);
    beginRegion("timeline region", rest.size());
    if (context.trace.empty()) {
        const std::vector<Problem> problems = context.trace.problems.list();
        placeholder(problems.empty() ? "This is a valid trace, but it has no events."
                                     : "Nothing in this trace can be shown.");
        for (const Problem& problem : problems) textCentered(problem.message, color::kWarning);
    } else {
        workspace.view->timeline.draw(context, rest);
    }
    ImGui::EndChild();
}

}  // namespace zs::ui
