#include "core/report/result_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"

namespace zs::report {
namespace {

/// Missing cells, then numbers, then text.
bool isLess(const Cell& a, const Cell& b, ColumnType type) {
    const auto left = sql::integerIn(a);
    const auto right = sql::integerIn(b);
    // Without a sign, what never ended is the longest.
    const bool isUnsigned = type == ColumnType::Duration || type == ColumnType::Address;
    if (left && right)
        return isUnsigned ? static_cast<std::uint64_t>(*left) < static_cast<std::uint64_t>(*right) : *left < *right;
    return std::pair(textIn(a), sql::numberIn(a)) < std::pair(textIn(b), sql::numberIn(b));
}

}  // namespace

void ResultTable::forEachRow(const Visit& visit) const {
    if (stream) return stream(visit);
    for (std::size_t row = 0; row < rows; ++row) visit(row);
}

ResultColumn& ResultTable::column(std::string_view key) {
    return columns.at(std::ranges::find(columns, key, &ResultColumn::key) - columns.begin());
}

ResultTable ResultTable::only(std::span<const std::string_view> keys) const {
    ResultTable chosen{.rows = rows, .stream = stream};
    for (const std::string_view key : keys) {
        const auto found = std::ranges::find(columns, key, &ResultColumn::key);
        if (found != columns.end()) chosen.columns.push_back(*found);
    }
    return chosen;
}

ResultTable ResultTable::inOrder(std::span<const std::size_t> numbers) const {
    ResultTable ordered{columns, numbers.size()};
    for (ResultColumn& own : ordered.columns)
        own.cell = [numbers, cell = std::move(own.cell)](std::size_t row) { return cell(numbers[row]); };
    return ordered;
}

void sortRows(std::span<std::size_t> rows, const ResultColumn& column, bool descending, const std::stop_token& stop) {
    std::vector<std::pair<Cell, std::size_t>> keyed;
    keyed.reserve(rows.size());
    for (const std::size_t row : rows) {
        throwIfStopped(stop);
        keyed.emplace_back(column.cell(row), row);
    }
    std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
        throwIfStopped(stop);
        return descending ? isLess(b.first, a.first, column.type) : isLess(a.first, b.first, column.type);
    });
    std::ranges::transform(keyed, rows.begin(), [](const auto& entry) { return entry.second; });
}

std::string cellText(const Cell& cell, ColumnType type, TimeUnit unit, Nanos origin) {
    const std::optional<double> number = sql::numberIn(cell);
    if (!number) return std::string(textIn(cell).value_or(""));
    const std::int64_t whole = sql::integerIn(cell).value_or(0);
    switch (type) {
        case ColumnType::Count: return formatCount(static_cast<std::uint64_t>(whole));
        case ColumnType::Duration: return whole < 0 ? "unfinished" : formatDuration(whole, unit);
        case ColumnType::DurationChange: return formatSignedDuration(whole, unit);
        case ColumnType::Time: return formatInstant(whole - origin, 1, unit);
        case ColumnType::Bytes: return formatBytes(*number);
        case ColumnType::Share: return formatPercent(*number, 100.0);
        case ColumnType::Change: return formatChange(number);
        default: return exactNumber(cell, type);
    }
}

std::string exactNumber(const Cell& cell, ColumnType type) {
    if (const auto* real = std::get_if<double>(&cell))
        return std::isinf(*real) ? (*real < 0 ? "-9e999" : "9e999") : fmt::format("{}", *real);
    const std::int64_t whole = std::get<std::int64_t>(cell);
    return type == ColumnType::Address ? fmt::format("{:#x}", static_cast<std::uint64_t>(whole))
                                       : std::to_string(whole);
}

}  // namespace zs::report
