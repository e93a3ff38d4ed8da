#include "ui/panels/source/source_settings.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"

namespace zs::ui {

void drawSourceSettings(Settings& settings) {
    heading(tr("Paths"));
    const float width = (ImGui::GetContentRegionAvail().x - px(56)) / 2;
    int id = 0;
    for (auto mapping = settings.sourcePaths.begin(); mapping != settings.sourcePaths.end();) {
        ImGui::PushID(id++);
        textField(tr("Start of a path in the trace"), mapping->first, width);
        ImGui::SameLine();
        textField(tr("The same folder here"), mapping->second, width);
        ImGui::SameLine();
        mapping = button(icon::kClose, "", tr("Remove this mapping"), Look::Flat) ? settings.sourcePaths.erase(mapping)
                                                                                  : mapping + 1;
        ImGui::PopID();
    }
    if (button("", tr("Add a mapping"))) settings.sourcePaths.emplace_back();
    heading(tr("Editor"));
    textField("code -g {file}:{line}", settings.editor, ImGui::GetContentRegionAvail().x);
    paragraph(tr("A program and its arguments. No shell reads them."), color::kMuted);
}

}  // namespace zs::ui
