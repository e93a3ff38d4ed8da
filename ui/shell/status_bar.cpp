#include <fmt/core.h>

#include "core/base/units.h"
#include "ui/panels/filter_controls.h"
#include "ui/shell/bars.h"
#include "ui/shell/docks.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/exports.h"
#include "ui/widgets/icons.h"

namespace zs::ui {
namespace {

std::uint64_t stacksShownFirst(const Trace& trace) {
    const SampleSetId set = trace.mainSamples().value_or(SampleSetId());
    std::uint64_t count = 0;
    for (const Track& track : trace.tracks) {
        if (const SampleList* const list = track.samplesIn(set)) count += list->samples.size();
    }
    return count;
}

void drawHighlightChip(Session& session, float room) {
    Highlight& highlight = session.highlight;
    if (highlight.reason.empty() || highlight.reason == kSearchReason || room < px(120)) return;
    const std::string label = fmt::format("{}: {}", highlight.argument ? highlight.reason : tr(highlight.reason),
                                          highlight.zones ? tr.counted(highlight.zones->size(), "zone") : "…");
    divider();
    text(icon::kHighlight, color::kHighlight);
    ImGui::SameLine(0, px(4));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = drawText(*ImGui::GetWindowDrawList(), {corner.x, corner.y + ImGui::GetStyle().FramePadding.y},
                                 label, color::kHighlight, Face::Regular, room - px(80));
    ImGui::Dummy({width, 0});
    ImGui::SameLine(0, px(2));
    if (button(icon::kClose, "", tr("Clear the highlight (Esc)"), Look::Flat)) highlight = {};
}

void drawLoad(Workspace& workspace, const Workspace::Load& load) {
    if (button(icon::kClose, tr("Cancel"), tr("Stop loading (Esc)"))) return workspace.cancelLoad();
    ImGui::SameLine();
    drawProgress(*load.progress, load.title);
}

/// Says that tracks are missing, and brings them back.
void drawTrackChip(Outline& outline) {
    const bool hides = std::ranges::any_of(outline.nodes(), &OutlineNode::hidden);
    if (!hides && !outline.isFiltered()) return;
    divider();
    if (!textLink(0, hides ? tr("Some tracks are hidden; show all") : tr("The tracks are filtered; show all"))) return;
    outline.clearFilter();
    outline.setAllHidden(false);
}

void drawFilterChip(Session& session, Rect& bar) {
    if (!session.filter().isOn()) return;
    const std::string label = tr("Filter: {}", filterText(session));
    beginBar("filter", bar.cutRight(buttonWidth(icon::kClose, label) + px(16)), color::kBar);
    if (button(icon::kClose, label, tr("The panels count only this part. Click to count the whole trace"), Look::On))
        session.selection.clearFilter();
    ImGui::EndChild();
}

void drawSummary(Workspace& workspace, Session& session) {
    const Trace& trace = *session.trace;
    text(session.title);
    ImGui::SameLine(0, px(14));
    text(tr("{} · {} · {} · {} in memory",
            trace.callTotals()  ? tr.counted(trace.callChainCount(), "call chain")
            : !trace.hasTimes() ? tr.counted(stacksShownFirst(trace), "stack")
            : trace.isProfile() ? tr.counted(trace.sampleCount(), "sample")
                                : tr.counted(trace.zoneCount, "zone"),
            tr.counted(trace.threadCount(), "thread"), tr.counted(trace.messages.size(), "message"),
            formatBytes(workspace.memoryInUse)),
         color::kMuted);
    const Nanos whole =
        (session.camera.window().span <= session.camera.home().span ? session.bulk.time : trace.bounds).length();
    if (hasTimeline(trace)) {
        divider();
        text(tr("View {} of {}", durationText(std::min(whole, static_cast<Nanos>(session.camera.window().span))),
                durationText(whole)),
             color::kMuted);
    }
    drawTrackChip(session.outline);
    drawHighlightChip(session, ImGui::GetWindowPos().x + ImGui::GetContentRegionMax().x - ImGui::GetItemRectMax().x);
}

// These take their room from the right of `bar` first, so that a long summary gives way to them.

void drawSaved(Rect& bar) {
    const std::string& name = Exports::get().save.justSaved();
    if (name.empty()) return;
    const std::string label = tr("Saved {}", name);
    beginBar("saved", bar.cutRight(std::min(textWidth(label) + px(20), bar.width() / 3)), color::kBar);
    text(label, color::kAccent);
    ImGui::EndChild();
}

void drawProblems(Workspace& workspace, const Trace& trace, Rect& bar) {
    if (trace.problems.empty()) return;
    const std::uint64_t notShown = trace.problems.count(problem::kUnsupported);
    const std::uint64_t faults = trace.problems.total() - notShown;
    const std::string label = (faults > 0 ? tr.counted(faults, "problem") : "") +
                              (faults > 0 && notShown > 0 ? " · " : "") +
                              (notShown > 0 ? tr("{} not shown", formatCount(notShown)) : "");
    beginBar("problem count", bar.cutRight(buttonWidth(icon::kWarning, label) + px(16)), color::kBar);
    ImGui::PushStyleColor(ImGuiCol_Text, faults > 0 ? color::kWarning : color::kMuted);
    if (button(icon::kWarning, label, tr("List what was repaired or ignored"), Look::Flat))
        workspace.panels.toggle("problems");
    ImGui::PopStyleColor();
    ImGui::EndChild();
}

}  // namespace

void drawStatusBar(Workspace& workspace, Rect& rest) {
    const Workspace::Load* load = workspace.loading();
    if (load == nullptr && !workspace.session) return;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(2)});
    Rect bar = rest.cutBottom(px(22));
    if (load == nullptr) drawProblems(workspace, *workspace.session->trace, bar);
    if (load == nullptr) drawFilterChip(*workspace.session, bar);
    drawSaved(bar);
    beginBar("status", bar, color::kBar);
    if (load != nullptr) drawLoad(workspace, *load);
    else drawSummary(workspace, *workspace.session);
    ImGui::EndChild();
    ImGui::PopStyleVar();
    fill(*ImGui::GetWindowDrawList(), rest.cutBottom(1), color::kBorder);
}

}  // namespace zs::ui
