#include "ui/shell/captures.h"

#include <ranges>

#include "core/base/text.h"
#include "core/platform/desktop.h"
#include "ui/panels/links.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

/// The menu hangs from the button before it, and leaves the bar's figures in sight.
bool beginMenuBelow(const char* id, float width) {
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + px(6)});
    return beginMenu(id, width);
}

/// Throws an Error for the user.
live::FlightOptions optionsIn(const Captures::Form& form) {
    const auto lengthOf = [](const std::string& typed) {
        const std::optional<Nanos> length = parseDuration(typed);
        if (!length || *length <= 0) throw Error(tr("A length needs its unit, as in 50ms."));
        return *length;
    };
    live::FlightOptions options{.keep = form.seconds * Nanos{1'000'000'000},
                                .triggers = {.message = form.message},
                                .mostSaves = static_cast<std::size_t>(form.mostSaves)};
    if (!form.frame.empty()) options.triggers.frames.push_back({"", lengthOf(form.frame)});
    if (!form.zone.empty()) options.triggers.zones.push_back({form.zone, lengthOf(form.zoneLength)});
    const TextMatcher refusesBadPattern({.text = form.message, .regex = true});
    return options;
}

void drawFlightForm(Workspace& workspace) {
    Captures& captures = workspace.captures;
    Captures::Form& form = captures.form;
    const auto row = [](const char* label) {
        ImGui::AlignTextToFramePadding();
        text(label, color::kMuted);
        ImGui::SameLine(px(130));
    };
    paragraph(tr("Holds only the newest part of the capture, and saves that when something happens."), color::kMuted);
    numberField(tr("Keep, in seconds"), form.seconds, 1, 86'400, tr("How much of the past to hold"));
    ImGui::SameLine(0, px(16));
    numberField(tr("Most files"), form.mostSaves, 1, 9999, tr("The most that the triggers save"));
    row(tr("A frame over"));
    textField(tr("such as 50ms"), form.frame, ImGui::GetContentRegionAvail().x);
    row(tr("A zone over"));
    textField(tr("such as 5ms"), form.zoneLength, px(100));
    ImGui::SameLine();
    textField(tr("its whole name"), form.zone, ImGui::GetContentRegionAvail().x);
    row(tr("A message"));
    textField(tr("a regular expression"), form.message, ImGui::GetContentRegionAvail().x);
    if (!form.error.empty()) paragraph(form.error, color::kError);

    const bool isOn = captures.flight.keep > 0;
    const live::FlightOptions before = captures.flight;
    try {
        if (button("", isOn ? tr("Apply") : tr("Start"), tr("All that is older than that is then let go"), Look::On)) {
            captures.flight = optionsIn(form);
            form.error.clear();
            ImGui::CloseCurrentPopup();
        }
    } catch (const Error& error) {
        form.error = asSentence(error.what());
    }
    if (isOn && nextButton("", tr("Turn off"), tr("Keep all from here on"))) captures.flight = {};
    if (captures.flight == before) return;
    for (const auto& link : {workspace.capture, workspace.reconnecting}) {
        if (link) link->control().setFlight(captures.flight);
    }
}

void drawFlightSaves(Workspace& workspace) {
    const live::WatchedCapture::State& state = workspace.capture->state();
    if (!state.saves.empty()) heading(tr("Saved; each opens in a window of its own"));
    int id = 0;
    for (const live::FlightSave& save : state.saves | std::views::reverse) {
        if (!save.failure.empty()) {
            paragraph(asSentence(save.failure), color::kError);
        } else if (link(id++, save.why, save.file.filename().string())) {
            try {
                startDetached({programPath().string(), save.file.string()});
            } catch (const Error& error) {
                workspace.notice = error.what();
            }
        }
    }
    if (state.missedTriggers > 0)
        paragraph(tr("Not saved, since the most files are made: {}", formatCount(state.missedTriggers)),
                  color::kWarning);
}

}  // namespace

void drawFlightRecorder(Workspace& workspace) {
    if (workspace.captures.folder.empty()) return;
    const live::WatchedCapture::State& state = workspace.capture->state();
    const Nanos keep = workspace.captures.flight.keep;
    ImGui::SameLine(0, px(6));
    const std::string label =
        keep == 0 ? tr("Flight recorder") : tr("Last {} · {} saved", formatDuration(keep), state.saves.size());
    if (button(icon::kFrames, label, tr("Keep only the newest part, and save it at a hitch")))
        ImGui::OpenPopup("flight recorder");
    if (beginMenuBelow("flight recorder", px(440))) {
        drawFlightForm(workspace);
        drawFlightSaves(workspace);
        ImGui::EndPopup();
    }
    if (keep == 0 || state.phase != LiveLink::Phase::Receiving) return;
    ImGui::SameLine(0, px(2));
    if (button(icon::kMark, "", tr("Save the newest part now"))) workspace.capture->control().requestSave();
}

void drawParameters(Workspace& workspace) {
    using Kind = tracy::wire::Parameter::Kind;
    LiveLink& capture = *workspace.capture;
    if (capture.state().parameters.empty()) return;
    ImGui::SameLine(0, px(6));
    if (button(icon::kOptions, tr("Parameters"), tr("Values that the program lets you set")))
        ImGui::OpenPopup("parameters");
    if (!beginMenuBelow("parameters", px(300))) return;
    for (const auto& [id, name, kind, before] : capture.state().parameters) {
        ImGui::PushID(static_cast<int>(id));
        std::int32_t value = before;
        bool isSet = false;
        if (bool isOn = value != 0; kind == Kind::Switch) {
            isSet = checkbox(0, name, isOn);
            value = isOn ? 1 : 0;
        } else if (kind == Kind::Button) {
            isSet = button(icon::kRun, "", tr("Trigger it"));
            value = 1;
        } else {
            ImGui::SetNextItemWidth(px(90));
            // The program gets the whole number, and not each digit as it is typed.
            isSet = ImGui::InputScalar("##value", ImGuiDataType_S32, &value, nullptr, nullptr, nullptr,
                                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
            hint(tr("Enter sends it"));
        }
        if (kind != Kind::Switch) {
            ImGui::SameLine();
            text(name);
        }
        if (isSet) capture.control().setParameter(id, value);
        ImGui::PopID();
    }
    ImGui::EndPopup();
}

void drawRuns(Workspace& workspace) {
    const std::vector<std::filesystem::path>& runs = workspace.captures.earlierRuns;
    if (workspace.captures.folder.empty()) return;
    if (!runs.empty()) {
        ImGui::SameLine(0, px(6));
        if (button(icon::kCompare, tr("Compare with run {}", runs.size()), tr("The run before this one")))
            compareWith(workspace.context(), runs.back());
    }
    ImGui::SameLine(0, px(2));
    if (button(icon::kMore, "", tr("Runs"), Look::Flat)) ImGui::OpenPopup("runs");
    if (!beginMenuBelow("runs", px(340))) return;
    checkbox(tr("Attach again when the program restarts"), workspace.settings.reconnects);
    if (!runs.empty()) heading(tr("Compare with"));
    for (std::size_t run = runs.size(); run > 0; --run) {
        if (link(static_cast<int>(run), tr("Run {}", run), runs[run - 1].filename().string()))
            compareWith(workspace.context(), runs[run - 1]);
    }
    ImGui::EndPopup();
}

void drawKeptCaptures(Workspace& workspace) {
    constexpr std::size_t kMostShown = 5;
    std::vector<std::pair<FileInfo, std::filesystem::path>> files;
    std::uint64_t bytes = 0;
    const std::filesystem::path& folder = workspace.captures.folder;
    if (folder.empty() || !infoOf(folder).isFolder() || !canWriteIn(folder)) return;
    for (const std::filesystem::path& name : listFolder(folder)) {
        if (name.extension() == ".zscope") bytes += files.emplace_back(infoOf(folder / name), folder / name).first.size;
    }
    if (files.empty()) return;
    std::ranges::sort(files, std::greater(), [](const auto& file) { return file.first.modified; });
    const auto drawFiles = [&](std::size_t most) {
        for (std::size_t index = 0; index < std::min(files.size(), most); ++index) {
            const auto& [info, path] = files[index];
            if (link(static_cast<int>(index), path.filename().string(), formatBytes(info.size))) workspace.open(path);
        }
    };
    ImGui::PushID("kept");
    heading(tr("Kept captures"));
    drawFiles(kMostShown);
    if (textLink(-1, tr("All {}, {}…", files.size(), formatBytes(bytes)))) ImGui::OpenPopup("all");
    if (beginMenu("all", px(420))) {
        paragraph(folder.string(), color::kMuted);
        if (button(icon::kTrash, tr("Delete them all…"))) ImGui::OpenPopup("delete");
        if (beginMenu("delete", px(300))) {
            paragraph(tr("They cannot be brought back."));
            if (button(icon::kTrash, tr("Delete {}", tr.counted(files.size(), "file")))) {
                for (const auto& file : files) removeFile(file.second);
            }
            ImGui::EndPopup();
        }
        drawFiles(files.size());
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

}  // namespace zs::ui
