#include "ui/shell/actions.h"

#include "core/analysis/neighbours.h"
#include "ui/shell/dialogs.h"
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

void zoomToSelection(Workspace& workspace) {
    Session& session = *workspace.session;
    if (session.selection.zone) session.goTo(*session.selection.zone);
    else if (const auto range = session.selection.range()) session.camera.frame(*range);
}

void copySelection(Workspace& workspace) {
    const Session& session = *workspace.session;
    if (session.selection.zone) ImGui::SetClipboardText(zoneAsText(*session.trace, *session.selection.zone).c_str());
    else if (session.selection.message)
        ImGui::SetClipboardText(
            std::string(session.trace->strings[session.trace->messages[*session.selection.message].text]).c_str());
}

void dismiss(Workspace& workspace) {
    if (workspace.loading() != nullptr) return workspace.cancelLoad();
    if (workspace.capture && !workspace.session) return workspace.discard();
    if (!workspace.notice.empty()) return workspace.notice.clear();
    if (!workspace.session) return;
    // One thing for each press.
    Selection& selection = workspace.session->selection;
    Highlight& highlight = workspace.session->highlight;
    if (selection.measured) return selection.measured.reset();
    if (selection.scope == RangeScope::Area) return selection.clearFilter();
    if (!std::exchange(highlight, {}).reason.empty()) return;
    if (!selection.zone && !selection.message) return selection.clearFilter();
    selection.zone.reset();
    selection.message.reset();
}

using Step = std::optional<ZoneId> (*)(const Trace&, ZoneId, bool);

template <Step Take, bool Forward>
void walk(Workspace& workspace) {
    Session& session = *workspace.session;
    if (const auto next =
            session.selection.zone ? Take(*session.trace, *session.selection.zone, Forward) : std::nullopt)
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

std::vector<Action> windowActions() {
    return {
        {"Open a trace", control('O'), false, [](Workspace& w) { w.wantsFileBrowser = true; }},
        {"Connect to a program", control('K'), false, askForAddress},
        {"Add a trace to this timeline", controlShift('O'), true, &Workspace::addFile},
        {"Save as .zscope or Chrome JSON", control('S'), true, askToSave},
        {"Reload", {Key::F5}, true, [](Workspace& w) { w.reload(w.session->files); }},
        {"Close the trace", control('W'), true, &Workspace::close},
        {"Save the view as PNG", controlShift('S'), true, [](Workspace& w) { w.wantsPicture = true; }},
        {"Search everything", control('F'), true, [](Workspace& w) { w.view->search.focus(); }},
        {"Next hit", {Key::F3}, true, [](Workspace& w) { w.view->search.step(true); }},
        {"Previous hit", {Key::F3, Modifiers::Shift}, true, [](Workspace& w) { w.view->search.step(false); }},
        {"Copy the selected zone or message", control('C'), true, copySelection},
        {"Fit the whole trace", {Key::Home}, true, [](Workspace& w) { w.session->camera.fit(); }},
        {"Follow a live capture, or pause", {Key::Space}, true, &Workspace::toggleFollowing},
        {"Zoom to the selection", plain('F'), true, zoomToSelection},
        {"Back", {Key::Left, Modifiers::Alt}, true, [](Workspace& w) { w.session->retrace(false); }},
        {"Forward", {Key::Right, Modifiers::Alt}, true, [](Workspace& w) { w.session->retrace(true); }},
        {"Parent zone", {Key::Up}, true, walk<downOrUp, false>},
        {"First child zone", {Key::Down}, true, walk<downOrUp, true>},
        {"Previous zone of this row", {Key::Left}, true, walk<neighbourOf, false>},
        {"Next zone of this row", {Key::Right}, true, walk<neighbourOf, true>},
        {"Previous zone of this name", plain('Q'), true, walk<namesakeOf, false>},
        {"Next zone of this name", plain('E'), true, walk<namesakeOf, true>},
        {"Follow the flow back", plain('J'), true, walk<alongFlow, false>},
        {"Follow the flow on", plain('K'), true, walk<alongFlow, true>},
        {"Previous frame", plain('P'), true, [](Workspace& w) { w.session->frameSets.step(w.session->camera, false); }},
        {"Next frame", plain('N'), true, [](Workspace& w) { w.session->frameSets.step(w.session->camera, true); }},
        {"Worst frame", plain('X'), true, [](Workspace& w) { w.session->frameSets.goToWorst(w.session->camera); }},
        {"Larger interface", control('='), false, changeScale<25>},
        {"Smaller interface", control('-'), false, changeScale<-25>},
        {"Light or dark theme", {}, false, flipOption<&TimelineOptions::lightTheme>},
        {"Colour-blind safe palette, on or off", {}, false, flipOption<&TimelineOptions::safeColors>},
        {"Absolute or relative times", {}, true, flipOption<&TimelineOptions::absoluteTimes>},
        {"Clear the filter", {}, true, [](Workspace& w) { w.session->selection.clearFilter(); }},
        {"Cancel, or clear the selection", {Key::Escape}, false, dismiss},
        {"Command palette", control('P'), false, [](Workspace& w) { w.wantsPalette = true; }},
        {"Keys and mouse (also ?)", {Key::F1}, false, [](Workspace& w) { w.wantsKeyHelp = true; }},
        {"Manual", {}, false, openManual},
        {"About", {}, false, [](Workspace& w) { w.wantsAbout = true; }},
        {"Quit", control('Q'), false, &Workspace::quit},
    };
}

std::vector<Action> withPanelActions(std::vector<Action> all) {
    for (const PanelKind& kind : panelKinds()) {
        for (const PanelCommand& command : kind.traits.commands) {
            const auto run = [&command](Workspace& workspace) {
                Context context = workspace.context();
                command.run(context);
            };
            all.push_back({command.title, command.shortcut, true, run, &kind});
        }
        // A key also closes the panel. A command with the panel's title opens it in a way of its own.
        const auto open = [&kind](Workspace& workspace) {
            if (kind.traits.shortcut == Shortcut()) workspace.panels.open(kind.key);
            else workspace.panels.toggle(kind.key);
        };
        if (std::ranges::count(all, kind.title, &Action::title) == 0)
            all.push_back({kind.title, kind.traits.shortcut, true, open, &kind});
    }
    return all;
}

}  // namespace

bool Action::isOffered(const Workspace& workspace) const {
    return workspace.session ? panel == nullptr || panel->offeredFor(*workspace.session->trace) : !needsTrace;
}

std::span<const Action> actions() {
    static const std::vector<Action> all = withPanelActions(windowActions());
    return all;
}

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
    for (const Action& action : actions()) {
        const auto [key, modifiers] = action.shortcut;
        const bool isFunctionKey = key >= Key::F1 && key <= Key::F5;
        const bool editsText = (!io.KeyCtrl && !io.KeyAlt && !isFunctionKey) || key == letterKey('C');
        const bool repeats = key >= Key::Left && key <= Key::Down;
        if (key == Key::None || modifiers != held || !keyPressed(key, repeats) || (io.WantTextInput && editsText))
            continue;
        if (action.isOffered(workspace)) action.run(workspace);
    }
}

}  // namespace zs::ui
