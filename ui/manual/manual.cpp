#include "ui/manual/manual.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include "core/analysis/text_match.h"
#include "core/base/embedded.h"
#include "core/base/error.h"
#include "core/platform/desktop.h"
#include "ui/manual/block_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/probe.h"
#include "ui/widgets/text.h"

namespace zs::ui {

void Manual::read() {
    for (const EmbeddedFile& file : embeddedFiles()) {
        if (file.name.ends_with(".md")) pages_.push_back({std::string(file.name), parseMarkdown(file.bytes)});
    }
    const std::string_view index = embeddedFile("docs/README.md");
    std::ranges::stable_sort(pages_, {}, [&](const Page& page) {
        return page.path == "docs/README.md" ? 0 : index.find("(" + page.path.substr(page.path.find('/') + 1));
    });
    for (std::size_t page = 0; page < pages_.size(); ++page) {
        const std::vector<TextBlock>& blocks = pages_[page].blocks;
        for (std::size_t block = 0; block < blocks.size(); ++block) {
            if (block == 0 || blocks[block].kind == TextBlock::Kind::Heading) sections_.push_back({page, block});
            sections_.back().words += blocks[block].plain() + " ";
        }
    }
}

void Manual::open(const std::string& target) {
    if (pages_.empty()) read();
    takesKeys_ = !std::exchange(isOpen_, true);
    const std::size_t mark = std::min(target.find('#'), target.size());
    const auto page = std::ranges::find(pages_, target.substr(0, mark), &Page::path);
    if (page == pages_.end()) return;

    const auto heading = std::ranges::find_if(page->blocks, [&](const TextBlock& block) {
        return block.kind == TextBlock::Kind::Heading && "#" + anchorOf(block.plain()) == target.substr(mark);
    });
    turnTo(page - pages_.begin(), heading == page->blocks.end() ? 0 : heading - page->blocks.begin());
}

void Manual::turnTo(std::size_t page, std::size_t block) {
    trail_.emplace_back(std::exchange(page_, page), topBlock_);
    scrollTo_ = block;
}

void Manual::follow(const std::string& link, std::string& notice) try {
    const std::filesystem::path own = pages_[page_].path;
    if (link.starts_with("https://")) openOnDesktop(link);
    else
        open(link.starts_with('#') ? own.generic_string() + link
                                   : (own.parent_path() / link).lexically_normal().generic_string());
} catch (const Error& error) {
    notice = error.what();
}

void Manual::draw(std::string& notice) {
    if (!isOpen_) return;
    Rect rect = beginFloating("manual", box_, {940, 660});
    Probe::record("manual", rect);
    Rect top = rect.cutTop(px(40));
    Rect list = rect.cutLeft(std::min(px(230), rect.width() / 3));
    ImGui::SetCursorScreenPos({top.min.x + px(10), top.min.y + px(9)});
    const bool entered = textField(tr("Search the manual"), search_, list.width() - px(20),
                                   std::exchange(takesKeys_, false) ? Focus::SelectAll : Focus::Keep);
    ImGui::SameLine(list.width() + px(14));
    ImGui::BeginDisabled(trail_.empty());
    if (button(icon::kBack, tr("Back"), {}, Look::Flat)) {
        std::tie(page_, scrollTo_) = trail_.back();
        trail_.pop_back();
    }
    ImGui::EndDisabled();
    ImGui::SameLine(top.width() - buttonWidth(icon::kClose, "") - px(6));
    if (button(icon::kClose, "", tr("Close the manual"), Look::Flat)) close();
    fill(*ImGui::GetWindowDrawList(), list.cutRight(1), color::kBorder);

    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(14), px(4)});
    ImGui::SetCursorScreenPos(list.min);
    beginRegion("contents", list.size(), Region::Page);
    if (search_.empty()) drawContents();
    else drawHits(entered);
    ImGui::EndChild();
    ImGui::SetCursorScreenPos(rect.min);
    beginRegion("page", rect.size(), Region::Page);
    drawPage(notice);
    ImGui::EndChild();
    ImGui::PopStyleVar();
    ImGui::End();
}

void Manual::drawContents() {
    for (std::size_t page = 0; page < pages_.size(); ++page) {
        if (!pages_[page].path.starts_with("docs/")) continue;
        if (link(static_cast<int>(page), pages_[page].blocks[0].plain(), {}, page == page_)) open(pages_[page].path);
    }
}

void Manual::drawHits(bool takesFirst) {
    const WordFilter filter(search_);
    int hits = 0;
    std::optional<std::size_t> last;
    for (const Section& section : sections_) {
        if (!filter(section.words)) continue;
        const std::vector<TextBlock>& blocks = pages_[section.page].blocks;
        if (std::exchange(last, section.page) != section.page) text(blocks[0].plain(), color::kMuted, Face::Small);
        ImGui::Indent(px(10));
        if (link(hits++, blocks[section.block].plain()) || std::exchange(takesFirst, false))
            turnTo(section.page, section.block);
        ImGui::Unindent(px(10));
    }
    if (hits == 0) paragraph(tr("No page has these words."), color::kMuted);
}

void Manual::drawPage(std::string& notice) {
    const std::vector<std::string> lit =
        absl::StrSplit(absl::AsciiStrToLower(search_), absl::ByAnyChar(" \""), absl::SkipEmpty());
    const std::vector<TextBlock>& blocks = pages_[page_].blocks;
    const std::optional<std::size_t> wanted = std::exchange(scrollTo_, std::nullopt);
    std::optional<std::string> clicked;
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        if (block == wanted) ImGui::SetScrollY(block == 0 ? 0 : ImGui::GetCursorPosY());
        if (block == 0 || ImGui::GetCursorPosY() <= ImGui::GetScrollY()) topBlock_ = block;
        ImGui::PushID(&blocks[block]);
        if (block == 0) paragraph(blocks[0].plain(), color::kText, Face::Title);
        else if (std::optional<std::string> own = drawTextBlock(blocks[block], lit)) clicked = std::move(own);
        ImGui::PopID();
    }
    if (clicked) follow(*clicked, notice);
}

}  // namespace zs::ui
