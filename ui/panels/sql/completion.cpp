#include "ui/panels/sql/completion.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <set>

#include "ui/widgets/code_editor.h"

namespace zs::ui {

std::vector<std::string> completionsFor(std::string_view script, std::size_t cursor,
                                        std::span<const sql::TableSchema> schema) {
    constexpr std::size_t kMostShown = 8;
    const std::string all = absl::AsciiStrToLower(std::string(script));
    const std::size_t start = wordStart(all, cursor);
    const std::string typed = all.substr(start, cursor - start);
    const bool isQuoted = std::ranges::count(script.substr(0, start), '\'') % 2 == 1;
    if (typed.empty() || isQuoted) return {};
    const std::set<std::string> words = absl::StrSplit(all, absl::ByAnyChar(" \t\r\n,;()."));
    const std::string before(absl::StripTrailingAsciiWhitespace({all.data(), start}));
    const bool wantsTable = before.ends_with("from") || before.ends_with("join");
    const bool namesTable =
        std::ranges::any_of(schema, [&](const sql::TableSchema& table) { return words.contains(table.name); });

    std::set<std::tuple<bool, std::size_t, std::string>> found;
    const auto offer = [&](const std::string& name, bool isLikely) {
        if (name.starts_with(typed)) found.emplace(!isLikely, name.size(), name);
    };
    for (const sql::TableSchema& table : schema) {
        if (!before.ends_with('.')) offer(table.name, wantsTable);
        if (wantsTable || (namesTable && !words.contains(table.name))) continue;
        for (const auto& column : table.columns) offer(column.first, true);
    }
    std::vector<std::string> names;
    for (const auto& [isUnlikely, length, name] : found) {
        if (name != typed && names.size() < kMostShown && std::ranges::count(names, name) == 0) names.push_back(name);
    }
    return names;
}

}  // namespace zs::ui
