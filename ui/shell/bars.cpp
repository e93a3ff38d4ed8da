#include "ui/shell/bars.h"

#include <fmt/core.h>

#include <cctype>
#include <cmath>

#include "core/base/units.h"
#include "ui/shell/saving.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

/// A line of controls, centred in `rect`. Pair it with ImGui::EndChild().
void beginBar(const char* id, const Rect& rect, ImU32 background) {
    fill(*ImGui::GetWindowDrawList(), rect, background);
    ImGui::SetCursorScreenPos({rect.min.x + px(8), rect.min.y + (rect.height() - ImGui::GetFrameHeight()) / 2});
    beginRegion(id, {rect.width() - px(16), ImGui::GetFrameHeight()}, false, false);
    ImGui::AlignTextToFramePadding();
}

void divider() {
    ImGui::SameLine();
    fill(*ImGui::GetWindowDrawList(), Rect::at(ImGui::GetCursorScreenPos(), {1, ImGui::GetFrameHeight()}),
         color::kBorder);
    ImGui::Dummy({1, 0});
    ImGui::SameLine();
}

void drawHighlightChip(Session& session, float room) {
    Highlight& highlight = session.highlight;
    if (highlight.reason.empty() || highlight.reason == kSearchReason || room < px(120)) return;
    const std::string label =
        fmt::format("{}: {}", highlight.reason, highlight.zones ? formatCount(highlight.zones->size(), "zone") : "…");
    divider();
    text(icon::kHighlight, color::kHighlight);
    ImGui::SameLine(0, px(4));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = drawText(*ImGui::GetWindowDrawList(), {corner.x, corner.y + ImGui::GetStyle().FramePadding.y},
                                 label, color::kHighlight, Face::Regular, room - px(80));
    ImGui::Dummy({width, 0});
    ImGui::SameLine(0, px(2));
    if (button(icon::kClose, "", "Clear the highlight (Esc)", Look::Flat)) highlight = {};
}

void drawLoad(Workspace& workspace, const Workspace::Load& load) {
    if (button(icon::kClose, "Cancel", "Stop loading (Esc)")) return workspace.cancelLoad();
    ImGui::SameLine();
    drawProgress(*load.progress, load.title);
}

/// Says that tracks are missing, and brings them back.
void drawTrackChip(Outline& outline) {
    const bool hides = std::ranges::any_of(outline.nodes(), &OutlineNode::hidden);
    if (!hides && outline.filter().empty()) return;
    divider();
    if (!textLink(0, hides ? "Some tracks are hidden; show all" : "The tracks are filtered; show all")) return;
    outline.setFilter({});
    outline.setAllHidden(false);
}

void drawSummary(Workspace& workspace, Session& session) {
    const Trace& trace = *session.trace;
    text(session.title);
    ImGui::SameLine(0, px(14));
    text(fmt::format("{} · {} · {} · {} in memory",
                     trace.hasOnlyTotals() ? formatCount(trace.callChains.chains.size(), "call chain")
                                           : formatCount(trace.zoneCount, "zone"),
                     formatCount(trace.threadCount(), "thread"), formatCount(trace.messages.size(), "message"),
                     formatBytes(static_cast<double>(workspace.memoryInUse))),
         color::kMuted);
    const Nanos whole = trace.bounds.length();
    divider();
    text(fmt::format("View {} of {}", formatDuration(std::min(whole, static_cast<Nanos>(session.camera.window().span))),
                     formatDuration(whole)),
         color::kMuted);
    drawTrackChip(session.outline);
    drawHighlightChip(session, ImGui::GetWindowPos().x + ImGui::GetContentRegionMax().x - ImGui::GetItemRectMax().x -
                                   px(trace.problems.empty() ? 0 : 200));
    if (trace.problems.empty()) return;
    const std::uint64_t notShown = trace.problems.count(problem::kUnsupported);
    const std::uint64_t faults = trace.problems.total() - notShown;
    const std::string label = (faults > 0 ? formatCount(faults, "problem") : "") +
                              (faults > 0 && notShown > 0 ? " · " : "") +
                              (notShown > 0 ? formatCount(notShown) + " not shown" : "");
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - buttonWidth(icon::kWarning, label));
    ImGui::PushStyleColor(ImGuiCol_Text, faults > 0 ? color::kWarning : color::kMuted);
    if (button(icon::kWarning, label, "List what was repaired or ignored", Look::Flat))
        workspace.togglePanel("problems");
    ImGui::PopStyleColor();
}

}  // namespace

