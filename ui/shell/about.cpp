#include <fmt/core.h>

#include "core/base/version.h"
#include "core/platform/desktop.h"
#include "core/platform/paths.h"
#include "ui/shell/dialogs.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

void openPage(Workspace& workspace, const std::string& target) {
    try {
        if (target.empty()) throw Error("the manual is not installed with this copy of Zonescope");
        openOnDesktop(target);
    } catch (const Error& error) {
        workspace.notice = error.what();
    }
}

}  // namespace

void openManual(Workspace& workspace) { openPage(workspace, shippedFile("docs/README.md").string()); }

void openProjectPage(Workspace& workspace) {
    openPage(workspace, homepage().empty() ? shippedFile("README.md").string() : std::string(homepage()));
}

void drawAbout(Workspace& workspace) {
    if (std::exchange(workspace.wantsAbout, false)) ImGui::OpenPopup("about");
    if (!beginDialog("about", px(460))) return;
    text(fmt::format("Zonescope {}", version()), color::kText, Face::Bold);
    paragraph("A timeline viewer for Chrome JSON, Tracy, Perfetto, systrace and QProfile traces.");
    text("Free software under the MIT licence.", color::kMuted);
    text("It is drawn with Dear ImGui " IMGUI_VERSION ", and its text with FreeType.", color::kMuted);
    ImGui::Spacing();
    if (button("", "Libraries and their licences")) openPage(workspace, shippedFile("third_party/NOTICES.md").string());
    ImGui::SameLine(ImGui::GetContentRegionMax().x - buttonWidth("", "Close"));
    if (button("", "Close", {}, Look::On) || keyPressed(Key::Escape)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace zs::ui
