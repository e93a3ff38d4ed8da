#include <fmt/core.h>

#include "core/base/version.h"
#include "core/platform/desktop.h"
#include "core/platform/paths.h"
#include "ui/shell/dialogs.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {

void openProjectPage(Workspace& workspace) {
    try {
        if (homepage().empty()) workspace.manual.open("README.md");
        else openOnDesktop(std::string(homepage()));
    } catch (const Error& error) {
        workspace.notice = error.what();
    }
}

void drawAbout(Workspace& workspace) {
    if (std::exchange(workspace.wantsAbout, false)) ImGui::OpenPopup("about");
    if (!beginDialog("about", px(460))) return;
    text(fmt::format("Zonescope {}", version()), color::kText, Face::Bold);
    paragraph(tr("A timeline viewer for Chrome JSON, Tracy, Perfetto, systrace and QProfile traces."));
    text(tr("Free software under the MIT licence."), color::kMuted);
    text(tr("It is drawn with Dear ImGui {}, and its text with FreeType.", IMGUI_VERSION), color::kMuted);
    ImGui::Spacing();
    const bool showsNotices = button("", tr("Libraries and their licences"));
    if (showsNotices) workspace.manual.open("third_party/NOTICES.md");
    ImGui::SameLine(ImGui::GetContentRegionMax().x - buttonWidth("", tr("Close")));
    if (button("", tr("Close"), {}, Look::On) || keyPressed(Key::Escape) || showsNotices) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace zs::ui
