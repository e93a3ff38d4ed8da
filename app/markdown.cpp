#include "app/markdown.h"

#include "core/base/text.h"

namespace zs::app {

std::string markdownText(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        if (c == '@') escaped += "@&#8203;";
        else
            escaped.append(std::string_view("\\`*_[]<>|~#&$!:").find(c) != std::string_view::npos ? "\\" : "")
                .push_back(c);
    }
    return escaped;
}

void printMarkdownTable(std::ostream& out, const ResultTable& table, Nanos origin) {
    std::vector<std::string> lines(table.rows + 2, "|");
    for (const report::ResultColumn& column : table.columns) {
        std::vector<std::string> cells(table.rows);
        for (std::size_t row = 0; row < table.rows; ++row)
            cells[row] = markdownText(report::cellText(column.cell(row), column.type, TimeUnit::Automatic, origin));
        if (std::ranges::all_of(cells, [](const std::string& cell) { return cell.empty(); })) continue;
        lines[0] += " " + column.title + " |";
        lines[1] += column.type == ColumnType::Text ? " --- |" : " ---: |";
        for (std::size_t row = 0; row < table.rows; ++row) lines[row + 2] += " " + cells[row] + " |";
    }
    for (const std::string& line : lines) out << line << '\n';
}

}  // namespace zs::app
