#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "core/base/units.h"
#include "core/model/zone.h"
#include "core/sql/value.h"

namespace zs::report {

/// Missing, a whole number, a real number or text. A view is of text that outlives the table, such as the trace's.
using Cell = sql::Value;
using sql::isNull;
using sql::textIn;
using sql::textOrNull;

enum class ColumnType : std::uint8_t {
    Text,
    Plain,  ///< Any cell, written as it is: an id, a line number, a value from SQL.
    Count,
    Duration,  ///< Nanoseconds; negative for something that never ended.
    DurationChange,  ///< Nanoseconds, shown with a sign.
    Time,  ///< A timestamp of the trace.
    Bytes,
    Address,
    Share,  ///< Percent of a whole.
    Change,  ///< Percent, shown with a sign.
};

struct ResultColumn {
    std::string key;  ///< For commands. Scripts depend on it.
    std::string title;  ///< For the window.
    ColumnType type = ColumnType::Plain;
    std::function<Cell(std::size_t)> cell;  ///< Of a row.
};

/// What an analysis found, for a panel, a command or Copy. It is a view: a cell is worked out when it is asked for, so
/// a table is cheap to make at any size, and the data that it was made from must outlive it.
struct ResultTable {
    using Visit = std::function<void(std::size_t)>;

    std::vector<ResultColumn> columns;
    std::size_t rows = 0;
    /// Set in place of `rows` if they can only be read in order. A row's cells hold only while it is visited.
    std::function<void(const Visit&)> stream;

    void forEachRow(const Visit& visit) const;
    /// The key must be there.
    [[nodiscard]] ResultColumn& column(std::string_view key);
    /// The columns with these keys, in this order. A key that is not there is skipped.
    [[nodiscard]] ResultTable only(std::span<const std::string_view> keys) const;
    /// The rows with these numbers, in this order. They too must outlive the result.
    [[nodiscard]] ResultTable inOrder(std::span<const std::size_t> numbers) const;
};

/// Sorts row numbers by a column's values. Equal rows keep their order, and a missing value is the smallest.
void sortRows(std::span<std::size_t> rows, const ResultColumn& column, bool descending,
              const std::stop_token& stop = {});

/// A cell as a person reads it, with a Time counted from `origin`. Empty if it is missing.
std::string cellText(const Cell& cell, ColumnType type, TimeUnit unit = TimeUnit::Automatic, Nanos origin = 0);
/// Every digit of a cell that is a number, with no unit.
std::string exactNumber(const Cell& cell, ColumnType type);

template <class T>
Cell toCell(T value) {
    if constexpr (std::is_integral_v<T>) return sql::whole(value);
    else return value;
}
template <class T>
Cell toCell(std::optional<T> value) {
    return value ? toCell(*std::move(value)) : Cell();
}

/// The rows of a table, and the means to give it columns.
template <class Row>
class RowSource {
public:
    using Visit = std::function<void(const Row&)>;

    RowSource(std::size_t count, std::function<const Row&(std::size_t)> at)
        : table_{.rows = count}, at_(std::move(at)) {}
    RowSource(std::span<const Row> rows)
        : RowSource(rows.size(), [rows](std::size_t row) -> const Row& { return rows[row]; }) {}
    RowSource(const std::vector<Row>& rows) : RowSource(std::span(rows)) {}
    /// For rows that are made one at a time and not kept. `walk` may be called more than once.
    explicit RowSource(std::function<void(const Visit&)> walk) {
        const auto current = std::make_shared<const Row*>();
        at_ = [current](std::size_t) -> const Row& { return **current; };
        table_.stream = [current, walk = std::move(walk)](const ResultTable::Visit& visit) {
            walk([&](const Row& row) {
                *current = &row;
                visit(0);
            });
        };
    }

    /// `get` is a member of Row or a function of one. A bare count, size or duration of kUnknownTime is a missing cell.
    template <class Get>
    void add(std::string key, std::string title, ColumnType type, Get get) {
        const bool mayBeUnknown =
            type == ColumnType::Count || type == ColumnType::Duration || type == ColumnType::Bytes;
        table_.columns.push_back({std::move(key), std::move(title), type, [=, at = at_](std::size_t row) {
                                      auto value = std::invoke(get, at(row));
                                      if constexpr (std::is_same_v<decltype(value), Nanos>) {
                                          if (mayBeUnknown && value == kUnknownTime) return Cell();
                                      }
                                      return toCell(std::move(value));
                                  }});
    }

    [[nodiscard]] ResultTable table() { return std::move(table_); }

private:
    ResultTable table_;
    std::function<const Row&(std::size_t)> at_;
};

}  // namespace zs::report
