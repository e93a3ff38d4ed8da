#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace zs {

/// What had to be mended in an event, as bits.
enum Repair : std::uint8_t { BadEscape = 1, InvalidUtf8 = 2, DecimalComma = 4 };

/// Whether the inside of a JSON string is already its value: ASCII with no escapes.
bool isPlain(std::string_view written);

/// The value of a JSON string, as valid UTF-8. Adds what it mended to `repairs`.
std::string decodeString(std::string_view written, std::uint8_t& repairs);

}  // namespace zs
