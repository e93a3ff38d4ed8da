#pragma once

#include <charconv>
#include <concepts>
#include <optional>
#include <string_view>

#include "core/base/time.h"

namespace zs {

/// All of `text` as an integer, or nothing.
template <std::integral T>
std::optional<T> parseWhole(std::string_view text, int base = 10) {
    T value{};
    const char* first = text.data();
    const char* last = first + text.size();
    const auto result = std::from_chars(first, last, value, base);
    if (result.ec != std::errc() || result.ptr != last) return std::nullopt;
    return value;
}

/// All of `text` as a double, `inf` and `nan` included, or nothing.
std::optional<double> parseReal(std::string_view text);

/// The decimal number `text` times 10^`scale`, rounded to the nearest integer. It works on the digits,
/// because a double cannot hold an epoch timestamp to the nanosecond. The point may be a comma.
/// Gives nothing for other text, and beyond kTimeLimit.
std::optional<Nanos> parseScaledDecimal(std::string_view text, int scale);

}  // namespace zs
