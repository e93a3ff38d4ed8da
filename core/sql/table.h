#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "core/sql/value.h"

// What a table must do to be queried. Nothing here knows SQLite.
namespace zs::sql {

/// A row's number. Not every number below a table's end need have a row.
using Row = std::uint64_t;

struct RowRange {
    Row first = 0;
    Row last = 0;  ///< Exclusive.
};

enum class Type : std::uint8_t { Integer, Real, Text, Any };

/// What a table can do with a condition on a column. On any other column, an equality that is asked often gets
/// an index.
enum class Access : std::uint8_t {
    Scan,
    Unique,  ///< Finds one row by a value, or those in a range.
    Few,  ///< Finds the few rows with a value.
    Many,  ///< Finds the many rows with a value.
    Ordered,  ///< Finds the rows in a range. Each range that narrow() gives is in order of it.
    Argument,  ///< A hidden column that makes the table a function.
};

struct ColumnInfo {
    std::string name;
    Type type = Type::Integer;
    Access access = Access::Scan;
    std::string_view idOf;  ///< The table whose ids it holds, if those can be renumbered.
};

/// What a query's conditions leave of one column.
struct Limit {
    std::int64_t min = INT64_MIN;
    std::int64_t max = INT64_MAX;
    std::optional<std::string> text;

    [[nodiscard]] bool allows(std::int64_t value) const { return min <= value && value <= max; }
    [[nodiscard]] bool isOpen() const { return min == INT64_MIN && max == INT64_MAX; }
    [[nodiscard]] std::optional<std::int64_t> only() const { return min == max ? std::optional(min) : std::nullopt; }
    /// The part of `rows` whose numbers it allows.
    [[nodiscard]] RowRange cut(RowRange rows) const {
        if (max < 0) return {};
        return {std::max(rows.first, static_cast<Row>(std::max<std::int64_t>(min, 0))),
                std::min(rows.last, static_cast<Row>(max) + 1)};
    }
};

/// One pass over a table.
class Reader {
public:
    virtual ~Reader() = default;
    /// Adds ranges that hold every row within `limits`, one for each column. SQLite checks each row again, so they
    /// may hold more.
    virtual void narrow(std::span<const Limit> limits, std::vector<RowRange>& out) = 0;
    /// Forgets the last limits, which seek() may have been using to skip rows.
    virtual void widen() {}
    /// Moves to the first row in `rows`, and returns it; or `rows.last`.
    virtual Row seek(RowRange rows) = 0;
    virtual Value cell(std::size_t column) = 0;
};

class Table {
public:
    virtual ~Table() = default;
    virtual std::unique_ptr<Reader> open() = 0;
    /// All rows, in one of the `sortedBy`.
    virtual std::span<const Row> sorted(std::size_t /*order*/, const std::stop_token& /*stop*/) { return {}; }

    std::string name;
    std::vector<ColumnInfo> columns;
    double expectedRows = 0;
    std::optional<Row> idsBelow;  ///< If its first column is the row's number: the table's end.
    std::vector<std::vector<int>> sortedBy;  ///< Lists of columns that it can sort by, ascending.
    std::optional<std::size_t>
        usualOrder;  ///< An Ordered column, if rows must come in its order unasked. The first column then rises too.
    std::uint64_t version = 0;  ///< open() changes it if the rows have changed.
};

}  // namespace zs::sql
