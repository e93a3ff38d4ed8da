#include <fmt/core.h>

#include "core/base/units.h"
#include "ui/input.h"
#include "ui/shell/bars.h"
#include "ui/shell/dialogs.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

/// Figures that change many times a second keep their room, so that their neighbours hold still.
void steadyFigure(const std::string& value, std::string_view widest) {
    ImGui::SameLine(0, px(14));
    const float right = ImGui::GetCursorPosX() + textWidth(widest);
    text(value, color::kMuted);
    ImGui::SameLine(0, 0);
    ImGui::Dummy({std::max(0.0F, right - ImGui::GetCursorPosX()), 0});
}

void drawBacklog(const live::WatchedCapture::State& state) {
    constexpr Nanos kNoticeable = 250'000'000;
    if (state.behind >= kNoticeable) text(tr("{} behind", formatDuration(state.behind)), color::kWarning);
    else if (state.awaited > 0) text(tr("Names and files to fetch: {}", formatCount(state.awaited)), color::kMuted);
    else text(tr("No backlog"), color::kFaint);
}

}  // namespace

void drawCaptureBar(Workspace& workspace, Rect& rest) {
    using Phase = LiveLink::Phase;
    if (!workspace.capture) return;
    LiveLink& capture = *workspace.capture;
    const Phase phase = capture.state().phase;
    const bool isOver = phase == Phase::Ended;
    beginOfferBar("capture bar", rest);
    if (!isOver) {
        const char* label = capture.isFollowing() ? tr("Following") : tr("Follow");
        if (button(capture.isFollowing() ? icon::kPause : icon::kRun, label, tr("Keep the newest data in view (Space)"),
                   capture.isFollowing() ? Look::Normal : Look::On))
            workspace.toggleFollowing();
        ImGui::SameLine(buttonWidth(icon::kPause, tr("Following")) + px(6));
        ImGui::BeginDisabled(phase == Phase::Stopping);
        if (button(icon::kStop, tr("Stop"), tr("End the capture, and keep what has come"))) capture.control().stop();
        ImGui::EndDisabled();
        ImGui::SameLine(0, px(6));
    }
    if (button(icon::kSave, tr("Save trace"), withKeyNames("Ctrl+S"),
               isOver && capture.isUnsaved() ? Look::On : Look::Normal))
        askToSave(workspace);
    ImGui::SameLine(0, px(6));
    if (button(icon::kTrash, capture.isUnsaved() ? tr("Discard") : tr("Close")))
        workspace.nextAction = &Workspace::close;
    drawFlightRecorder(workspace);
    drawParameters(workspace);
    drawRuns(workspace);
    ImGui::SameLine(0, px(12));
    text(icon::kRecord, isOver ? color::kFaint : phase == Phase::Stopping ? color::kWarning : color::kError);
    ImGui::SameLine(0, px(4));
    text(capture.state().program, color::kText, Face::Bold);
    ImGui::SameLine();
    text(capture.address().text(), color::kMuted);
    if (!isOver) steadyFigure(formatBytes(capture.state().bytesPerSecond) + "/s", "888.8 MB/s");
    steadyFigure(tr.counted(workspace.session->trace->zoneCount, "zone"), tr.counted(888'888'888, "zone"));
    steadyFigure(tr("{} in memory", formatBytes(workspace.memoryInUse)), tr("{} in memory", "888.8 MB"));
    ImGui::SameLine(0, px(14));
    if (phase == Phase::Stopping) text(tr("Fetching the last names…"), color::kWarning);
    else if (isOver)
        text(capture.isUnsaved() ? tr("Ended, and not saved") : tr("Saved"),
             capture.isUnsaved() ? color::kWarning : color::kGood);
    else drawBacklog(capture.state());
    if (workspace.reconnecting) {
        ImGui::SameLine(0, px(14));
        text(tr("Waiting for the next run…"), color::kAccent);
    }
    ImGui::EndChild();
}

void drawDiscardQuestion(Workspace& workspace) {
    if (workspace.awaitsDiscard && openDialog() != "discard") ImGui::OpenPopup("discard");
    if (!beginDialog("discard", px(440))) return;
    text(tr("Discard this capture?"), color::kText, Face::Bold);
    if (workspace.session)
        paragraph(tr("It has {} from {}, and has not been saved whole.",
                     tr.counted(workspace.session->trace->zoneCount, "zone"), workspace.session->title),
                  color::kMuted);
    ImGui::Spacing();
    const bool discards = button(icon::kTrash, tr("Discard it"));
    ImGui::SameLine(ImGui::GetContentRegionMax().x - buttonWidth("", tr("Save…")) - buttonWidth("", tr("Cancel")) -
                    ImGui::GetStyle().ItemSpacing.x);
    const bool saves = button("", tr("Save…"), {}, Look::On);
    ImGui::SameLine();
    if (button("", tr("Cancel")) || keyPressed(Key::Escape) || discards || saves || !workspace.capture) {
        const std::function<void(Workspace&)> action = std::exchange(workspace.awaitsDiscard, nullptr);
        if (saves) workspace.nextAction = askToSave;
        if (discards) {
            workspace.nextAction = [action](Workspace& own) {
                own.discard();
                action(own);
            };
        }
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

}  // namespace zs::ui
