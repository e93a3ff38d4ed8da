#pragma once

#include <map>

#include "core/sql/table.h"

namespace zs::sql {

enum class Comparison : char { Equal = '=', Above = '>', AtLeast = '}', Below = '<', AtMost = '{' };

struct Condition {
    std::size_t column = 0;
    Comparison comparison = Comparison::Equal;
    Value value;
};

struct Order {
    std::size_t column = 0;
    bool descending = false;
};

/// One table's indexes on columns that it cannot search itself. Each is built once scanning for that column has
/// cost as much as building it does, which keeps any join on an equality from being quadratic.
class ColumnIndexes {
public:
    /// The rows that may equal `wanted.value`; nothing while it is cheaper to scan `otherwise` rows.
    std::optional<std::span<const Row>> find(Table& table, const Condition& wanted, Row otherwise,
                                             const std::stop_token& stop);

private:
    struct Index {
        Row scanned = 0;
        bool built = false;
        std::vector<std::uint32_t> hashes;  // in order
        std::vector<Row> rows;
    };

    std::map<std::size_t, Index> indexes_;
    std::vector<RowRange> all_;
    Row span_ = 0;
    std::optional<std::uint64_t> version_;
};

/// Walks the rows of a table that may meet some conditions.
class Scan {
public:
    Scan(Table& table, ColumnIndexes& indexes, const std::stop_token& stop)
        : table_(table), indexes_(indexes), stop_(stop), reader_(table.open()) {}

    /// `order` is of an Ordered column.
    void start(std::span<const Condition> conditions, std::optional<Order> order);
    /// In one of the table's `sortedBy`.
    void startSorted(std::size_t order);
    /// Only that row, for a table with `idsBelow`.
    void startAt(Row row);
    void next();
    [[nodiscard]] bool ended() const { return ended_; }
    [[nodiscard]] Row row() const { return row_; }
    Value cell(std::size_t column) { return reader_->cell(column); }

private:
    void reset();
    void narrow(std::span<const Condition> conditions);
    /// Puts a range's next row in the order into the heap.
    void offer(std::size_t range);
    void nextInOrder();

    Table& table_;
    ColumnIndexes& indexes_;
    const std::stop_token& stop_;
    std::unique_ptr<Reader> reader_;
    std::vector<Limit> limits_ = std::vector<Limit>(table_.columns.size());
    std::vector<std::size_t> limited_;  // the columns whose limits are not open
    // What is left to visit: one or the other.
    std::vector<RowRange> ranges_;
    std::size_t range_ = 0;
    std::span<const Row> listed_;
    std::optional<Order> order_;
    std::vector<std::tuple<std::int64_t, Row, std::size_t>> heads_;  // a heap: each range's key, row and number
    Row row_ = 0;
    bool ended_ = true;
};

}  // namespace zs::sql
