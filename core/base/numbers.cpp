#include "core/base/numbers.h"

namespace zs {
namespace {

std::string_view takeDigits(std::string_view& text) {
    std::size_t count = 0;
    while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

bool takeOneOf(std::string_view& text, std::string_view characters) {
    if (text.empty() || characters.find(text.front()) == std::string_view::npos) return false;
    text.remove_prefix(1);
    return true;
}

}  // namespace

std::optional<double> parseReal(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const char* first = text.data();
    const char* last = first + text.size();
    const auto result = std::from_chars(first, last, value);
    if (result.ec != std::errc() || result.ptr != last) return std::nullopt;
    return value;
}

std::optional<Nanos> parseScaledDecimal(std::string_view text, int scale) {
    const bool negative = text.starts_with('-');
    takeOneOf(text, "+-");
    const std::string_view whole = takeDigits(text);
    const std::string_view fraction = takeOneOf(text, ".,") ? takeDigits(text) : std::string_view();
    if (whole.empty() && fraction.empty()) return std::nullopt;
    std::int64_t kept = std::ssize(whole) + scale;
    if (takeOneOf(text, "eE")) {
        takeOneOf(text, "+");
        const auto exponent = parseWhole<std::int16_t>(text);
        if (!exponent) return std::nullopt;
        kept += *exponent;
    } else if (!text.empty()) {
        return std::nullopt;
    }

    const auto digit = [&](std::int64_t position) -> int {
        if (position < 0) return 0;
        const auto at = static_cast<std::size_t>(position);
        if (at < whole.size()) return whole[at] - '0';
        return at - whole.size() < fraction.size() ? fraction[at - whole.size()] - '0' : 0;
    };
    Nanos value = 0;
    for (std::int64_t position = 0; position < kept; ++position) {
        if (value > kTimeLimit / 10) return std::nullopt;
        value = value * 10 + digit(position);
    }
    if (digit(kept) >= 5) ++value;
    if (value > kTimeLimit) return std::nullopt;
    return negative ? -value : value;
}

}  // namespace zs
