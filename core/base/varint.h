#pragma once

#include <bit>
#include <cstring>
#include <protozero/varint.hpp>

// Varints for inner loops: nothing here checks bounds.
namespace zs {

inline constexpr std::size_t kMaxVarintBytes = protozero::max_varint_length;

/// It may write over all kMaxVarintBytes from `out`.
[[gnu::always_inline]] inline void putVarint(std::uint8_t*& out, std::uint64_t value) {
    if (value < 0x80) {
        *out++ = static_cast<std::uint8_t>(value);
    } else if (value >> 56 == 0) {
        // The library's loops branch on each byte, and the lengths of times cannot be foreseen.
        const auto size = static_cast<unsigned>(std::bit_width(value) + 6) / 7;
        value = (value & 0x00FF'FFFF'F000'0000) << 4 | (value & 0x0FFF'FFFF);
        value = (value & 0x0FFF'C000'0FFF'C000) << 2 | (value & 0x0000'3FFF'0000'3FFF);
        value = (value & 0x3F80'3F80'3F80'3F80) << 1 | (value & 0x007F'007F'007F'007F);
        value |= 0x8080'8080'8080'8080 >> (72 - 8 * size);
        std::memcpy(out, &value, sizeof value);
        out += size;
    } else {
        out += protozero::add_varint_to_buffer(reinterpret_cast<char*>(out), value);
    }
}

/// kMaxVarintBytes from `in` must lie within its buffer.
[[gnu::always_inline]] inline std::uint64_t takeVarint(const std::uint8_t*& in) {
    if (*in < 0x80) return *in++;
    std::uint64_t word = 0;
    std::memcpy(&word, in, sizeof word);
    if (const std::uint64_t ends = ~word & 0x8080'8080'8080'8080; ends != 0) {
        in += std::countr_zero(ends) / 8 + 1;
        word &= ends ^ (ends - 1);
        word = (word & 0x7F00'7F00'7F00'7F00) >> 1 | (word & 0x007F'007F'007F'007F);
        word = (word & 0x3FFF'0000'3FFF'0000) >> 2 | (word & 0x0000'3FFF'0000'3FFF);
        return (word & 0x0FFF'FFFF'0000'0000) >> 4 | (word & 0x0FFF'FFFF);
    }
    const char* at = reinterpret_cast<const char*>(in);
    const std::uint64_t value = protozero::decode_varint(&at, at + kMaxVarintBytes);
    in = reinterpret_cast<const std::uint8_t*>(at);
    return value;
}

}  // namespace zs
