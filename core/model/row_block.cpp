#include "core/model/row_block.h"

namespace zs::row_block {
namespace {

constexpr unsigned kMostChoiceBits = 5;

std::size_t bytesFor(std::size_t count, unsigned width) { return (count * width + 7) / 8; }

/// The distinct values of a column, and which of them each row has.
struct Choices {
    /// `bits` stays 0 if listing them would save nothing.
    Choices(std::span<const std::uint64_t> values, unsigned width) {
        std::array<std::uint8_t, 128> places{};  // a hash table of places in `distinct`, plus 1
        unsigned count = 0;
        for (std::size_t row = 0; row < values.size(); ++row) {
            std::size_t slot = values[row] * 0x9E3779B97F4A7C15 >> 57;
            while (places[slot] != 0 && distinct[places[slot] - 1] != values[row]) slot = (slot + 1) % places.size();
            if (places[slot] == 0) {
                if (count == distinct.size()) return;
                distinct[count] = values[row];
                places[slot] = static_cast<std::uint8_t>(++count);
            }
            ofRow[row] = places[slot] - 1;
        }
        if (count == 0) return;
        const auto needed = static_cast<unsigned>(std::bit_width((count - 1) | 1));
        if ((width << needed) + needed * values.size() < width * values.size()) bits = needed;
    }

    std::array<std::uint64_t, 1 << kMostChoiceBits> distinct{};
    std::array<std::uint64_t, kBlockRows> ofRow;
    unsigned bits = 0;
};

}  // namespace

std::uint8_t* putBits(std::uint8_t* out, std::span<const std::uint64_t> values, unsigned width) {
    std::uint64_t pending = 0;
    unsigned pendingBits = 0;
    for (const std::uint64_t value : values) {
        pending |= value << pendingBits;
        std::memcpy(out, &pending, sizeof pending);
        pendingBits += width;
        out += pendingBits / 8;
        pending = width == 64 ? 0 : pending >> (pendingBits & ~7U);
        pendingBits %= 8;
    }
    return out + (pendingBits != 0 ? 1 : 0);
}

std::vector<std::uint8_t> pack(const Schema& schema, std::span<const std::uint64_t> cells) {
    const std::size_t columns = schema.columns.size();
    std::vector<std::uint8_t> block(12 * columns + 8 * cells.size() + kSlack);
    std::uint8_t* out = block.data() + 4 * columns;
    std::array<std::uint64_t, kBlockRows> room;
    const std::span values(room.data(), cells.size() / columns);
    // Many columns have only their usual value, which one pass along the rows finds for all.
    Cells changes{};
    for (std::size_t first = columns; first < cells.size(); first += columns) {
        for (std::size_t column = 0; column < columns; ++column)
            changes[column] |= cells[first + column] ^ cells[column];
    }
    for (std::size_t column = 0; column < columns; ++column) {
        const std::uint64_t usual = schema.columns[column].usual;
        if (changes[column] == 0 && (cells.empty() || cells[column] == usual)) continue;
        std::int64_t least = INT64_MAX;
        std::int64_t most = INT64_MIN;
        for (std::size_t row = 0; row < values.size(); ++row) {
            const std::uint64_t value = values[row] = cells[row * columns + column];
            least = std::min(least, value == usual ? INT64_MAX : static_cast<std::int64_t>(value));
            most = std::max(most, value == usual ? INT64_MIN : static_cast<std::int64_t>(value));
        }
        // One load of 8 bytes must reach a whole value.
        const std::uint64_t spread = toBits(most) - toBits(least);
        const unsigned width = spread >> 55 != 0 ? 64 : static_cast<unsigned>(std::bit_width(spread + 1));
        const std::uint64_t base = width == 64 ? usual : toBits(least) - 1;
        for (std::uint64_t& value : values) value = value == usual ? 0 : value - base;

        const Choices choices(width > 2 ? values : values.first(0), width);
        const auto head = static_cast<std::uint32_t>(out - block.data()) | width << 16 | choices.bits << 24;
        std::memcpy(&block[4 * column], &head, sizeof head);
        out = putBits(out, {&base, 1}, 64);
        if (choices.bits == 0) {
            out = putBits(out, values, width);
        } else {
            out = putBits(out, {choices.distinct.data(), std::size_t{1} << choices.bits}, width);
            out = putBits(out, {choices.ofRow.data(), values.size()}, choices.bits);
        }
    }
    block.resize(static_cast<std::size_t>(out - block.data()));
    return block;
}

std::size_t bytesOf(const std::uint8_t* block, std::size_t columns, std::size_t rows) {
    std::size_t end = 4 * columns;
    for (const std::uint8_t* head = block; head < block + 4 * columns; head += 4) {
        const unsigned width = head[2];
        const unsigned choice = head[3];
        if ((width > 56 && width != 64) || choice > kMostChoiceBits) return SIZE_MAX;
        const std::size_t size =
            choice == 0 ? bytesFor(rows, width) : bytesFor(std::size_t{1} << choice, width) + bytesFor(rows, choice);
        if (width != 0) end = std::max(end, (head[0] | head[1] << 8) + 8 + size);
    }
    return end;
}

bool fits(std::span<const std::uint8_t> bytes, std::size_t columns, std::size_t rows) {
    return bytes.size() >= 4 * columns && bytesOf(bytes.data(), columns, rows) <= bytes.size();
}

}  // namespace zs::row_block
