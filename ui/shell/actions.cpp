#include "ui/shell/actions.h"

#include "core/analysis/neighbours.h"
#include "ui/shell/dialogs.h"
#include "ui/spot_facts.h"
#include "ui/widgets/imgui_version.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

void zoomToSelection(Workspace& workspace) {
    Session& session = *workspace.session;
    if (session.selection.zone) session.goTo(*session.selection.zone);
    else if (const auto time = session.spotTime()) session.camera.frame(*time);
    else if (const auto range = session.selection.range()) session.camera.frame(*range);
}

void copySelection(Workspace& workspace) {
    const Trace& trace = *workspace.session->trace;
    const Selection& selection = workspace.session->selection;
    if (selection.zone) ImGui::SetClipboardText(zoneAsText(trace, *selection.zone).c_str());
    else if (selection.spot) ImGui::SetClipboardText(factsOf(trace, *selection.spot).asText().c_str());
    else if (selection.message)
        ImGui::SetClipboardText(std::string(trace.strings[trace.messages[*selection.message].text]).c_str());
}

void dismiss(Workspace& workspace) {
    if (workspace.loading() != nullptr) return workspace.cancelLoad();
    if (workspace.connecting) return workspace.cancelConnecting();
    if (workspace.manual.isOpen()) return workspace.manual.close();
    if (!workspace.notice.empty()) return workspace.notice.clear();
    if (!workspace.session) return;
    // One thing for each press.
    Selection& selection = workspace.session->selection;
    Highlight& highlight = workspace.session->highlight;
    if (selection.measured) return selection.measured.reset();
    if (selection.scope == RangeScope::Area) return selection.clearFilter();
    if (!std::exchange(highlight, {}).reason.empty()) return;
    if (selection.hasPlace()) selection.pick(std::nullopt);
    else selection.clearFilter();
}

using Step = std::optional<ZoneId> (*)(const Trace&, ZoneId, bool);

template <Step Take, bool Forward>
void walk(Workspace& workspace) {
    Session& session = *workspace.session;
    if (const auto next =
            session.selection.zone ? Take(*session.trace, *session.selection.zone, Forward) : std::nullopt)
        session.select(*next);
}

template <bool Forward>
void stepAside(Workspace& workspace) {
    Session& session = *workspace.session;
    if (!session.selection.spot) return walk<zs::neighbourOf, Forward>(workspace);
    if (const std::optional<Spot> next = neighbourOf(*session.trace, *session.selection.spot, Forward))
        session.follow(*next);
}

