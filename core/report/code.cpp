#include "core/report/code.h"

#include "core/base/text.h"
#include "core/report/tables.h"

namespace zs::report {
namespace {

void addCostColumns(ResultTable& table, SampleUnit unit, const std::function<CodeCosts::Cost(std::size_t)>& costOf) {
    for (const auto& [key, title, member] : {std::tuple("total_", translatable("Total"), &CodeCosts::Cost::total),
                                             std::tuple("self_", translatable("Self"), &CodeCosts::Cost::self)}) {
        table.columns.push_back({std::string(key) + kSampleUnitNames[raw(unit)], title, typeOf(unit),
                                 [costOf, own = member](std::size_t row) {
                                     return costOf(row).*own > 0 ? Cell(costOf(row).*own) : Cell();
                                 }});
    }
}

}  // namespace

ResultTable sourceTable(const CodeCosts& costs, std::size_t file, const SourceText& text) {
    constexpr std::size_t kMostLines = kMostSourceBytes;
    const CodeCosts::File& own = costs.files[file];
    ResultTable table{
        .rows = std::min<std::size_t>(
            std::max<std::size_t>(text.lines.size(), own.lines.empty() ? 0 : own.lines.rbegin()->first), kMostLines)};
    addCostColumns(table, costs.unit, [&](std::size_t row) {
        const auto found = own.lines.find(static_cast<std::uint32_t>(row + 1));
        return found != own.lines.end() ? found->second : CodeCosts::Cost();
    });
    table.columns.push_back(
        {"line", translatable("Line"), ColumnType::Plain, [](std::size_t row) { return toCell(row + 1); }});
    table.columns.push_back({"text", translatable("Source"), ColumnType::Text, [&](std::size_t row) {
                                 return row < text.lines.size() ? Cell(std::string_view(text.lines[row])) : Cell();
                             }});
    return table;
}

ResultTable assemblyTable(const CodeCosts& costs) {
    const std::vector<CodeCosts::Instruction>& all = costs.instructions;
    ResultTable table{.rows = all.size()};
    addCostColumns(table, costs.unit, [&](std::size_t row) { return all[row].cost; });
    table.columns.push_back({"offset", translatable("Offset"), ColumnType::Text,
                             [&](std::size_t row) { return Cell(fmt::format("{:#x}", all[row].offset)); }});
    table.columns.push_back({"text", translatable("Assembly"), ColumnType::Text,
                             [&](std::size_t row) { return Cell(std::string_view(all[row].text)); }});
    table.columns.push_back({"location", translatable("Location"), ColumnType::Text, [&](std::size_t row) {
                                 return all[row].places.empty()
                                            ? Cell()
                                            : Cell(fmt::format("{}:{}",
                                                               fileName(costs.files[all[row].places[0].first].path),
                                                               all[row].places[0].second));
                             }});
    return table;
}

std::string remarkOn(const SourceText& text, std::string_view path, const Language& tr) {
    using enum SourceText::State;
    switch (text.state) {
        case Missing: return tr("{} is not in the trace, and was not found on this machine.", path);
        case NotText: return tr("{} is not UTF-8 text.", text.file.string());
        case TooLarge: return tr("{} is over {}.", text.file.string(), formatBytes(kMostSourceBytes));
        default:
            return text.isNewer ? tr("{} is newer than the trace, so its lines may have moved.", fileName(path)) : "";
    }
}

}  // namespace zs::report
