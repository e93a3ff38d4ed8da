#include "ui/shell/actions.h"

#include <array>

#include "core/analysis/neighbours.h"
#include "ui/shell/about.h"
#include "ui/shell/saving.h"
#include "ui/widgets/imgui_version.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

void askForAddress(Workspace& workspace) {
    workspace.unlessUnsaved([](Workspace& own) {
        own.discard();
        own.wantsAddress = true;
    });
}

void findZone(Workspace& workspace) {
    workspace.openPanel("find");
    workspace.session->requests.focusSearch = true;
}

void filterTracks(Workspace& workspace) {
    workspace.openPanel("tracks");
    workspace.session->requests.focusTrackFilter = true;
}

void zoomToSelection(Workspace& workspace) {
    Session& session = *workspace.session;
    if (session.selectedZone) session.goTo(*session.selectedZone);
    else if (session.measured) session.camera.frame(*session.measured);
    else if (session.area) session.camera.frame(session.area->time);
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
    if (workspace.capture && !workspace.session) return workspace.discard();
    if (!workspace.notice.empty()) return workspace.notice.clear();
    if (!workspace.session) return;
    Session& session = *workspace.session;
    if (session.measured) return session.measured.reset();
    if (session.area) return session.area.reset();
    if (!session.highlight.reason.empty()) {
        session.highlight = {};
        return;
    }
    session.selectedZone.reset();
    session.selectedMessage.reset();
}

using Step = std::optional<ZoneId> (*)(const Trace&, ZoneId, bool);

template <Step Take, bool Forward>
void walk(Workspace& workspace) {
    Session& session = *workspace.session;
    if (const auto next = session.selectedZone ? Take(*session.trace, *session.selectedZone, Forward) : std::nullopt)
        session.select(*next);
}

std::optional<ZoneId> downOrUp(const Trace& trace, ZoneId id, bool down) {
    return down ? firstChildOf(trace, id) : trace.parentOf(id);
}

template <int Percent>
void changeScale(Workspace& workspace) {
    workspace.settings.timeline.setScale(workspace.settings.timeline.scalePercent + Percent);
}

template <bool TimelineOptions::* Option>
void flipOption(Workspace& workspace) {
    workspace.settings.timeline.*Option = !(workspace.settings.timeline.*Option);
}

constexpr Modifiers kPlain = Modifiers::None;
constexpr Modifiers kControl = Modifiers::Control;