template <bool Forward>
void followLink(Workspace& workspace) {
    Session& session = *workspace.session;
    const Trace& trace = *session.trace;
    const Selection& selection = session.selection;
    if (selection.zone) return walk<alongFlow, Forward>(workspace);
    const std::optional<Place> next = selection.spot      ? factsOf(trace, *selection.spot).along(Forward)
                                      : selection.message ? factsOf(trace, *selection.message).along(Forward)
                                                          : std::nullopt;
    if (next) session.follow(*next);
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
    using enum Menu;
    return {
        {File, translatable("Open a trace"), control('O'), false, [](Workspace& w) { w.wantsFileBrowser = true; }},
        {File, translatable("Add a trace to this timeline"), controlShift('O'), true, &Workspace::addFile},
        {File, translatable("Connect to a program"), control('K'), false, [](Workspace& w) { w.wantsAddress = true; }},
        {File, translatable("Save or export"), control('S'), true, askToSave},
        {File, translatable("Save the view as PNG"), controlShift('S'), true,
         [](Workspace& w) { w.wantsPicture = true; }},
        {File,
         translatable("Reload at every change, on or off"),
         {},
         true,
         [](Workspace& w) { w.watches = !w.watches; }},
        {File, translatable("Reload"), {Key::F5}, true, [](Workspace& w) { w.reload(w.session->files); }},
        {File, translatable("Close the trace"), control('W'), true, &Workspace::close},
        {File, translatable("Quit"), control('Q'), false, &Workspace::quit},
        {View, translatable("Fit the whole trace"), {Key::Home}, true, [](Workspace& w) { w.session->camera.fit(); }},
        {View, translatable("Zoom to the selection"), plain('F'), true, zoomToSelection},
        {View, translatable("Side panel, on or off"), control('B'), true,
         [](Workspace& w) { w.panels.toggleDock(Dock::Side); }},
        {View, translatable("Drawer, on or off"), control('J'), true,
         [](Workspace& w) { w.panels.toggleDock(Dock::Drawer); }},
        {View, translatable("Reset the layout"), {}, true, [](Workspace& w) { w.panels.resetLayout(); }},
        {View, translatable("Larger interface"), control('='), false, changeScale<25>},
        {View, translatable("Smaller interface"), control('-'), false, changeScale<-25>},
        {View, translatable("Light or dark theme"), {}, false, flipOption<&TimelineOptions::lightTheme>},
        {View,
         translatable("Colour-blind safe palette, on or off"),
         {},
         false,
         flipOption<&TimelineOptions::safeColors>},
        {View, translatable("Absolute or relative times"), {}, true, flipOption<&TimelineOptions::absoluteTimes>},
        {View, translatable("Clear the filter"), {}, true, [](Workspace& w) { w.session->selection.clearFilter(); }},
        {Go, translatable("Back"), {Key::Left, Modifiers::Alt}, true, [](Workspace& w) { w.session->retrace(false); }},
        {Go,
         translatable("Forward"),
         {Key::Right, Modifiers::Alt},
         true,
         [](Workspace& w) { w.session->retrace(true); }},
        {Go, translatable("Parent zone"), {Key::Up}, true, walk<downOrUp, false>},
        {Go, translatable("First child zone"), {Key::Down}, true, walk<downOrUp, true>},
        {Go, translatable("Previous in this row"), {Key::Left}, true, stepAside<false>},
        {Go, translatable("Next in this row"), {Key::Right}, true, stepAside<true>},
        {Go, translatable("Previous zone of this name"), plain('Q'), true, walk<namesakeOf, false>},
        {Go, translatable("Next zone of this name"), plain('E'), true, walk<namesakeOf, true>},
        {Go, translatable("Follow the flow or waker back"), plain('J'), true, followLink<false>},
        {Go, translatable("Follow the flow on"), plain('K'), true, followLink<true>},
        {Go, translatable("Previous frame"), plain('P'), true,
         [](Workspace& w) { w.session->frameSets.step(w.session->camera, false); }},
        {Go, translatable("Next frame"), plain('N'), true,
         [](Workspace& w) { w.session->frameSets.step(w.session->camera, true); }},
        {Go, translatable("Worst frame"), plain('X'), true,
         [](Workspace& w) { w.session->frameSets.goToWorst(w.session->camera); }},
        {None, translatable("Search everything"), control('F'), true, [](Workspace& w) { w.view->search.focus(); }},
        {None, translatable("Next hit"), {Key::F3}, true, [](Workspace& w) { w.view->search.step(true); }},
        {None,
         translatable("Previous hit"),
         {Key::F3, Modifiers::Shift},
         true,
         [](Workspace& w) { w.view->search.step(false); }},
        {None, translatable("Copy the selection"), control('C'), true, copySelection},
        {None, translatable("Follow a live capture, or pause"), {Key::Space}, true, &Workspace::toggleFollowing},
        {None, translatable("Cancel, or clear the selection"), {Key::Escape}, false, dismiss},
        {Help, translatable("Manual"), {}, false, [](Workspace& w) { w.manual.open(); }},
        {Help, translatable("Keys and mouse (also ?)"), {Key::F1}, false, [](Workspace& w) { w.wantsKeyHelp = true; }},
        {Help, translatable("Command palette"), control('P'), false, [](Workspace& w) { w.wantsPalette = true; }},
        // In both languages, so that it is found from the wrong one.
        {Help,
         "English / 简体中文",
         {},
         false,
         [](Workspace& w) {
             w.settings.timeline.language = tr.isEnglish() ? LanguageChoice::Chinese : LanguageChoice::English;
         }},
        {Help, translatable("About"), {}, false, [](Workspace& w) { w.wantsAbout = true; }},
    };
}

std::vector<Action> withPanelActions(std::vector<Action> all) {
    for (const PanelKind& kind : panelKinds()) {
        for (const PanelCommand& command : kind.traits.commands) {
            const auto run = [&command](Workspace& workspace) {
                Context context = workspace.context();
                command.run(context);
            };
            all.push_back({command.title == kind.title ? Menu::Analyse : Menu::None, command.title, command.shortcut,
                           true, run, &kind});
        }
        // A key also closes the panel. A command with the panel's title opens it in a way of its own.
        const auto open = [&kind](Workspace& workspace) {
            if (kind.traits.shortcut == Shortcut()) workspace.panels.open(kind.key);
            else workspace.panels.toggle(kind.key);
        };
        if (std::ranges::count(all, kind.title, &Action::title) == 0)
            all.push_back({Menu::Analyse, kind.title, kind.traits.shortcut, true, open, &kind});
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
