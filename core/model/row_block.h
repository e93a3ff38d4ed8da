#pragma once

#include <cstring>
#include <span>

#include "core/model/schema.h"

// Up to kBlockRows rows of a table, packed in columns.
//
// A block starts with four bytes for each column: where its data is (2), the bits of a value (1), and the bits of a
// choice (1). The data is a 64-bit base and then the values. A stored 0 means the column's usual value and any other
// has the base added, so a column of usual values has no width and no data. A column with few distinct values lists
// them once, in as many places as a choice can name, and then has each row's choice.

namespace zs::row_block {

inline constexpr std::size_t kBlockRows = 256;
/// Reading may reach this far past a block's end.
inline constexpr std::size_t kSlack = 8;

/// `cells` holds whole rows, one after another.
std::vector<std::uint8_t> pack(const Schema& schema, std::span<const std::uint64_t> cells);
std::size_t bytesOf(const std::uint8_t* block, std::size_t columns, std::size_t rows);
/// Whether reading so many rows and columns from `bytes`, which are a file's, stays inside them.
bool fits(std::span<const std::uint8_t> bytes, std::size_t columns, std::size_t rows);

/// Returns the end of what was written. It may write over kSlack bytes after that.
std::uint8_t* putBits(std::uint8_t* out, std::span<const std::uint64_t> values, unsigned width);

inline std::uint64_t bitsAt(const std::uint8_t* bytes, std::size_t index, unsigned width) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes + index * width / 8, sizeof word);
    return word >> (index * width % 8) & ~std::uint64_t{0} >> (64 - width);
}

[[gnu::always_inline]] inline std::uint64_t cell(const std::uint8_t* block, std::size_t column, std::size_t row,
                                                 std::uint64_t usual) {
    const std::uint8_t* const head = block + 4 * column;
    const unsigned width = head[2];
    if (width == 0) return usual;
    const std::uint8_t* const data = block + (head[0] | head[1] << 8);
    if (const unsigned choice = head[3]) row = bitsAt(data + 8 + ((width << choice) + 7) / 8, row, choice);
    const std::uint64_t stored = bitsAt(data + 8, row, width);
    return stored == 0 ? usual : bitsAt(data, 0, 64) + stored;
}

}  // namespace zs::row_block
