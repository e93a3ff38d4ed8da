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
    void setText(const std::string& text) { replace(0, text_.size(), text); }
    /// At the cursor.
    void insert(const std::string& text) { replace(std::min(cursor_, text_.size()), 0, text); }
    /// Takes the keyboard, and selects a part.
    void focusOn(std::size_t offset, std::size_t length);

private:
    void replace(std::size_t offset, std::size_t length, const std::string& text);

    std::string text_;
    std::size_t cursor_ = 0;
    int edition_ = 0;  // part of the id, so that ImGui drops its own copy of the text and its undo records
    bool wantsFocus_ = false;
    std::optional<std::pair<std::size_t, std::size_t>> selection_;
};

}  // namespace zs::ui
