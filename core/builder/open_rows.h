#pragma once

#include "core/model/table.h"

namespace zs {

/// Rows that each get an `End` once, any time later, as an allocation gets its free. Both are packed as they come, and
/// a table joins them as it is read.
template <class Row, class End>
class OpenRows {
public:
    /// Returns its index.
    std::size_t push(const Row& row) {
        rows_.push(row);
        return endNumbers_.push(0);
    }
    void close(std::size_t row, const End& end) {
        if (isFork_) {
            ownEnds_[row] = end;
            return;
        }
        ends_.push(end);
        // Forks read this on other threads, and take an end that they lack for none.
        __atomic_store_n(&endNumbers_[row], ends_.size(), __ATOMIC_RELAXED);
    }
    /// As it was pushed.
    Row operator[](std::size_t row) const { return rows_[row]; }
    [[nodiscard]] bool empty() const { return rows_.empty(); }

    /// Each may then go on by itself.
    [[nodiscard]] OpenRows fork() const {
        OpenRows other;
        other.rows_.fork(rows_);
        other.ends_.fork(ends_);
        other.endNumbers_ = endNumbers_.fork();
        other.ownEnds_ = ownEnds_;
        other.isFork_ = true;
        return other;
    }
    /// As they are now. `join(row, optional end)` completes a row.
    template <class Join>
    [[nodiscard]] Table<Row> table(Join join) const {
        Table<Row> table = rows_.forked();
        table.amendWith([own = std::make_shared<const OpenRows>(fork()), join](std::size_t index, Cells& cells) {
            Row row = rowOf<Row>(cells);
            join(row, own->endOf(index));
            cells = cellsOf(row);
        });
        return table;
    }

private:
    [[nodiscard]] std::optional<End> endOf(std::size_t row) const {
        const std::uint64_t number = __atomic_load_n(&endNumbers_[row], __ATOMIC_RELAXED);
        if (number != 0 && number <= ends_.size()) return ends_[number - 1];
        const auto own = ownEnds_.find(row);
        return own == ownEnds_.end() ? std::nullopt : std::optional(own->second);
    }

    Table<Row> rows_;
    Table<End> ends_;
    Column<std::uint64_t> endNumbers_;  // by row: from 1, or 0
    absl::flat_hash_map<std::size_t, End> ownEnds_;  // a fork's, which must not change what it shares
    bool isFork_ = false;
};

}  // namespace zs
