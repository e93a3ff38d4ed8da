#include <re2/re2.h>

#include <cmath>

#include "core/base/embedded.h"
#include "tests/support/driver.h"
#include "ui/manual/markdown.h"

using namespace zs;
using namespace zs::test;

namespace {

/// Each field's format, in the order of its argument.
std::map<int, std::string> fieldsOf(const std::string& text) {
    static const RE2 kField(R"(\{(\d*)((?:[^{}]|\{\})*)\})");
    std::map<int, std::string> fields;
    re2::StringPiece rest(text);
    for (std::string number, format; RE2::FindAndConsume(&rest, kField, &number, &format);)
        fields[number.empty() ? static_cast<int>(fields.size()) : std::stoi(number)] = format;
    return fields;
}

double wcagContrast(ImU32 one, ImU32 other) {
    const auto luminance = [](ImU32 color) {
        const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(color);
        const auto linear = [](double part) {
            return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(parts.x) + 0.7152 * linear(parts.y) + 0.0722 * linear(parts.z) + 0.05;
    };
    return std::max(luminance(one), luminance(other)) / std::min(luminance(one), luminance(other));
}

}  // namespace

TEST_CASE("each translation takes the same values as its English") {
    const std::string catalogue = readFile("ui/zh_CN.po");
    const RE2 entry(R"re(msgid "(.+)"\nmsgstr "(.*)")re");
    re2::StringPiece rest(catalogue);
    int count = 0;
    for (std::string english, chinese; RE2::FindAndConsume(&rest, entry, &english, &chinese); ++count)
        CHECK_MESSAGE(fieldsOf(english) == fieldsOf(chinese), english);
    CHECK(count > 800);
}

TEST_CASE("the language follows the system or the setting, and a trace's text stays as it is") {
    Driver ui;
    ui.interface.systemLocale = "zh_CN.UTF-8";
    ui.openText("[" + zoneEvent("Help", 0, 100) + zoneEvent("渲染", 100, 100) + "]");
    CHECK(ui.shows("Help", "timeline"));
    CHECK(ui.shows("2 个区段", "timeline"));
    ui.choose("分析", "查找区段");
    ui.type(U"渲染");
    CHECK(ui.session().highlight.zones->size() == 1);
    ui.choose("帮助", "English / 简体中文");
    CHECK(ui.shows("Analyse"));
    CHECK(ui.shows("2 zones", "timeline"));

    for (const char* locale : {"zh-CN", "zh_SG", "zh-Hans-HK", "zh:en_HK"})
        CHECK(ui::languageOfLocale(locale) == ui::LanguageChoice::Chinese);
    for (const char* locale : {"", "C", "zh_TW.UTF-8", "zh-Hant", "en_GB:zh_CN"})
        CHECK(ui::languageOfLocale(locale) == ui::LanguageChoice::English);
}

TEST_CASE("the manual opens in the window, is searched, and its links are followed") {
    Driver ui;
    ui.click("Manual");
    ui.click("tours", "manual");
    CHECK(ui.shows("The hitch in a game", "manual"));
    ui.click("Search the manual");
    ui.type(U"percentiles interpolated");
    CHECK_FALSE(ui.shows("Formats", "manual"));
    ui.click(ui.all("Find zone", "manual").at(1).center());
    CHECK(ui.shows("Percentiles ", "manual"));
    CHECK_FALSE(ui.mentions("**"));
}

TEST_CASE("every link in the manual leads to a page and a heading") {
    int links = 0;
    const auto check = [&](const std::filesystem::path& page, const std::string& link) {
        if (link.empty() || link.starts_with("https://") || link == "LICENSE") return;
        const std::size_t mark = std::min(link.find('#'), link.size());
        const std::filesystem::path target =
            mark == 0 ? page : (page.parent_path() / link.substr(0, mark)).lexically_normal();
        const auto isTarget = [&](const ui::TextBlock& block) {
            return block.kind == ui::TextBlock::Kind::Heading &&
                   (mark == link.size() || ui::anchorOf(block.plain()) == link.substr(mark + 1));
        };
        CHECK_MESSAGE(std::ranges::any_of(ui::parseMarkdown(embeddedFile(target.generic_string())), isTarget), page,
                      ": ", link);
        ++links;
    };
    for (const EmbeddedFile& file : embeddedFiles()) {
        for (const ui::TextBlock& block : ui::parseMarkdown(file.name.ends_with(".md") ? file.bytes : "")) {
            for (const ui::Phrases& cell : block.cells) {
                for (const ui::Phrase& phrase : cell) check(file.name, phrase.link);
            }
        }
    }
    CHECK(links > 50);
}

TEST_CASE("text has a contrast of 4.5:1 in every theme") {
    using namespace ui::color;
    const Driver ui;
    Random random(17);
    for (const int variant : {0, 1, 2, 3}) {
        ui::applyTheme({1, variant % 2 == 1, variant >= 2});
        for (const ImU32 ground : {kCanvas, kPanel, kBar, kControl, kSelected}) {
            for (const ImU32 ink :
                 {kText, kMuted, kFaint, kAccent, kHighlight, kWarning, kError, kGood, kFlow, kSample})
                CHECK(wcagContrast(ink, ground) >= 4.5);
        }
        for (const ImU32 ground : {kControlHover, kAccentFill}) CHECK(wcagContrast(kText, ground) >= 4.5);
        for (int count = 0; count < 2000; ++count) {
            const ImU32 any = ui::rgb(static_cast<std::uint32_t>(random.below(1 << 24)));
            CHECK(wcagContrast(ui::textColorOn(any), any) >= 4.499);
            CHECK(wcagContrast(ui::readable(any), kSelected) >= 4.499);
        }
    }
}
