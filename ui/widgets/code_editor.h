#pragma once

#include <imgui.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace zs::ui {

/// Where the name that ends at `end` starts.
std::size_t wordStart(std::string_view text, std::size_t end);

/// A field of many lines, in a fixed-width font.
class CodeEditor {
public:
    /// The words that could take the place of the one before a cursor.
    using Completer = std::function<std::vector<std::string>(std::string_view, std::size_t)>;

    /// Returns true when Ctrl+Enter is pressed in it. Tab takes the first word on offer, and then each next one.
    bool draw(const char* name, ImVec2 size, const Completer& complete);

    [[nodiscard]] const std::string& text() const { return text_; }
    void setText(const std::string& text) { replace(0, text_.size(), text); }
    /// At the cursor.
    void insert(const std::string& text) { replace(std::min(cursor_, text_.size()), 0, text); }
    /// Takes the keyboard, and selects a part.
    void focusOn(std::size_t offset, std::size_t length);

private:
    void replace(std::size_t offset, std::size_t length, const std::string& text);

    void drawOffers(const ImVec2& corner, float width) const;

    std::vector<std::string> offers_;
    std::optional<std::size_t> taken_;  // among offers_
    std::pair<std::string, std::size_t> offeredFor_;  // the text and the cursor
    std::string text_;
    std::size_t cursor_ = 0;
    int edition_ = 0;  // part of the id, so that ImGui drops its own copy of the text and its undo records
    bool wantsFocus_ = false;
    std::optional<std::pair<std::size_t, std::size_t>> selection_;
};

}  // namespace zs::ui
