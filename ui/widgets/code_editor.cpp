#include "ui/widgets/code_editor.h"

#include <imgui_stdlib.h>

#include <utility>

#include "ui/widgets/imgui_version.h"
#include "ui/widgets/probe.h"
#include "ui/widgets/text.h"

namespace zs::ui {

void CodeEditor::replace(std::size_t offset, std::size_t length, const std::string& text) {
    text_.replace(offset, length, text);
    ++edition_;
    focusOn(offset + text.size(), 0);
}

void CodeEditor::focusOn(std::size_t offset, std::size_t length) {
    cursor_ = std::min(offset, text_.size());
    selection_ = {cursor_, std::min(offset + length, text_.size())};
    wantsFocus_ = true;
}

bool CodeEditor::draw(const char* name, ImVec2 size) {
    const auto sync = [](ImGuiInputTextCallbackData* field) {
        CodeEditor& editor = *static_cast<CodeEditor*>(field->UserData);
        if (const auto selection = std::exchange(editor.selection_, std::nullopt)) {
            field->SelectionStart = std::min(static_cast<int>(selection->first), field->BufTextLen);
            field->SelectionEnd = field->CursorPos = std::min(static_cast<int>(selection->second), field->BufTextLen);
        }
        editor.cursor_ = static_cast<std::size_t>(field->CursorPos);
        return 0;
    };
    ImGui::PushID(name);
    ImGui::PushID(edition_);
    if (std::exchange(wantsFocus_, false)) focusNextItem();
    // ImGui undoes the typing on Escape. Here it only leaves the field.
    const std::optional<std::string> kept = keyPressed(Key::Escape) ? std::optional(text_) : std::nullopt;
    pushFont(Fonts::get(Face::Code));
    ImGui::PushStyleColor(ImGuiCol_FrameBg, color::kCanvas);
    const bool entered = ImGui::InputTextMultiline(
        "##code", &text_, size, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways, sync, this);
    ImGui::PopStyleColor();
    ImGui::PopFont();
    ImGui::PopID();
    ImGui::PopID();
    if (kept) text_ = *kept;
    if (entered) focusOn(cursor_, 0);
    drawable(text_, "\n\t");  // loads the glyphs of what was typed
    Probe::recordLastItem(name);
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                        ImGui::IsItemActive() ? color::kAccent : color::kBorder,
                                        ImGui::GetStyle().FrameRounding);
    return entered;
}

}  // namespace zs::ui