constexpr std::array kActions{
    Action{"Open a trace", kControl, letterKey('O'), false, [](Workspace& w) { w.wantsFileBrowser = true; }},
    Action{"Connect to a program", kControl, letterKey('K'), false, askForAddress},
    Action{"Add a trace to this timeline", Modifiers::ControlShift, letterKey('O'), true,
           [](Workspace& w) { w.session->requests.addFile = true; }},
    Action{"Save as .zscope or Chrome JSON", kControl, letterKey('S'), true, askToSave},
    Action{"Reload", kPlain, Key::F5, true, [](Workspace& w) { w.session->requests.reload = w.session->files; }},
    Action{"Close the trace", kControl, letterKey('W'), true, [](Workspace& w) { w.close(); }},
    Action{"Save the view as PNG", Modifiers::ControlShift, letterKey('S'), true,
           [](Workspace& w) { w.wantsPicture = true; }},
    Action{"Search everything", kControl, letterKey('F'), true,
           [](Workspace& w) { w.session->requests.focusSearchBox = true; }},
    Action{"Next hit", kPlain, Key::F3, true, [](Workspace& w) { w.session->requests.searchStep = true; }},
    Action{"Previous hit", Modifiers::Shift, Key::F3, true,
           [](Workspace& w) { w.session->requests.searchStep = false; }},
    Action{"Find zone", Modifiers::ControlShift, letterKey('F'), true, findZone},
    Action{"Filter the tracks", kControl, letterKey('L'), true, filterTracks},
    Action{"Messages", kControl, letterKey('M'), true, [](Workspace& w) { w.togglePanel("messages"); }},
    Action{"Statistics", kControl, letterKey('T'), true, [](Workspace& w) { w.togglePanel("statistics"); }},
    Action{"Flame graph", kControl, letterKey('G'), true, [](Workspace& w) { w.togglePanel("flame"); }},
    Action{"SQL", kControl, letterKey('E'), true, [](Workspace& w) { w.togglePanel("sql"); }},
    Action{"Why was this slow?", kPlain, letterKey('Y'), true,
           [](Workspace& w) { w.session->explain({.zone = w.session->selectedZone}); }},
    Action{"Add a mark", kPlain, letterKey('M'), true, [](Workspace& w) { w.session->addMark(); }},
    Action{"Copy the selected zone or message", kControl, letterKey('C'), true, copySelection},
    Action{"Fit the whole trace", kPlain, Key::Home, true, [](Workspace& w) { w.session->camera.fit(); }},
    Action{"Follow a live capture, or pause", kPlain, Key::Space, true, [](Workspace& w) { w.toggleFollowing(); }},
    Action{"Zoom to the selection", kPlain, letterKey('F'), true, zoomToSelection},
    Action{"Back", Modifiers::Alt, Key::Left, true, [](Workspace& w) { w.session->retrace(false); }},
    Action{"Forward", Modifiers::Alt, Key::Right, true, [](Workspace& w) { w.session->retrace(true); }},
    Action{"Parent zone", kPlain, Key::Up, true, walk<downOrUp, false>},
    Action{"First child zone", kPlain, Key::Down, true, walk<downOrUp, true>},
    Action{"Previous zone of this row", kPlain, Key::Left, true, walk<neighbourOf, false>},
    Action{"Next zone of this row", kPlain, Key::Right, true, walk<neighbourOf, true>},
    Action{"Previous zone of this name", kPlain, letterKey('Q'), true, walk<namesakeOf, false>},
    Action{"Next zone of this name", kPlain, letterKey('E'), true, walk<namesakeOf, true>},
    Action{"Follow the flow back", kPlain, letterKey('J'), true, walk<alongFlow, false>},
    Action{"Follow the flow on", kPlain, letterKey('K'), true, walk<alongFlow, true>},
    Action{"Previous frame", kPlain, letterKey('P'), true,
           [](Workspace& w) { w.session->frameSets.step(w.session->camera, false); }},
    Action{"Next frame", kPlain, letterKey('N'), true,
           [](Workspace& w) { w.session->frameSets.step(w.session->camera, true); }},
    Action{"Worst frame", kPlain, letterKey('X'), true,
           [](Workspace& w) { w.session->frameSets.goToWorst(w.session->camera); }},
    Action{"Larger interface", kControl, letterKey('='), false, changeScale<25>},
    Action{"Smaller interface", kControl, letterKey('-'), false, changeScale<-25>},
    Action{"Light or dark theme", kPlain, Key::None, false, flipOption<&TimelineOptions::lightTheme>},
    Action{"Colour-blind safe palette, on or off", kPlain, Key::None, false, flipOption<&TimelineOptions::safeColors>},
    Action{"Absolute or relative times", kPlain, Key::None, true, flipOption<&TimelineOptions::absoluteTimes>},
    Action{"Cancel, or clear the selection", kPlain, Key::Escape, false, dismiss},
    Action{"Command palette", kControl, letterKey('P'), false, [](Workspace& w) { w.wantsPalette = true; }},
    Action{"Keys and mouse (also ?)", kPlain, Key::F1, false, [](Workspace& w) { w.wantsKeyHelp = true; }},
    Action{"Manual", kPlain, Key::None, false, openManual},
    Action{"About", kPlain, Key::None, false, [](Workspace& w) { w.wantsAbout = true; }},
    Action{"Quit", kControl, letterKey('Q'), false, [](Workspace& w) { w.quit(); }},
};

}  // namespace

std::string Action::shortcut() const {
    constexpr std::array kPrefixes{"", "Ctrl+", "Shift+", "Ctrl+Shift+", "Alt+"};
    return kPrefixes[raw(modifiers)] + keyName(key);
}

std::span<const Action> actions() { return kActions; }

void runPressedAction(Workspace& workspace) {
    if (const auto chosen = std::exchange(workspace.nextAction, nullptr)) return chosen(workspace);
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    // Where it is on the keyboard depends on the layout, so it goes by what is typed.
    if (!io.WantTextInput && io.InputQueueCharacters.contains('?')) {
        workspace.wantsKeyHelp = true;
        return;
    }
    const Modifiers held =
        io.KeyAlt ? Modifiers::Alt : static_cast<Modifiers>((io.KeyCtrl ? 1 : 0) | (io.KeyShift ? 2 : 0));
    for (const Action& action : kActions) {
        const bool isFunctionKey = action.key >= Key::F1 && action.key <= Key::F5;
        const bool editsText = (!io.KeyCtrl && !io.KeyAlt && !isFunctionKey) || action.key == letterKey('C');
        const bool repeats = action.key >= Key::Left && action.key <= Key::Down;
        if (action.key == Key::None || action.modifiers != held || !keyPressed(action.key, repeats) ||
            (io.WantTextInput && editsText))
            continue;
        if (workspace.session || !action.needsTrace) action.run(workspace);
    }
}

}  // namespace zs::ui
