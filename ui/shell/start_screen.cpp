#include <array>

#include "core/platform/paths.h"
#include "core/platform/system.h"
#include "ui/input.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/screens.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

/// A few nested zones.
void drawLogo() {
    struct Bar {
        float left;
        float right;
        float row;
        ImU32 tint;
    };
    const std::array<Bar, 6> bars{{{0, 96, 0, color::kAccent},
                                   {0, 54, 1, rgb(0x4FB38A)},
                                   {57, 90, 1, rgb(0xA883E0)},
                                   {6, 26, 2, rgb(0xE0836B)},
                                   {29, 50, 2, color::kHighlight},
                                   {62, 76, 2, rgb(0x4FB3C4)}}};
    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    const float left = cursor.x + (ImGui::GetContentRegionAvail().x - px(96)) / 2;
    for (const Bar& bar : bars) {
        const float top = cursor.y + px(17) * bar.row;
        fill(*ImGui::GetWindowDrawList(), {{left + px(bar.left), top}, {left + px(bar.right), top + px(14)}}, bar.tint,
             px(3));
    }
    ImGui::Dummy({0, px(66)});
}

void drawSavedTraces(Workspace& workspace) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(18), px(8)});
    if (button(icon::kOpen, tr("Open saved trace…"), withKeyNames("Ctrl+O"), Look::On))
        workspace.wantsFileBrowser = true;
    static const std::filesystem::path demo = shippedFile("assets/demo.tracy");
    if (!demo.empty()) {
        sameLineIfFits(buttonWidth("", tr("Demo")));
        if (button("", tr("Demo"), tr("A capture of a small game"))) workspace.open(demo);
    }
    ImGui::PopStyleVar();
    text(tr("or drop a file on this window"), color::kFaint);
    if (!workspace.settings.recentFiles.empty()) heading(tr("Recent"));
    int id = 0;
    for (const std::filesystem::path file : workspace.settings.recentFiles) {
        if (link(id++, file.filename().string(), file.parent_path().string())) workspace.open(file);
    }
}

void drawRecordOffer(Workspace& workspace) {
    if (kSystem != System::Linux || workspace.captures.folder.empty()) return;
    heading(tr("Any program, with nothing built in"));
    if (button(icon::kRecord, tr("Record…"), tr("Run it under perf, and open its stack samples")))
        workspace.recordDialog.open();
}

void drawLinks(Workspace& workspace, float width) {
    const float gap = px(8);
    ImGui::SetCursorPosX(
        (width - buttonWidth("", tr("Manual")) - buttonWidth("", tr("Project page")) - buttonWidth("", tr("About"))) /
            2 -
        gap);
    ImGui::PushStyleColor(ImGuiCol_Text, color::kAccent);
    if (button("", tr("Manual"), {}, Look::Flat)) workspace.manual.open();
    ImGui::SameLine(0, gap);
    if (button("", tr("Project page"), {}, Look::Flat)) openProjectPage(workspace);
    ImGui::SameLine(0, gap);
    if (button("", tr("About"), {}, Look::Flat)) workspace.wantsAbout = true;
    ImGui::PopStyleColor();
}

}  // namespace

void drawStartScreen(Workspace& workspace, ConnectForm& form, const Rect& rest) {
    fill(*ImGui::GetWindowDrawList(), rest, color::kPanel);
    const ImVec2 room = rest.size();
    const float width = std::min(px(860), room.x - px(24));
    const float top = std::max(px(8), (room.y - px(560)) * 0.45F);
    ImGui::SetCursorScreenPos({rest.min.x + (room.x - width) / 2, rest.min.y + top});
    beginRegion("start", {width, room.y - top}, Region::Scrolls);
    drawLogo();
    textCentered("Zonescope", color::kText, Face::Title);
    ImGui::Dummy({0, px(6)});
    const Workspace::Load* load = workspace.loading();
    textCentered(load != nullptr ? tr("Opening {}…", load->title) : tr("See where the time went."),
                 load != nullptr ? color::kAccent : color::kMuted);
    if (load != nullptr) return ImGui::EndChild();
    drawLinks(workspace, width);
    ImGui::Dummy({0, px(14)});
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {px(20), 0});
    if (ImGui::BeginTable("ways in", 2, ImGuiTableFlags_SizingStretchSame | ImGuiTableFlags_BordersInnerV)) {
        ImGui::TableNextColumn();
        heading(tr("A file"));
        drawSavedTraces(workspace);
        drawKeptCaptures(workspace);
        ImGui::TableNextColumn();
        heading(tr("A running program"));
        ImGui::PushID("connect");
        form.draw(workspace);
        drawRecordOffer(workspace);
        ImGui::PopID();
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

}  // namespace zs::ui
