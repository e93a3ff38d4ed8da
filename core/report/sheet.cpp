#include "core/report/sheet.h"

#include "core/base/csv.h"

namespace zs::report {
namespace {

template <class CellOf>
std::string sheetLine(const ResultTable& table, Sheet::Form form, CellOf cellOf) {
    constexpr std::size_t kUsualCellBytes = 16;
    std::string line;
    line.reserve(table.columns.size() * kUsualCellBytes);
    for (const ResultColumn& column : table.columns) {
        if (&column != table.columns.data()) line += form == Sheet::Form::Tabs ? '\t' : ',';
        const Cell cell = cellOf(column);
        if (const auto text = textIn(cell)) line += csvText(*text, form == Sheet::Form::Csv);
        else if (!isNull(cell)) line += exactNumber(cell, column.type);
    }
    line += form == Sheet::Form::Csv ? "\r\n" : "\n";
    return line;
}

const char* unitAfterTitle(ColumnType type) {
    switch (type) {
        case ColumnType::Duration:
        case ColumnType::DurationChange:
        case ColumnType::Time: return " (ns)";
        case ColumnType::Bytes: return " (B)";
        case ColumnType::Share:
        case ColumnType::Change: return " (%)";
        default: return "";
    }
}

}  // namespace

std::string Sheet::keys(const ResultTable& table) const {
    return sheetLine(table, form, [](const ResultColumn& column) { return column.key; });
}

std::string Sheet::titles(const ResultTable& table) const {
    return sheetLine(table, form,
                     [](const ResultColumn& column) { return column.title + unitAfterTitle(column.type); });
}

std::string Sheet::row(const ResultTable& table, std::size_t number) const {
    return sheetLine(table, form, [&](const ResultColumn& column) {
        Cell cell = column.cell(number);
        if (auto* time = std::get_if<Nanos>(&cell); time != nullptr && column.type == ColumnType::Time) *time -= origin;
        return cell;
    });
}

}  // namespace zs::report
