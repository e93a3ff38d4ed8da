#include "ui/manual/block_view.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <cmath>

#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

class Typesetter {
public:
    explicit Typesetter(const std::vector<std::string>& lit) : lit_(lit) {}

    /// As one item, wrapped at its spaces.
    void set(const Phrases& phrases, bool isTitle) {
        const Rect area = Rect::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, 0});
        ImVec2 pen = area.min;
        bool mayBreak = false;
        for (const Phrase& phrase : phrases) {
            const Face face = phrase.isCode ? Face::Code : phrase.isBold || isTitle ? Face::Bold : Face::Regular;
            for (std::string_view rest = phrase.text; !rest.empty();) {
                const std::string_view word = rest.substr(0, std::min(rest.find(' '), rest.size() - 1) + 1);
                rest.remove_prefix(word.size());
                const float width = textWidth(word, face);
                if (pen.x + width > area.max.x + (mayBreak ? 0 : px(6)) && pen.x > area.min.x)
                    pen = {area.min.x, pen.y + lineHeight()};
                put(phrase, word, face, Rect::at(pen, {std::min(width, area.width()), lineHeight()}));
                pen.x += width;
                mayBreak = word.ends_with(' ');
            }
        }
        ImGui::Dummy({0, pen.y + lineHeight() - area.min.y});
    }

    std::optional<std::string> clicked;

private:
    static float lineHeight() { return px(20); }

    void put(const Phrase& phrase, std::string_view word, Face face, const Rect& rect) {
        if (!ImGui::IsRectVisible(rect.min, rect.max)) return;
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        const std::string lower = absl::AsciiStrToLower(std::string(word));
        const bool isLit =
            std::ranges::any_of(lit_, [&](const std::string& each) { return lower.find(each) != std::string::npos; });
        if (isLit) fill(draw, rect, color::kLit, px(2));
        const bool hovered = !phrase.link.empty() &&
                             ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                             rect.contains(ImGui::GetIO().MousePos);
        if (hovered) fill(draw, Rect(rect).cutBottom(px(1)), color::kAccent);
        if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) clicked = phrase.link;
        const ImU32 ink = isLit                  ? textColorOn(color::kLit)
                          : !phrase.link.empty() ? color::kAccent
                          : phrase.isCode        ? color::kSample
                                                 : color::kText;
        drawText(draw, {rect.min.x, std::round(rect.center().y - textHeight(face) / 2)}, word, ink, face,
                 rect.width() + 1);
    }

    const std::vector<std::string>& lit_;
};

void drawTable(const TextBlock& table, Typesetter& setter) {
    // By the root of a column's text, so that a narrow one still holds its words.
    std::vector<float> lengths(table.columns, 8);
    for (std::size_t index = 0; index < table.cells.size(); ++index) {
        std::size_t length = 0;
        for (const Phrase& phrase : table.cells[index]) length += phrase.text.size();
        lengths[index % table.columns] = std::max(lengths[index % table.columns], static_cast<float>(length));
    }
    if (!ImGui::BeginTable("table", static_cast<int>(table.columns),
                           ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_NoClip))
        return;
    for (const float length : lengths)
        ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, std::sqrt(length));
    for (std::size_t index = 0; index < table.cells.size(); ++index) {
        ImGui::TableNextColumn();
        setter.set(table.cells[index], index < table.columns);
    }
    ImGui::EndTable();
}

}  // namespace

std::optional<std::string> drawTextBlock(const TextBlock& block, const std::vector<std::string>& lit) {
    Typesetter setter(lit);
    switch (block.kind) {
        case TextBlock::Kind::Heading:
            ImGui::Spacing();
            heading(block.plain());
            break;
        case TextBlock::Kind::Table: drawTable(block, setter); break;
        case TextBlock::Kind::Code:
            ImGui::Indent(px(14));
            paragraph(block.plain(), color::kSample, Face::Code);
            ImGui::Unindent(px(14));
            break;
        case TextBlock::Kind::Item:
            drawText(*ImGui::GetWindowDrawList(),
                     {ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y + px(2)}, block.marker,
                     color::kMuted);
            ImGui::Indent(px(20));
            setter.set(block.cells[0], false);
            ImGui::Unindent(px(20));
            break;
        case TextBlock::Kind::Paragraph: setter.set(block.cells[0], false);
    }
    return setter.clicked;
}

}  // namespace zs::ui
