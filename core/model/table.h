#pragma once

#include "core/model/column.h"
#include "core/model/mapped_rows.h"

namespace zs {

/// Rows of any schema: a run of packed blocks and an open tail, or else rows in a mapped file, which cannot change.
class PackedTable {
public:
    explicit PackedTable(const Schema& schema) : schema_(&schema) {}

    [[nodiscard]] const Schema& schema() const { return *schema_; }
    [[nodiscard]] std::size_t size() const { return rows_ ? rows_->size : 0; }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] Cells cells(std::size_t row) const;
    [[nodiscard]] std::uint64_t cell(std::size_t row, std::size_t column) const {
        const std::uint8_t* const block = blockOf(row);
        return block == nullptr
                   ? cells(row)[column]
                   : row_block::cell(block, column, row % row_block::kBlockRows, schema_->columns[column].usual);
    }
    /// Calls `visit` with each row whose times touch `range`.
    void forEachIn(TimeRange range, const std::function<void(Cells&)>& visit) const;

    void append(const Cells& row);
    /// Puts the rows in order of the sorted column, if there is one, and packs the tail. Returns the place that each
    /// row had; nothing if none moved.
    BigVector<std::uint32_t> settle();
    /// Becomes a table with the rows of `other`, whose blocks it shares. Each may then grow on its own thread.
    void fork(const PackedTable& other);
    /// Keeps the first `size` rows. Its forks keep all theirs.
    void truncate(std::size_t size);
    /// Has `amend` complete each row as it is read, with what was learned after it had been packed.
    void amendWith(std::function<void(std::size_t, Cells&)> amend);

    /// The bytes that a file holds of it, block by block.
    void forEachBlock(const std::function<void(std::span<const std::uint8_t>)>& visit) const;
    void map(std::shared_ptr<MappedRows> rows);
    /// Mapped rows are checked as they are used, and others now.
    [[nodiscard]] bool check(const RowRule& rule);

protected:
    /// Null for a row that only cells() can read.
    [[nodiscard]] const std::uint8_t* blockOf(std::size_t row) const {
        if (rows_->mapped) return rows_->mapped->blockOf(row);
        return rows_->amend ? nullptr : ownBlockOf(row);
    }

private:
    struct Rows {
        std::size_t size = 0;
        std::shared_ptr<MappedRows> mapped;
        std::function<void(std::size_t, Cells&)> amend;
        Column<const std::uint8_t*> blocks;  // only the last may be short, and only while there is no tail
        std::vector<std::uint64_t> tail;
        std::vector<std::shared_ptr<std::uint8_t[]>> chunks;
        std::span<std::uint8_t> room;  // in the last chunk
        std::size_t chunkBytes = 0;
        std::int64_t lastKey = INT64_MIN;
        std::optional<std::size_t> key;
        bool isInOrder = true;
    };

    [[nodiscard]] const std::uint8_t* ownBlockOf(std::size_t row) const {
        assert(row < rows_->size);
        const std::size_t block = row / row_block::kBlockRows;
        return block < rows_->blocks.size() ? rows_->blocks[block] : nullptr;
    }
    void packTail();

    const Schema* schema_;
    std::unique_ptr<Rows> rows_;  // most of a track's tables are empty
};

/// A PackedTable of one kind of record, which declares its columns as schema.h shows.
template <class Row>
class Table : public PackedTable {
public:
    Table() : PackedTable(schemaOf<Row>()) {}

    /// Always inlined, so that only the columns that the caller uses are unpacked.
    [[gnu::always_inline, gnu::flatten]] Row operator[](std::size_t index) const {
        const std::uint8_t* const block = blockOf(index);
        if (block == nullptr) [[unlikely]]
            return unpacked(index);
        Row row{};
        std::size_t column = 0;
        forEachValue(row, [&]<class T>(T& value) {
            value = fromBits<T>(row_block::cell(block, column++, index % row_block::kBlockRows, toBits(value)));
        });
        return row;
    }
    /// One member of a row, for inner loops: a compiler does not always leave the others out.
    template <auto Member>
    [[nodiscard]] auto get(std::size_t index) const {
        static const std::size_t column = [] {
            const Row row{};
            const auto offset = reinterpret_cast<const char*>(&(row.*Member)) - reinterpret_cast<const char*>(&row);
            const std::vector<ColumnSpec>& columns = schemaOf<Row>().columns;
            return std::ranges::find(columns, static_cast<std::size_t>(offset), &ColumnSpec::offset) - columns.begin();
        }();
        return fromBits<std::remove_cvref_t<decltype(Row().*Member)>>(cell(index, column));
    }
    [[nodiscard]] Row back() const { return (*this)[size() - 1]; }
    [[nodiscard]] IndexIterator<Table, Row> begin() const { return {this, 0}; }
    [[nodiscard]] IndexIterator<Table, Row> end() const { return {this, size()}; }

    void push(const Row& row) { append(cellsOf(row)); }
    [[nodiscard]] Table forked() const {
        Table other;
        other.fork(*this);
        return other;
    }

private:
    [[gnu::noinline]] Row unpacked(std::size_t index) const { return rowOf<Row>(cells(index)); }
};

}  // namespace zs
