#include "core/formats/json/json_text.h"

#include <utf8.h>

#include <optional>

#include "core/base/numbers.h"
#include "core/base/text.h"

namespace zs {
namespace {

std::optional<char32_t> takeCodeUnit(std::string_view& text) {
    if (!text.starts_with("\\u") || text.size() < 6) return std::nullopt;
    const auto unit = parseWhole<std::uint16_t>(text.substr(2, 4), 16);
    if (unit) text.remove_prefix(6);
    return unit;
}

/// Joins a high surrogate with the low one that must follow; a half on its own is no character.
char32_t completeCodePoint(char32_t unit, std::string_view& text, std::uint8_t& repairs) {
    if (unit < 0xD800 || unit > 0xDFFF) return unit;
    std::string_view after = text;
    const char32_t low = takeCodeUnit(after).value_or(0);
    if (unit < 0xDC00 && low >= 0xDC00 && low <= 0xDFFF) {
        text = after;
        return 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00);
    }
    repairs |= InvalidUtf8;
    return 0xFFFD;
}

std::optional<std::string> unescape(std::string_view text, std::uint8_t& repairs) {
    constexpr std::string_view kLetters = "\"\\/bfnrt";
    constexpr std::string_view kMeanings = "\"\\/\b\f\n\r\t";
    std::string out;
    while (true) {
        const std::size_t slash = text.find('\\');
        out += text.substr(0, slash);
        if (slash == std::string_view::npos) return out;
        text.remove_prefix(slash);
        if (const auto unit = takeCodeUnit(text)) {
            utf8::append(completeCodePoint(*unit, text, repairs), out);
            continue;
        }
        const std::size_t letter = text.size() > 1 ? kLetters.find(text[1]) : std::string_view::npos;
        if (letter == std::string_view::npos) return std::nullopt;
        out += kMeanings[letter];
        text.remove_prefix(2);
    }
}

}  // namespace

bool isPlain(std::string_view written) {
    unsigned special = 0;
    for (const char c : written) special |= static_cast<unsigned>(c == '\\') | static_cast<unsigned char>(c) >> 7;
    return special == 0;
}

std::string decodeString(std::string_view written, std::uint8_t& repairs) {
    std::optional<std::string> unescaped = unescape(written, repairs);
    // One bad escape shows that the writer escapes nothing, so `\t` in `C:\work\temp` is no tab either.
    if (!unescaped) repairs |= BadEscape;
    std::string text = unescaped ? std::move(*unescaped) : std::string(written);
    if (repairUtf8(text)) repairs |= InvalidUtf8;
    return text;
}

}  // namespace zs
