#include "ui/widgets/code_editor.h"

#include <absl/strings/ascii.h>
#include <imgui_stdlib.h>

#include <utility>

#include "ui/widgets/geometry.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/probe.h"
#include "ui/widgets/text.h"
#include "ui/widgets/words.h"

namespace zs::ui {

std::size_t wordStart(std::string_view text, std::size_t end) {
    while (end > 0 && (absl::ascii_isalnum(static_cast<unsigned char>(text[end - 1])) || text[end - 1] == '_')) --end;
    return end;
}

void CodeEditor::drawOffers(const ImVec2& corner, float width) const {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    float x = px(4);
    x += drawText(draw, {corner.x + x, corner.y + px(2)}, "Tab", color::kMuted) + px(12);
    // The one that is taken stays in sight.
    for (std::size_t index = taken_.value_or(0); index < offers_.size(); ++index) {
        if (x + textWidth(offers_[index], Face::Code) > width) break;
        x += drawText(draw, {corner.x + x, corner.y + px(3)}, offers_[index],
                      index == taken_.value_or(0) ? color::kAccent : color::kText, Face::Code) +
             px(14);
    }
}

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

bool CodeEditor::draw(const char* name, ImVec2 size, const Completer& complete) {
    const auto sync = [](ImGuiInputTextCallbackData* field) {
        CodeEditor& editor = *static_cast<CodeEditor*>(field->UserData);
        if (const auto selection = std::exchange(editor.selection_, std::nullopt)) {
            field->SelectionStart = std::min(static_cast<int>(selection->first), field->BufTextLen);
            field->SelectionEnd = field->CursorPos = std::min(static_cast<int>(selection->second), field->BufTextLen);
        }
        if (field->EventFlag == ImGuiInputTextFlags_CallbackCompletion && !editor.offers_.empty()) {
            const std::size_t next = editor.taken_ ? (*editor.taken_ + 1) % editor.offers_.size() : 0;
            const auto start = static_cast<int>(wordStart(field->Buf, static_cast<std::size_t>(field->CursorPos)));
            field->DeleteChars(start, field->CursorPos - start);
            field->InsertChars(start, editor.offers_[next].c_str());
            field->SelectionStart = field->SelectionEnd = field->CursorPos;
            editor.taken_ = next;
            editor.offeredFor_ = {field->Buf, static_cast<std::size_t>(field->CursorPos)};
        }
        editor.cursor_ = static_cast<std::size_t>(field->CursorPos);
        return 0;
    };
    size.y -= textHeight() + px(4);  // for the offers
    ImGui::PushID(name);
    ImGui::PushID(edition_);
    if (std::exchange(wantsFocus_, false)) focusNextItem();
    // ImGui undoes the typing on Escape. Here it only leaves the field.
    const std::optional<std::string> kept = keyPressed(Key::Escape) ? std::optional(text_) : std::nullopt;
    pushFont(Fonts::get(Face::Code));
    ImGui::PushStyleColor(ImGuiCol_FrameBg, color::kCanvas);
    const bool entered =
        ImGui::InputTextMultiline("##code", &text_, size,
                                  ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways |
                                      ImGuiInputTextFlags_CallbackCompletion,
                                  sync, this);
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
    if (!ImGui::IsItemActive()) return entered;
    if (std::pair now(text_, std::min(cursor_, text_.size())); now != offeredFor_) {
        offeredFor_ = std::move(now);
        offers_ = complete(text_, offeredFor_.second);
        taken_.reset();
    }
    if (!offers_.empty()) drawOffers({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y}, size.x);
    return entered;
}

}  // namespace zs::ui
