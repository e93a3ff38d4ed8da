#include "core/model/mapped_rows.h"

namespace zs {
namespace {

using row_block::kBlockRows;

std::size_t blocksFor(std::size_t rows) { return rows / kBlockRows + (rows % kBlockRows != 0 ? 1 : 0); }

[[noreturn]] void failOnRows(MappedBytes bytes) { bytes.pages->fail(bytes.offset, "a record is impossible"); }

std::span<const std::uint8_t> bytesOfBlock(MappedBytes bytes, std::size_t size, std::size_t block) {
    const std::uint64_t ends = bytes.size - 8 * blocksFor(size);
    const auto endOf = [&](std::size_t which) { return row_block::bitsAt(bytes.at(ends + 8 * which, 8), 0, 64); };
    const std::uint64_t start = block == 0 ? 0 : endOf(block - 1);
    const std::uint64_t end = endOf(block);
    if (start > end || end > ends) failOnRows(bytes);
    return {bytes.at(start, end - start), end - start};
}

}  // namespace

MappedRows::MappedRows(const Schema& schema, MappedBytes bytes, std::size_t size, Decode decode)
    : schema_(schema), bytes_(bytes), size_(size), decode_(std::move(decode)) {
    if (blocksFor(size) > bytes.size / 8) failOnRows(bytes);
    checked_ = std::vector<std::atomic<bool>>(blocksFor(size));
}

const std::uint8_t* MappedRows::blockIn(MappedBytes bytes, std::size_t size, std::size_t columns, std::size_t block) {
    const std::span<const std::uint8_t> own = bytesOfBlock(bytes, size, block);
    if (!row_block::fits(own, columns, std::min(kBlockRows, size - block * kBlockRows))) failOnRows(bytes);
    return own.data();
}

const std::uint8_t* MappedRows::blockOf(std::size_t row) const {
    if (row >= size_) failOnRows(bytes_);
    if (!checked_[row / kBlockRows].load(std::memory_order_relaxed)) check(row / kBlockRows);
    return decode_ ? nullptr : bytesOfBlock(bytes_, size_, row / kBlockRows).data();
}

void MappedRows::check(std::size_t block) const {
    const std::size_t first = block * kBlockRows;
    const std::uint8_t* packed = nullptr;
    std::array<Cells, 2> rows{};
    for (std::size_t row = std::max<std::size_t>(first, 1) - 1; row < std::min(size_, first + kBlockRows); ++row) {
        Cells& cells = rows[row % 2];
        if (decode_) decode_(row, cells);
        else if (row <= first) packed = blockIn(bytes_, size_, schema_.columns.size(), row / kBlockRows);
        for (std::size_t column = 0; packed != nullptr && column < schema_.columns.size(); ++column)
            cells[column] = row_block::cell(packed, column, row % kBlockRows, schema_.columns[column].usual);
        if (row >= first && !rule_(cells, row == 0 ? nullptr : &rows[1 - row % 2])) failOnRows(bytes_);
    }
    checked_[block].store(true, std::memory_order_relaxed);
}

}  // namespace zs
