#include "core/base/text.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <utf8.h>
#include <utf8proc.h>

#include <algorithm>

namespace zs {

bool repairUtf8(std::string& text) {
    if (utf8::is_valid(text)) return false;
    text = utf8::replace_invalid(text);
    return true;
}

std::size_t controlLength(std::string_view text) {
    const auto first = static_cast<unsigned char>(text[0]);
    if (first < 0x20 || first == 0x7F) return 1;
    return first == 0xC2 && text.size() > 1 && static_cast<unsigned char>(text[1]) < 0xA0 ? 2 : 0;
}

bool hasControls(std::string_view text) {
    for (; !text.empty(); text.remove_prefix(1)) {
        if (controlLength(text) != 0) return true;
    }
    return false;
}

std::string printable(std::string_view text, std::string_view keep) {
    std::string out;
    out.reserve(text.size());
    while (!text.empty()) {
        const std::size_t length = controlLength(text);
        if (length == 0 || keep.find(text[0]) != std::string_view::npos) out += text[0];
        else if (text[0] == '\n') out += "\\n";
        else if (text[0] == '\t') out += "\\t";
        else if (text[0] == '\r') out += "\\r";
        else out += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[length - 1]));
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return out;
}

std::string asSentence(std::string message) {
    if (!message.empty()) message[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(message[0])));
    return message + '.';
}

std::size_t terminalWidth(std::string_view text) {
    std::size_t width = 0;
    for (auto at = text.begin(); at < text.end();)
        width += static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(utf8::unchecked::next(at))));
    return width;
}

std::vector<std::string> wordsOfCommand(std::string_view line) {
    std::vector<std::string> words(1);
    char quote = 0;
    for (const char c : line) {
        if (c == quote || (quote == 0 && (c == '"' || c == '\''))) quote = quote == 0 ? c : '\0';
        else if (c == ' ' && quote == 0) words.emplace_back();
        else words.back() += c;
    }
    std::erase(words, "");
    return words;
}

std::string asFileName(std::string_view text) {
    std::string name(text.substr(0, 40));
    std::ranges::replace_if(name, [](unsigned char c) { return !absl::ascii_isalnum(c); }, '_');
    return name;
}

}  // namespace zs
