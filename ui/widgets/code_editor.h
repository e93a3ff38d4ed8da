#pragma once

#include <imgui.h>

#include <optional>
#include <string>

namespace zs::ui {

/// A field of many lines, in a fixed-width font.
class CodeEditor {
public:
    /// Returns true when Ctrl+Enter is pressed in it.
    bool draw(const char* name, ImVec2 size);

    [[nodiscard]] const std::string& text() const { return text_; }
    void setText(std::string text) { replace(0, text_.size(), std::move(text)); }
    /// At the cursor.
    void insert(std::string text) { replace(std::min(cursor_, text_.size()), 0, std::move(text)); }
    /// Takes the keyboard, and selects a part.
    void focusOn(std::size_t offset, std::size_t length);

private:
    void replace(std::size_t offset, std::size_t length, std::string text);

    std::string text_;
    std::size_t cursor_ = 0;
    int edition_ = 0;  // part of the id, so that ImGui drops its own copy of the text and its undo records
    bool wantsFocus_ = false;
    std::optional<std::pair<std::size_t, std::size_t>> selection_;
};

}  // namespace zs::ui
