#include "ui/shell/actions.h"

#include <array>

#include "ui/widgets/imgui_version.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

void find(Workspace& workspace) {
    workspace.openPanel("find");
    workspace.session->requests.focusSearch = true;
}

void zoomToSelection(Workspace& workspace) {
    Session& session = *workspace.session;
    if (session.selectedZone) session.goTo(*session.selectedZone);
    else if (session.measured) session.camera.frame(*session.measured);
}

void copySelection(Workspace& workspace) {
    const Session& session = *workspace.session;
    if (session.selectedZone) ImGui::SetClipboardText(zoneAsText(session, *session.selectedZone).c_str());
    else if (session.selectedMessage)
        ImGui::SetClipboardText(
            std::string(session.trace->strings[session.trace->messages[*session.selectedMessage].text]).c_str());
}

void dismiss(Workspace& workspace) {
    if (workspace.loading() != nullptr) return workspace.cancelLoad();
    if (!workspace.notice.empty()) return workspace.notice.clear();
    if (!workspace.session) return;
    Session& session = *workspace.session;
    if (session.measured) return session.measured.reset();
    if (!session.highlight.reason.empty()) {
        session.highlight = {};
        return;
    }
    session.selectedZone.reset();
    session.selectedMessage.reset();
}

constexpr std::array kActions{
    Action{"Open a trace", letterKey('O'), true, false, [](Workspace& w) { w.wantsFileBrowser = true; }},
    Action{"Close the trace", letterKey('W'), true, true, [](Workspace& w) { w.close(); }},
    Action{"Find zone; then Enter goes to the longest", letterKey('F'), true, true, find},
    Action{"Messages", letterKey('M'), true, true, [](Workspace& w) { w.togglePanel("messages"); }},
    Action{"Statistics", letterKey('T'), true, true, [](Workspace& w) { w.togglePanel("statistics"); }},
    Action{"Flame graph", letterKey('G'), true, true, [](Workspace& w) { w.togglePanel("flame"); }},
    Action{"Explain the selected zone, or list the outliers", letterKey('Y'), false, true,
           [](Workspace& w) { w.session->explain({.zone = w.session->selectedZone}); }},
    Action{"SQL; then Ctrl+Enter runs the query", letterKey('E'), true, true,
           [](Workspace& w) { w.togglePanel("sql"); }},
    Action{"Fit the whole trace", Key::Home, false, true, [](Workspace& w) { w.session->camera.fit(); }},
    Action{"Zoom to the selected zone or range", letterKey('F'), false, true, zoomToSelection},
    Action{"Previous frame", letterKey('P'), false, true,
           [](Workspace& w) { w.session->frameSets.step(w.session->camera, false); }},
    Action{"Next frame", letterKey('N'), false, true,
           [](Workspace& w) { w.session->frameSets.step(w.session->camera, true); }},
    Action{"Worst frame", letterKey('X'), false, true,
           [](Workspace& w) { w.session->frameSets.goToWorst(w.session->camera); }},
    Action{"Copy the selected zone or message", letterKey('C'), true, true, copySelection},
    Action{"Cancel, or clear the range, highlight and selection", Key::Escape, false, false, dismiss},
    Action{"Keys and mouse", Key::F1, false, false, [](Workspace& w) { w.wantsKeyHelp = true; }},
    Action{"Quit", letterKey('Q'), true, false, [](Workspace& w) { w.wantsQuit = true; }},
};

}  // namespace

std::span<const Action> actions() { return kActions; }

void runPressedAction(Workspace& workspace) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.KeyAlt || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    for (const Action& action : kActions) {
        const bool editsText = (!action.withControl && action.key != Key::F1) || action.key == letterKey('C');
        if (!keyPressed(action.key) || action.withControl != io.KeyCtrl || (io.WantTextInput && editsText)) continue;
        if (workspace.session || !action.needsTrace) action.run(workspace);
    }
}

}  // namespace zs::ui
