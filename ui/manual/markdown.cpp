#include "ui/manual/markdown.h"

#include <absl/strings/ascii.h>
#include <md4c.h>

#include <new>

namespace zs::ui {
namespace {

class BlockCollector {
public:
    void enterBlock(MD_BLOCKTYPE type, void* detail) {
        using Kind = TextBlock::Kind;
        const bool startsItem = !blocks.empty() && blocks.back().kind == Kind::Item && blocks.back().cells[0].empty();
        switch (type) {
            case MD_BLOCK_UL: number_ = 0; break;
            case MD_BLOCK_OL: number_ = static_cast<MD_BLOCK_OL_DETAIL*>(detail)->start; break;
            case MD_BLOCK_LI:
                blocks.push_back({Kind::Item, number_ == 0 ? "–" : std::to_string(number_++) + "."});
                break;
            case MD_BLOCK_H: blocks.push_back({Kind::Heading}); break;
            case MD_BLOCK_CODE: blocks.push_back({Kind::Code}); break;
            case MD_BLOCK_TABLE:
                blocks.push_back({Kind::Table, {}, static_cast<MD_BLOCK_TABLE_DETAIL*>(detail)->col_count, {}});
                break;
            case MD_BLOCK_TH:
            case MD_BLOCK_TD: blocks.back().cells.emplace_back(); break;
            case MD_BLOCK_P: blocks.resize(blocks.size() + (startsItem ? 0 : 1)); break;
            default: break;
        }
    }

    void changeStyle(MD_SPANTYPE type, void* detail, bool begins) {
        if (type == MD_SPAN_STRONG || type == MD_SPAN_EM) style_.isBold = begins;
        if (type == MD_SPAN_CODE) style_.isCode = begins;
        if (type == MD_SPAN_IMG) inPicture_ = begins;
        if (type != MD_SPAN_A) return;
        const MD_ATTRIBUTE& target = static_cast<MD_SPAN_A_DETAIL*>(detail)->href;
        style_.link.assign(target.text, begins ? target.size : 0);
    }

    void addText(MD_TEXTTYPE type, std::string_view words) {
        if (inPicture_) return;
        style_.text = type == MD_TEXT_SOFTBR ? " " : words;
        blocks.back().cells.back().push_back(style_);
    }

    std::vector<TextBlock> blocks;

private:
    Phrase style_;
    unsigned number_ = 0;
    bool inPicture_ = false;
};

/// No exception may cross md4c's frames.
template <class Step>
int collect(void* collector, Step step) noexcept try {
    step(*static_cast<BlockCollector*>(collector));
    return 0;
} catch (const std::exception&) {
    return 1;
}

}  // namespace

std::string TextBlock::plain() const {
    std::string words;
    for (const Phrases& cell : cells) {
        if (!words.empty()) words += ' ';
        for (const Phrase& phrase : cell) words += phrase.text;
    }
    return words;
}

std::vector<TextBlock> parseMarkdown(std::string_view source) {
    const MD_PARSER parser{
        .flags = MD_FLAG_TABLES | MD_FLAG_NOHTML,
        .enter_block = [](MD_BLOCKTYPE type, void* detail,
                          void* own) { return collect(own, [&](BlockCollector& to) { to.enterBlock(type, detail); }); },
        .leave_block = [](MD_BLOCKTYPE, void*, void*) { return 0; },
        .enter_span =
            [](MD_SPANTYPE type, void* detail, void* own) {
                return collect(own, [&](BlockCollector& to) { to.changeStyle(type, detail, true); });
            },
        .leave_span =
            [](MD_SPANTYPE type, void* detail, void* own) {
                return collect(own, [&](BlockCollector& to) { to.changeStyle(type, detail, false); });
            },
        .text = [](MD_TEXTTYPE type, const MD_CHAR* words, MD_SIZE size,
                   void* own) { return collect(own, [&](BlockCollector& to) { to.addText(type, {words, size}); }); }};
    BlockCollector collector;
    if (md_parse(source.data(), static_cast<MD_SIZE>(source.size()), &parser, &collector) != 0) throw std::bad_alloc();
    std::erase_if(collector.blocks, [](const TextBlock& block) { return block.plain().empty(); });
    return std::move(collector.blocks);
}

std::string anchorOf(std::string_view heading) {
    std::string anchor;
    for (const char c : heading) {
        if (c == ' ' || c == '-') anchor += '-';
        else if (absl::ascii_isalnum(c) || c == '_') anchor += absl::ascii_tolower(c);
    }
    return anchor;
}

}  // namespace zs::ui
