#include "ui/panels/zone/source_lines.h"

#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include "core/base/text.h"
#include "ui/widgets/layout.h"

namespace zs::ui {

void drawSourceLines(const Trace& trace, const Site& site) {
    constexpr std::uint32_t kBefore = 3;
    constexpr std::uint32_t kAfter = 7;
    const auto file = trace.info.sourceFiles.find(site.file);
    if (file == trace.info.sourceFiles.end() || site.line == 0) return;
    heading(tr("Source"));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(10), px(1)});
    std::string_view rest = trace.strings[file->second];
    for (std::uint64_t number = 1; !rest.empty() && number <= std::uint64_t{site.line} + kAfter; ++number) {
        const std::string_view line = takeUntil(rest, '\n');
        if (number + kBefore < site.line) continue;
        const std::string shown = absl::StrReplaceAll(std::string(line), {{"\t", "    "}, {"\r", ""}});
        text(fmt::format("{:>4}", number), number == site.line ? color::kAccent : color::kFaint, Face::Code);
        ImGui::SameLine();
        text(shown, number == site.line ? color::kText : color::kMuted, Face::Code);
    }
    ImGui::PopStyleVar();
}

}  // namespace zs::ui
