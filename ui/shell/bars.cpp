#include "ui/shell/bars.h"

#include <cctype>
#include <cmath>

#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {

void beginBar(const char* id, const Rect& rect, ImU32 background) {
    fill(*ImGui::GetWindowDrawList(), rect, background);
    ImGui::SetCursorScreenPos({rect.min.x + px(8), rect.min.y + (rect.height() - ImGui::GetFrameHeight()) / 2});
    beginRegion(id, {rect.width() - px(16), ImGui::GetFrameHeight()});
    ImGui::AlignTextToFramePadding();
}

void divider() {
    ImGui::SameLine();
    fill(*ImGui::GetWindowDrawList(), Rect::at(ImGui::GetCursorScreenPos(), {1, ImGui::GetFrameHeight()}),
         color::kBorder);
    ImGui::Dummy({1, 0});
    ImGui::SameLine();
}

void beginOfferBar(const char* id, Rect& rest) {
    beginBar(id, rest.cutTop(px(34)), mix(color::kPanel, color::kAccent, 46));
}

void drawReloadOffer(Workspace& workspace, Rect& rest) {
    if (!workspace.fileChanged() || workspace.watches) return;
    beginOfferBar("reload offer", rest);
    text(tr("The file has changed."));
    ImGui::SameLine();
    if (button(icon::kReload, tr("Reload"), tr("Read it again, and keep the view (F5)"), Look::On))
        workspace.reload(workspace.session->files);
    ImGui::SameLine();
    if (button("", tr("Always"), tr("Read it again at every change, and follow it as it grows")))
        workspace.watches = true;
    ImGui::SameLine();
    if (button("", tr("Not now"), {}, Look::Flat)) workspace.ignoreFileChange();
    ImGui::EndChild();
}

void drawGlimpseBar(const Workspace& workspace, Rect& rest) {
    if (!workspace.session || !workspace.session->shareOfFile) return;
    beginOfferBar("glimpse", rest);
    text(tr("Still loading. The timeline and all figures are of the first {}% of the file.",
            static_cast<int>(std::ceil(100 * *workspace.session->shareOfFile))));
    ImGui::EndChild();
}

void drawNotice(Workspace& workspace, Rect& rest) {
    if (workspace.notice.empty()) return;
    std::string message = workspace.notice;
    message[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(message[0])));
    const float room = rest.width() - px(100);
    const float lines = std::min(4.0F, std::ceil(textWidth(message) * 1.05F / std::max(room, 1.0F)));
    const Rect rect = rest.cutTop(px(20) + textHeight() * lines);
    fill(*ImGui::GetWindowDrawList(), rect, mix(color::kPanel, color::kError, 46));
    drawText(*ImGui::GetWindowDrawList(), {rect.min.x + px(14), rect.min.y + px(10)}, icon::kWarning, color::kError);
    ImGui::SetCursorScreenPos({rect.min.x + px(40), rect.min.y + px(10)});
    beginRegion("notice", {room, rect.height() - px(10)});
    paragraph(message);
    ImGui::EndChild();
    ImGui::SetCursorScreenPos({rect.max.x - px(40), rect.min.y + px(6)});
    if (button(icon::kClose, "", tr("Dismiss"), Look::Flat)) workspace.notice.clear();
}

}  // namespace zs::ui
