#include "core/model/table.h"

#include "core/base/search.h"
#include "core/io/key_order.h"

namespace zs {

Cells PackedTable::cells(std::size_t row) const {
    const std::vector<ColumnSpec>& columns = schema_->columns;
    Cells out;
    if (const std::uint8_t* const block = rows_->mapped ? blockOf(row) : ownBlockOf(row)) {
        for (std::size_t column = 0; column < columns.size(); ++column)
            out[column] = row_block::cell(block, column, row % row_block::kBlockRows, columns[column].usual);
    } else if (rows_->mapped) {
        rows_->mapped->read(row, out);
    } else {
        std::copy_n(&rows_->tail[row % row_block::kBlockRows * columns.size()], columns.size(), out.begin());
    }
    if (rows_->amend) rows_->amend(row, out);
    return out;
}

void PackedTable::forEachIn(TimeRange range, const std::function<void(Cells&)>& visit) const {
    IndexRange rows{0, size()};
    // Rows of one moment each, in order, need not all be read.
    const std::optional<std::size_t> key = schema_->sortedBy();
    if (key && schema_->columns[*key].isTime && std::ranges::count_if(schema_->columns, &ColumnSpec::isTime) == 1)
        rows = indexesIn(range, size(), [&](std::size_t row) { return static_cast<Nanos>(cell(row, *key)); });
    for (std::size_t row = rows.first; row < rows.last; ++row) {
        Cells own = cells(row);
        if (const TimeRange time = schema_->timeOf(own); time.start <= range.end && time.end >= range.start) visit(own);
    }
}

void PackedTable::append(const Cells& row) {
    if (!rows_) rows_ = std::make_unique<Rows>(Rows{.key = schema_->sortedBy()});
    Rows& rows = *rows_;
    assert(!rows.mapped);
    const auto addToTail = [&](const Cells& own) {
        rows.tail.insert(rows.tail.end(), own.begin(), own.begin() + std::ssize(schema_->columns));
    };
    // A short block that settle() packed is opened again.
    if (const std::size_t last = rows.size % row_block::kBlockRows; last != 0 && rows.tail.empty()) {
        for (std::size_t index = rows.size - last; index < rows.size; ++index) addToTail(cells(index));
        rows.blocks.truncate(rows.blocks.size() - 1);
    }
    if (rows.key) {
        const auto key = static_cast<std::int64_t>(row[*rows.key]);
        if (std::exchange(rows.lastKey, key) > key) rows.isInOrder = false;
    }
    // A table that has filled one block will likely fill the next.
    if (rows.size >= row_block::kBlockRows) rows.tail.reserve(row_block::kBlockRows * schema_->columns.size());
    addToTail(row);
    if (++rows.size % row_block::kBlockRows == 0) packTail();
}

void PackedTable::packTail() {
    constexpr std::size_t kLargestChunk = std::size_t{64} << 20;
    Rows& rows = *rows_;
    const std::vector<std::uint8_t> block = row_block::pack(*schema_, rows.tail);
    const std::size_t needed = block.size() + row_block::kSlack;
    if (rows.room.size() < needed) {
        // A chunk with room for only a few blocks would waste much at its end.
        const std::size_t size =
            rows.chunkBytes / 4 < 8 * needed ? needed : std::min(rows.chunkBytes / 4, kLargestChunk);
        rows.room = {rows.chunks.emplace_back(allocateBuffer<std::uint8_t>(size)).get(), size};
        rows.chunkBytes += size;
    }
    rows.blocks.push(rows.room.data());
    std::fill_n(std::ranges::copy(block, rows.room.data()).out, row_block::kSlack, 0);
    rows.room = rows.room.subspan(needed);
    rows.tail.clear();
}

BigVector<std::uint32_t> PackedTable::settle() {
    BigVector<std::uint32_t> places;
    if (!rows_) return places;
    if (!rows_->isInOrder) {
        const BigVector<Keyed> order = orderOf(size(), [&, key = *rows_->key](std::size_t row) {
            return keyOfSigned(static_cast<std::int64_t>(cell(row, key)));
        });
        PackedTable sorted(*schema_);
        places.reserve(size());
        for (const Keyed& row : order) sorted.append(cells(places.emplace_back(row.index)));
        rows_ = std::move(sorted.rows_);
    }
    if (!rows_->tail.empty()) packTail();
    rows_->tail.shrink_to_fit();
    return places;
}

void PackedTable::fork(const PackedTable& other) {
    const Rows* const from = other.rows_.get();
    rows_ = from == nullptr ? nullptr
                            : std::make_unique<Rows>(Rows{.size = from->size,
                                                          .mapped = from->mapped,
                                                          .amend = from->amend,
                                                          .blocks = from->blocks.fork(),
                                                          .tail = from->tail,
                                                          .chunks = from->chunks,
                                                          .lastKey = from->lastKey,
                                                          .key = from->key,
                                                          .isInOrder = from->isInOrder});
}

void PackedTable::truncate(std::size_t size) {
    if (size >= this->size()) return;
    const std::size_t first = size - size % row_block::kBlockRows;
    std::vector<Cells> kept;
    for (std::size_t row = first; row < size; ++row) kept.push_back(cells(row));
    rows_->lastKey = rows_->key && first > 0 ? static_cast<std::int64_t>(cells(first - 1)[*rows_->key]) : INT64_MIN;
    rows_->blocks.truncate(first / row_block::kBlockRows);
    rows_->tail.clear();
    rows_->size = first;
    for (const Cells& row : kept) append(row);
}

void PackedTable::amendWith(std::function<void(std::size_t, Cells&)> amend) {
    if (rows_) rows_->amend = std::move(amend);
}

void PackedTable::forEachBlock(const std::function<void(std::span<const std::uint8_t>)>& visit) const {
    std::vector<std::uint64_t> tail;
    for (std::size_t first = 0; first < size(); first += row_block::kBlockRows) {
        const std::size_t count = std::min(row_block::kBlockRows, size() - first);
        if (const std::uint8_t* const block = blockOf(first)) {
            visit({block, row_block::bytesOf(block, schema_->columns.size(), count)});
            continue;
        }
        tail.clear();
        for (std::size_t row = first; row < first + count; ++row)
            std::ranges::copy_n(cells(row).begin(), std::ssize(schema_->columns), std::back_inserter(tail));
        visit(row_block::pack(*schema_, tail));
    }
}

void PackedTable::map(std::shared_ptr<MappedRows> rows) {
    rows_ = std::make_unique<Rows>();
    rows_->size = rows->size();
    rows_->mapped = std::move(rows);
}

bool PackedTable::check(const RowRule& rule) {
    if (rows_ && rows_->mapped) {
        rows_->mapped->setRule(rule);
        return true;
    }
    Cells before;
    for (std::size_t row = 0; row < size(); before = cells(row++)) {
        if (!rule(cells(row), row == 0 ? nullptr : &before)) return false;
    }
    return true;
}

}  // namespace zs
