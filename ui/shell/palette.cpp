#include "ui/shell/palette.h"

#include "core/analysis/text_match.h"
#include "ui/shell/actions.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

std::vector<Action> commandsMatching(const Workspace& workspace, std::string_view typed) {
    const WordFilter filter(typed);
    std::vector<Action> commands;
    for (const Action& action : actions()) {
        if (action.isOffered(workspace) && (filter(action.title) || filter(tr(action.title))))
            commands.push_back(action);
    }
    if (!typed.empty()) std::ranges::stable_sort(commands, {}, [](const Action& each) { return each.title.size(); });
    return commands;
}

}  // namespace

void Palette::draw(Workspace& workspace) {
    const bool opens = std::exchange(workspace.wantsPalette, false);
    if (opens) {
        ImGui::OpenPopup("palette");
        typed_.clear();
    }
    const ImVec2 screen = ImGui::GetMainViewport()->Size;
    ImGui::SetNextWindowPos({screen.x / 2, px(44)}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({std::min(px(560), screen.x * 0.9F), std::min(px(400), screen.y - px(70))});
    if (!ImGui::BeginPopup("palette")) return;
    const std::string before = typed_;
    const bool entered =
        textField(tr("Type a command"), typed_, ImGui::GetContentRegionAvail().x, opens ? Focus::AtEnd : Focus::Keep);
    const std::vector<Action> commands = commandsMatching(workspace, typed_);
    const std::size_t last = std::max<std::size_t>(commands.size(), 1) - 1;
    const std::size_t was = cursor_;
    if (opens || typed_ != before) cursor_ = 0;
    if (keyPressed(Key::Down, true)) ++cursor_;
    if (keyPressed(Key::Up, true) && cursor_ > 0) --cursor_;
    cursor_ = std::min(cursor_, last);

    std::optional<std::size_t> chosen = entered && !commands.empty() ? std::optional(cursor_) : std::nullopt;
    beginRegion("commands", ImGui::GetContentRegionAvail(), Region::Scrolls);
    if (commands.empty()) placeholder(tr("No command matches."));
    for (std::size_t index = 0; index < commands.size(); ++index) {
        if (link(static_cast<int>(index), tr(commands[index].title), commands[index].shortcut.text(), index == cursor_))
            chosen = index;
        if (index == cursor_ && cursor_ != was) ImGui::SetScrollHereY();
    }
    ImGui::EndChild();
    if (chosen || entered || keyPressed(Key::Escape)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    if (chosen) workspace.nextAction = commands[*chosen].run;
}

}  // namespace zs::ui
