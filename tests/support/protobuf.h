#pragma once

#include <cstdint>
#include <string>

// Writes protobuf fields. A message is its fields joined with +.
namespace zs::test {

inline std::string varint(std::uint64_t value) {
    std::string bytes;
    for (; value > 127; value >>= 7) bytes += static_cast<char>(value | 128);
    return bytes + static_cast<char>(value);
}
inline std::string field(unsigned number, std::uint64_t value) { return varint(number << 3) + varint(value); }
inline std::string field(unsigned number, const std::string& bytes) {
    return varint(number << 3 | 2) + varint(bytes.size()) + bytes;
}
inline std::string fixedField(unsigned number, std::uint64_t bits) {
    return varint(number << 3 | 1) + std::string(reinterpret_cast<const char*>(&bits), sizeof bits);
}

}  // namespace zs::test