void drawToolbar(Workspace& workspace, SearchBox& search, Rect& rest) {
    Session& session = *workspace.session;
    const Rect rect = rest.cutTop(px(36));
    beginBar("toolbar", rect, color::kBar);
    if (button(icon::kOpen, "Open", "Open a trace (Ctrl+O)", Look::Flat)) workspace.wantsFileBrowser = true;
    ImGui::SameLine(0, px(4));
    if (button(icon::kSave, "", "Save (Ctrl+S)", Look::Flat)) askToSave(workspace);
    divider();
    // In a narrow window the last buttons keep only their icons.
    const auto isOffered = [&](const PanelKind& kind) { return kind.inToolbar && kind.offeredFor(*session.trace); };
    float spare = ImGui::GetContentRegionAvail().x - SearchBox::width() - px(110);
    for (const PanelKind& kind : panelKinds()) spare -= isOffered(kind) ? buttonWidth(kind.icon, "") + px(4) : 0;
    for (const PanelKind& kind : panelKinds()) {
        if (!isOffered(kind)) continue;
        spare -= buttonWidth(kind.icon, kind.title) - buttonWidth(kind.icon, "");
        const bool shown = workspace.dock(kind.dock).panel == kind.key;
        if (button(kind.icon, spare >= 0 ? kind.title : "", spare >= 0 ? "" : kind.title,
                   shown ? Look::On : Look::Flat)) {
            workspace.togglePanel(kind.key);
            session.requests.focusSearch = !shown && kind.key == "find";
        }
        ImGui::SameLine(0, px(4));
    }
    const float right = ImGui::GetContentRegionMax().x - SearchBox::width() - 3 * buttonWidth(icon::kKeys, "") - px(10);
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), right));
    search.draw(session, workspace.workers);
    if (button(icon::kFit, "", "Fit the whole trace (Home)", Look::Flat)) session.camera.fit();
    ImGui::SameLine(0, px(4));
    if (button(icon::kPalette, "", "All commands (Ctrl+P)", Look::Flat)) workspace.wantsPalette = true;
    ImGui::SameLine(0, px(4));
    if (button(icon::kKeys, "", "Keys and mouse (F1)", Look::Flat)) workspace.wantsKeyHelp = true;
    ImGui::EndChild();
    fill(*ImGui::GetWindowDrawList(), rest.cutTop(1), color::kBorder);
}

void beginOfferBar(const char* id, Rect& rest) {
    beginBar(id, rest.cutTop(px(34)), mix(color::kPanel, color::kAccent, 46));
}

void drawReloadOffer(Workspace& workspace, Rect& rest) {
    if (!workspace.fileChanged()) return;
    beginOfferBar("reload offer", rest);
    text("The file has changed.");
    ImGui::SameLine();
    if (button(icon::kReload, "Reload", "Read it again, and keep the view (F5)", Look::On))
        workspace.session->requests.reload = workspace.session->files;
    ImGui::SameLine();
    if (button("", "Not now", {}, Look::Flat)) workspace.ignoreFileChange();
    ImGui::EndChild();
}

void drawNotice(Workspace& workspace, Rect& rest) {
    if (workspace.notice.empty()) return;
    std::string message = workspace.notice;
    message[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(message[0])));
    const float room = rest.width() - px(100);
    const float lines = std::min(4.0F, std::ceil(textWidth(message) * 1.05F / std::max(room, 1.0F)));
    const Rect rect = rest.cutTop(px(20) + textHeight() * lines);
    fill(*ImGui::GetWindowDrawList(), rect, mix(color::kPanel, color::kError, 46));
    drawText(*ImGui::GetWindowDrawList(), {rect.min.x + px(14), rect.min.y + px(10)}, icon::kWarning, color::kError);
    ImGui::SetCursorScreenPos({rect.min.x + px(40), rect.min.y + px(10)});
    beginRegion("notice", {room, rect.height() - px(10)}, false, false);
    paragraph(message);
    ImGui::EndChild();
    ImGui::SetCursorScreenPos({rect.max.x - px(40), rect.min.y + px(6)});
    if (button(icon::kClose, "", "Dismiss", Look::Flat)) workspace.notice.clear();
}

void drawStatusBar(Workspace& workspace, Rect& rest) {
    const Workspace::Load* load = workspace.loading();
    if (load == nullptr && !workspace.session) return;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(2)});
    beginBar("status", rest.cutBottom(px(26)), color::kBar);
    if (load != nullptr) drawLoad(workspace, *load);
    else drawSummary(workspace, *workspace.session);
    ImGui::EndChild();
    ImGui::PopStyleVar();
    fill(*ImGui::GetWindowDrawList(), rest.cutBottom(1), color::kBorder);
}

}  // namespace zs::ui
