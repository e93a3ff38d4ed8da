#include "ui/widgets/table_copy.h"

#include "core/base/csv.h"
#include "core/base/numbers.h"
#include "core/base/units.h"

namespace zs::ui {
namespace {

void addLine(std::span<const std::string> cells, bool toFile, std::string& text) {
    for (const std::string& cell : cells) {
        if (&cell != cells.data()) text += toFile ? ',' : '\t';
        const bool isNumber = cell.find_first_not_of("+-.0123456789") == std::string::npos && parseReal(cell);
        text += isNumber || cell.empty() ? cell : csvText(cell, toFile);
    }
    text += toFile ? "\r\n" : "\n";
}

/// Leaves a number that a spreadsheet can sum. Its unit goes to the column's title.
void takeUnit(std::string& cell, std::string& title) {
    if (cell == "–") cell.clear();
    for (const std::string_view unit : {" ns", " B", "%"}) {
        const std::string number =
            cell.substr(cell.starts_with('+') ? 1 : 0, cell.size() - unit.size() - (cell.starts_with('+') ? 1 : 0));
        if (!cell.ends_with(unit) || !parseReal(number)) continue;
        if (!title.ends_with(')')) title.append(" (").append(unit.substr(unit.size() > 1 ? 1 : 0)).append(")");
        cell = number;
    }
}

}  // namespace

void copyRows(const ListTable::Contents& contents, Exports::TableCopy& copy) {
    constexpr std::size_t kRowsPerFrame = 10'000;
    if (copy.next == 0 || copy.rows != contents.rows) {
        copy = {copy.table, copy.toFile, contents.rows};
        for (const ListColumn& column : contents.columns) {
            if (*column.title != '\0') copy.titles.emplace_back(column.title);
        }
    }
    std::vector<std::string> cells;
    const ExactFigures exact;
    Exports::get().cells = &cells;
    for (const std::size_t end = std::min(copy.rows, copy.next + kRowsPerFrame); copy.next < end; cells.clear()) {
        contents.drawRow(copy.next++);
        for (std::size_t index = 0; index < std::min(cells.size(), copy.titles.size()); ++index) {
            if (contents.columns[index].width > 0) takeUnit(cells[index], copy.titles[index]);
        }
        addLine(cells, copy.toFile, copy.text);
    }
    Exports::get().cells = nullptr;
    if (copy.next < copy.rows) return;
    std::string header;
    addLine(copy.titles, copy.toFile, header);
    copy.text.insert(0, header);
    Exports::get().finish();
}

}  // namespace zs::ui
