#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace zs::ui {

/// Text in one style.
struct Phrase {
    std::string text;
    bool isBold = false;
    bool isCode = false;
    std::string link;  ///< As it is written; empty for none.
};
using Phrases = std::vector<Phrase>;

struct TextBlock {
    enum class Kind : std::uint8_t { Paragraph, Heading, Item, Code, Table };

    /// All its words, with no style.
    [[nodiscard]] std::string plain() const;

    Kind kind = Kind::Paragraph;
    std::string marker;  ///< An item's number or dash.
    std::size_t columns = 1;
    std::vector<Phrases> cells{1};  ///< Row by row. Only a table has more than one.
};

/// Pictures are left out: they show the window that the reader has open.
std::vector<TextBlock> parseMarkdown(std::string_view source);

/// What a link to this heading ends in, after its `#`.
std::string anchorOf(std::string_view heading);

}  // namespace zs::ui
