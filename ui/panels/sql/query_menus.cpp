#include "ui/panels/sql/query_menus.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/text.h"

namespace zs::ui {

std::string oneLine(std::string text) {
    std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
    return text;
}

std::optional<std::string> drawQueryHistory(const Settings& settings) {
    if (!beginDropDown("History", tr("History"), px(90), px(620))) return std::nullopt;
    std::optional<std::string> chosen;
    if (settings.queries.empty()) text(tr("The queries that you run are listed here."), color::kMuted);
    int id = 0;
    for (const std::string& query : settings.queries) {
        if (link(id++, oneLine(query))) chosen = query;
    }
    ImGui::EndCombo();
    return chosen;
}

std::optional<std::string> drawSavedQueries(Settings& settings, const std::string& script, std::string& name) {
    if (!beginDropDown("Saved", tr("Saved"), px(82), px(380))) return std::nullopt;
    const char* const action = settings.savedQueries.contains(name) ? tr("Replace") : tr("Save query");
    const bool isEntered = textField(tr("A name for this query"), name,
                                     ImGui::GetContentRegionAvail().x - buttonWidth("", action) - px(8));
    ImGui::SameLine();
    ImGui::BeginDisabled(name.empty());
    if ((button("", action) || isEntered) && !name.empty()) settings.savedQueries[std::exchange(name, {})] = script;
    ImGui::EndDisabled();
    std::optional<std::string> chosen;
    int id = 0;
    for (auto entry = settings.savedQueries.begin(); entry != settings.savedQueries.end();) {
        ImGui::PushID(id++);
        const bool isRemoved = button(icon::kClose, "", tr("Move this query to the history"), Look::Flat);
        ImGui::SameLine();
        if (link(0, entry->first)) chosen = entry->second;
        ImGui::PopID();
        if (isRemoved) settings.noteQuery(entry->second);
        entry = isRemoved ? settings.savedQueries.erase(entry) : std::next(entry);
    }
    ImGui::EndCombo();
    return chosen;
}

void drawModulesSetting(Settings& settings) {
    if (!beginDropDown("Modules", tr("Modules"), px(96), px(440))) return;
    paragraph(tr("A checkout of Perfetto, for all of its standard library, or a folder of your own modules. It counts "
                 "from the next run."),
              color::kMuted);
    textField(tr("Folder"), settings.sqlModules, ImGui::GetContentRegionAvail().x);
    ImGui::EndCombo();
}

}  // namespace zs::ui
