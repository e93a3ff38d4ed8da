#pragma once

#include <protozero/varint.hpp>

// Varints in bytes that this program wrote itself: nothing here checks bounds.
namespace zs {

inline constexpr std::size_t kMaxVarintBytes = protozero::max_varint_length;

inline void putVarint(std::uint8_t*& out, std::uint64_t value) {
    out += protozero::add_varint_to_buffer(reinterpret_cast<char*>(out), value);
}

/// kMaxVarintBytes from `in` must lie within its buffer.
inline std::uint64_t takeVarint(const std::uint8_t*& in) {
    const char* at = reinterpret_cast<const char*>(in);
    const std::uint64_t value = protozero::decode_varint(&at, at + kMaxVarintBytes);
    in = reinterpret_cast<const std::uint8_t*>(at);
    return value;
}

}  // namespace zs
