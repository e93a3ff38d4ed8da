#include "app/table.h"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base/csv.h"
#include "core/base/text.h"
#include "core/base/units.h"

namespace zs::app {
namespace {

/// The digits of a cell that is neither NULL nor text.
std::string digitsOf(const Cell& cell) {
    if (const auto* duration = std::get_if<DurationCell>(&cell)) return std::to_string(duration->value);
    if (const auto* instant = std::get_if<InstantCell>(&cell)) return std::to_string(instant->value);
    if (const auto* real = std::get_if<double>(&cell))
        return std::isinf(*real) ? (*real < 0 ? "-9e999" : "9e999") : fmt::format("{}", *real);
    return std::to_string(std::get<std::int64_t>(cell));
}

bool isNull(const Cell& cell) { return cell.index() == 0; }

std::string asJson(const Cell& cell) {
    const auto* text = std::get_if<std::string>(&cell);
    if (text == nullptr) return isNull(cell) ? "null" : digitsOf(cell);
    // Only the ASCII form escapes DEL and the C1 controls.
    return nlohmann::json(*text).dump(-1, ' ', hasControls(*text), nlohmann::json::error_handler_t::replace);
}

std::string asCsv(const Cell& cell, bool toTerminal) {
    const auto* text = std::get_if<std::string>(&cell);
    return text != nullptr ? csvText(*text, !toTerminal) : isNull(cell) ? "" : digitsOf(cell);
}

std::string asText(const Cell& cell) {
    if (const auto* text = std::get_if<std::string>(&cell)) return printable(*text);
    if (const auto* duration = std::get_if<DurationCell>(&cell))
        return duration->value < 0 ? "unfinished" : formatDuration(duration->value);
    if (const auto* instant = std::get_if<InstantCell>(&cell)) return formatInstant(instant->value - instant->origin);
    return isNull(cell) ? "" : digitsOf(cell);
}

std::string heading(std::string_view key) {
    if (key.ends_with("_ns")) key.remove_suffix(3);
    std::string text(key);
    std::ranges::replace(text, '_', ' ');
    return text;
}

void printCsv(Console& console, const Table& table) {
    const char* lineEnd = console.outIsTerminal ? "\n" : "\r\n";
    for (const std::string_view& key : table.keys)
        console.out << (&key == table.keys.data() ? "" : ",") << csvText(key, !console.outIsTerminal);
    console.out << lineEnd;
    table.rows({[&](std::span<const Cell> cells) {
        for (const Cell& cell : cells)
            console.out << (&cell == cells.data() ? "" : ",") << asCsv(cell, console.outIsTerminal);
        console.out << lineEnd;
    }});
}

void printText(Console& console, const Table& table) {
    // One long name would push every row's figures off the screen, so it overflows its own row instead.
    constexpr std::size_t kMaxPadding = 60;
    struct Layout {
        std::size_t width = 0;
        bool used = false;
        bool isText = false;
    };
    std::vector<Layout> columns;
    columns.reserve(table.keys.size());
    const auto title = [&](std::string_view key) { return table.isVerbatim ? printable(key) : heading(key); };
    const auto shown = [&](const Cell& cell) { return table.isVerbatim && isNull(cell) ? "NULL" : asText(cell); };
    for (const std::string_view key : table.keys)
        columns.push_back({.width = terminalWidth(title(key)), .used = table.isVerbatim});
    table.rows({[&](std::span<const Cell> cells) {
        auto column = columns.begin();
        for (const Cell& cell : cells) {
            column->width = std::max(column->width, std::min(terminalWidth(shown(cell)), kMaxPadding));
            column->used = column->used || !isNull(cell);
            column->isText = column->isText || std::holds_alternative<std::string>(cell);
            ++column;
        }
    }});
    if (std::ranges::none_of(columns, &Layout::used)) console.err << "note: there is nothing to list\n";
    const auto printLine = [&](const std::function<std::string(std::size_t)>& textOf) {
        std::string line;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            if (!columns[index].used) continue;
            const std::string text = textOf(index);
            const std::string padding(columns[index].width - std::min(columns[index].width, terminalWidth(text)), ' ');
            line += (columns[index].isText ? text + padding : padding + text) + "  ";
        }
        line.erase(line.find_last_not_of(' ') + 1);
        if (!line.empty()) console.out << line << '\n';
    };
    printLine([&](std::size_t index) { return title(table.keys[index]); });
    table.rows(
        {[&](std::span<const Cell> cells) { printLine([&](std::size_t index) { return shown(cells[index]); }); }});
}

}  // namespace

Cell durationOrNull(std::optional<Nanos> value) { return value ? Cell(DurationCell{*value}) : Cell(); }

Cell knownDuration(Nanos value) { return value == kUnknownTime ? Cell() : Cell(DurationCell{value}); }

Cell textOrNull(std::string_view text) { return text.empty() ? Cell() : Cell(std::string(text)); }

Cell identCell(const Trace& trace, const Ident& ident) {
    return ident.isText ? Cell(std::string(trace.strings[ident.text])) : Cell(ident.number);
}

void TableFormat::declare(Flags& flags) {
    flags.flag("--csv", csv_, "Print CSV (RFC 4180)");
    flags.flag("--json", json_, "Print JSON, the exact form");
    flags.exclusive("--csv", "--json");
}

void TableFormat::print(Console& console, const Table& table) const {
    if (csv_) return printCsv(console, table);
    if (!json_) return printText(console, table);
    printJsonRows(console.out, table);
    console.out << '\n';
}

void printJsonRows(std::ostream& out, const Table& table) {
    // A join can give two columns one name, and a reader of JSON would keep only one of them.
    std::vector<std::string> keys;
    for (const std::string_view key : table.keys) {
        std::string unique = asJson(std::string(key));
        for (int number = 1; std::ranges::count(keys, unique) > 0; ++number)
            unique = asJson(fmt::format("{}:{}", key, number));
        keys.push_back(std::move(unique));
    }
    bool any = false;
    out << '[';
    table.rows({[&](std::span<const Cell> cells) {
        out << (std::exchange(any, true) ? ",\n  {" : "\n  {");
        for (std::size_t index = 0; index < cells.size(); ++index) {
            out << (index == 0 ? "" : ", ") << keys[index] << ": " << asJson(cells[index]);
        }
        out << '}';
    }});
    out << (any ? "\n]" : "]");
}

void printJsonFields(std::ostream& out, std::span<const Field> fields) {
    for (const Field& field : fields) out << '"' << field.key << "\": " << asJson(field.value) << ",\n";
}

void printTextFields(std::ostream& out, std::span<const Field> fields) {
    for (const Field& field : fields) {
        if (!isNull(field.value)) out << fmt::format("{:<15} {}\n", heading(field.key), asText(field.value));
    }
}

}  // namespace zs::app
