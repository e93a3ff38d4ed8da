#include "ui/shell/record_dialog.h"

#include "core/base/text.h"
#include "core/live/capture_files.h"
#include "core/live/perf_recording.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {

void RecordDialog::start(Workspace& workspace) {
    error_.clear();
    stage_ = Stage::Running;
    thread_ = std::jthread([this, words = wordsOfCommand(workspace.settings.recordedCommand),
                            folder = workspace.captures.folder, wake = workspace.wake](const std::stop_token& stop) {
        const auto reach = [&](Stage stage) {
            stage_ = stage;
            wake();
        };
        try {
            makeFolders(folder);
            file_ = live::numberedFile(folder / asFileName(fileName(words[0])));
            live::recordWithPerf(file_, {.program = words,
                                         .hasFramePointers = hasFramePointers_,
                                         .sharesErrors = false,
                                         .wantsStop = [&] { return stop.stop_requested(); },
                                         .ended = [&] { reach(Stage::Converting); }});
        } catch (const std::bad_alloc& error) {
            error_ = asSentence(whyNoMemory(error));
        } catch (const std::exception& error) {
            error_ = asSentence(error.what());
        }
        reach(Stage::Ended);
    });
}

void RecordDialog::draw(Workspace& workspace) {
    const bool opens = std::exchange(wantsToOpen_, false);
    if (opens) ImGui::OpenPopup("record");
    shown_ = stage_;
    if (!beginDialog("record", px(520))) return;
    text(tr("Record a program"), color::kText, Face::Bold);
    paragraph(tr("It runs under perf, which takes its call stacks 999 times a second. Nothing need be built into it."),
              color::kMuted);
    const bool isBusy = shown_ == Stage::Running || shown_ == Stage::Converting;
    ImGui::BeginDisabled(isBusy);
    std::string& command = workspace.settings.recordedCommand;
    const bool entered = textField(tr("The program and its arguments"), command, ImGui::GetContentRegionAvail().x,
                                   opens ? Focus::SelectAll : Focus::Keep);
    checkbox(tr("It is built with frame pointers"), hasFramePointers_, tr("Its stacks are then far cheaper to take"));
    ImGui::EndDisabled();
    if (!isBusy && !error_.empty()) paragraph(error_, color::kError);
    ImGui::Spacing();
    if (shown_ == Stage::Converting) {
        text(tr("Working out the stacks…"), color::kAccent);
    } else if (shown_ == Stage::Running) {
        if (button(icon::kStop, tr("Stop"), tr("End the program, and open what was recorded"), Look::On))
            thread_.request_stop();
        ImGui::SameLine();
        text(tr("Recording until the program ends…"), color::kAccent);
    } else if (shown_ == Stage::Ended && error_.empty()) {
        stage_ = Stage::Idle;
        workspace.nextAction = [file = file_](Workspace& own) { own.open(file); };
        ImGui::CloseCurrentPopup();
    } else {
        const bool hasProgram = !wordsOfCommand(command).empty();
        ImGui::BeginDisabled(!hasProgram);
        if ((button(icon::kRecord, tr("Record"), {}, Look::On) || entered) && hasProgram) start(workspace);
        ImGui::EndDisabled();
        if (nextButton("", tr("Close"), {}) || keyPressed(Key::Escape)) ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

}  // namespace zs::ui
