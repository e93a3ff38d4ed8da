#include "ui/widgets/pointer_help.h"

#include "ui/input.h"
#include "ui/widgets/text.h"

namespace zs::ui {

void helpLine(std::string_view keys, std::string_view meaning) {
    const float left = ImGui::GetCursorPosX();
    text(keys, color::kAccent);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + px(110));
    text(meaning);
}

void drawPointerHelp() {
    helpLine(tr("Wheel, W, S"), tr("Zoom at the pointer"));
    helpLine(tr("Drag, A, D"), tr("Pan"));
    helpLine(tr("Shift+wheel"), tr("Scroll up and down"));
    helpLine(tr("Double-click"), tr("Zoom to a zone"));
    helpLine(tr("Shift+drag"), tr("Measure a range"));
    helpLine(withKeyNames(tr("Ctrl+drag")), tr("Count only an area of some tracks"));
    helpLine(tr("Right-click"), tr("Pin, move or hide a track; copy a value"));
    helpLine(withKeyNames("Ctrl+P"), tr("Every command"));
}

}  // namespace zs::ui
