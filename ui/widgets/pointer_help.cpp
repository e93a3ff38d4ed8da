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
    helpLine("Wheel, W, S", "Zoom at the pointer");
    helpLine("Drag, A, D", "Pan");
    helpLine("Shift+wheel", "Scroll up and down");
    helpLine("Double-click", "Zoom to a zone");
    helpLine("Shift+drag", "Measure a range");
    helpLine(withKeyNames("Ctrl+drag"), "Count only an area of some tracks");
    helpLine("Right-click", "Pin, move or hide a track; copy a value");
    helpLine(withKeyNames("Ctrl+P"), "Every command");
}

}  // namespace zs::ui
