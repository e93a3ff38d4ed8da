#include "ui/panels/source/code_line.h"

#include <re2/re2.h>

#include <cmath>

#include "core/base/text.h"
#include "ui/widgets/probe.h"
#include "ui/widgets/text.h"

namespace zs::ui {

void drawCodeLine(std::string_view line) {
    constexpr std::size_t kMostShown = 400;
    static const RE2 kToken(
        R"re((//.*|/\*.*?(?:\*/|$)|# .*)|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d[\w.']*)|)re"
        R"re(((?:if|else|elif|for|while|do|switch|case|break|continue|return|try|catch|throw|class|struct|enum|namespace|template|const|constexpr|static|)re"
        R"re(auto|void|int|long|double|float|bool|char|unsigned|new|def|fn|func|function|let|var|mut|import|in|async|await|true|false|#\w+)\b)|(\w+|\s+|.))re");
    const std::string shown = drawable(line.substr(0, kMostShown));
    ImVec2 corner = ImGui::GetCursorScreenPos();
    const float right = corner.x + ImGui::GetContentRegionAvail().x;
    Probe::record(trimmed(shown), Rect::at(corner, {right - corner.x, textHeight(Face::Code)}));
    corner.y += std::round((textHeight() - textHeight(Face::Code)) / 2);
    std::array<re2::StringPiece, 4> parts;
    for (re2::StringPiece rest(shown);
         corner.x < right && RE2::Consume(&rest, kToken, &parts[0], &parts[1], &parts[2], &parts[3]);) {
        const auto kind = static_cast<std::size_t>(
            std::ranges::find_if(parts, [](re2::StringPiece part) { return !part.empty(); }) - parts.begin());
        corner.x += drawText(*ImGui::GetWindowDrawList(), corner, {parts[kind].data(), parts[kind].size()},
                             std::array{color::kMuted, color::kGood, color::kAccent, color::kText}[kind], Face::Code);
    }
    ImGui::Dummy({0, textHeight()});
}

}  // namespace zs::ui
