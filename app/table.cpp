#include "app/table.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/report/sheet.h"

namespace zs::app {
namespace {

using report::isNull;
using report::ResultColumn;
using report::textIn;

std::string asJson(const Cell& cell) {
    const auto text = textIn(cell);
    if (!text) return isNull(cell) ? "null" : report::exactNumber(cell, ColumnType::Plain);
    // Only the ASCII form escapes DEL and the C1 controls.
    return nlohmann::json(*text).dump(-1, ' ', hasControls(*text), nlohmann::json::error_handler_t::replace);
}

std::string asText(const Cell& cell, ColumnType type, Nanos origin = 0) {
    if (const auto text = textIn(cell)) return printable(*text);
    // Counts go without commas, so that `sort -n` and `awk` can read them.
    return report::cellText(cell, type == ColumnType::Count ? ColumnType::Plain : type, TimeUnit::Automatic, origin);
}

std::string heading(std::string_view key) {
    if (key.ends_with("_ns")) key.remove_suffix(3);
    std::string text(key);
    std::ranges::replace(text, '_', ' ');
    return text;
}

void printCsv(Console& console, const ResultTable& table) {
    const report::Sheet sheet{console.outIsTerminal ? report::Sheet::Form::CsvOnTerminal : report::Sheet::Form::Csv};
    console.out << sheet.keys(table);
    table.forEachRow([&](std::size_t row) { console.out << sheet.row(table, row); });
}

void printText(Console& console, const ResultTable& table, TextLayout layout) {
    // One long name would push every row's figures off the screen, so it overflows its own row instead.
    constexpr std::size_t kMaxPadding = 60;
    struct Shown {
        const ResultColumn* column = nullptr;
        std::size_t width = 0;
        bool hasValues = false;
        bool alignsLeft = false;
    };
    const auto title = [&](const ResultColumn& column) {
        return layout.isVerbatim ? printable(column.key) : heading(column.key);
    };
    const auto textOf = [&](const Cell& cell, ColumnType type) {
        return layout.isVerbatim && isNull(cell) ? "NULL" : asText(cell, type, layout.origin);
    };
    std::vector<Shown> shown;
    shown.reserve(table.columns.size());
    for (const ResultColumn& column : table.columns) {
        const bool hasSign = column.type == ColumnType::Change || column.type == ColumnType::DurationChange;
        shown.push_back({&column, terminalWidth(title(column)), layout.isVerbatim, hasSign});
    }
    table.forEachRow([&](std::size_t row) {
        for (Shown& own : shown) {
            const Cell cell = own.column->cell(row);
            own.width = std::max(own.width, std::min(terminalWidth(textOf(cell, own.column->type)), kMaxPadding));
            own.hasValues = own.hasValues || !isNull(cell);
            own.alignsLeft = own.alignsLeft || textIn(cell);
        }
    });
    std::erase_if(shown, [](const Shown& own) { return !own.hasValues; });
    if (shown.empty()) console.err << "note: there is nothing to list\n";
    const auto printLine = [&](const auto& textFor) {
        std::string line;
        for (const Shown& own : shown) {
            const std::string text = textFor(*own.column);
            const std::string padding(own.width - std::min(own.width, terminalWidth(text)), ' ');
            line += (own.alignsLeft ? text + padding : padding + text) + "  ";
        }
        line.erase(line.find_last_not_of(' ') + 1);
        if (!line.empty()) console.out << line << '\n';
    };
    printLine(title);
    table.forEachRow([&](std::size_t row) {
        printLine([&](const ResultColumn& column) { return textOf(column.cell(row), column.type); });
    });
}

}  // namespace

void TableFormat::declare(Flags& flags) {
    flags.flag("--csv", csv_, "Print CSV (RFC 4180)");
    flags.flag("--json", json_, "Print JSON, the exact form");
    flags.exclusive("--csv", "--json");
}

void TableFormat::print(Console& console, const ResultTable& table, TextLayout layout) const {
    if (csv_) return printCsv(console, table);
    if (!json_) return printText(console, table, layout);
    printJsonRows(console.out, table);
    console.out << '\n';
}

void printJsonRows(std::ostream& out, const ResultTable& table) {
    // A join can give two columns one name, and a reader of JSON would keep only one of them.
    std::vector<std::string> keys;
    for (const ResultColumn& column : table.columns) {
        std::string unique = asJson(column.key);
        for (int number = 1; std::ranges::count(keys, unique) > 0; ++number)
            unique = asJson(fmt::format("{}:{}", column.key, number));
        keys.push_back(std::move(unique));
    }
    bool any = false;
    out << '[';
    table.forEachRow([&](std::size_t row) {
        out << (std::exchange(any, true) ? ",\n  {" : "\n  {");
        for (std::size_t index = 0; index < keys.size(); ++index)
            out << (index == 0 ? "" : ", ") << keys[index] << ": " << asJson(table.columns[index].cell(row));
        out << '}';
    });
    out << (any ? "\n]" : "]");
}

void printJsonFields(std::ostream& out, std::span<const Field> fields) {
    for (const Field& field : fields) out << '"' << field.key << "\": " << asJson(field.value) << ",\n";
}

void printTextFields(std::ostream& out, std::span<const Field> fields) {
    for (const Field& field : fields) {
        if (!isNull(field.value))
            out << fmt::format("{:<15} {}\n", heading(field.key), asText(field.value, field.type));
    }
}

}  // namespace zs::app
