#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace zs {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Replaces what is not UTF-8 with U+FFFD, and says whether there was any.
bool repairUtf8(std::string& text);

/// The length in bytes of the control character (C0, DEL or C1) that `text` starts with, or 0.
std::size_t controlLength(std::string_view text);
bool hasControls(std::string_view text);

/// `text` with its control characters written out (`\n`, `\x1b`), except those listed in `keep`.
std::string printable(std::string_view text, std::string_view keep = {});

/// An Error's text with a capital and a full stop.
std::string asSentence(std::string message);

/// What follows the last slash of either kind: a trace may come from any system.
inline std::string_view fileName(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

/// Without the spaces and tabs at its ends.
inline std::string_view trimmed(std::string_view text) {
    while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
    while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
    return text;
}

/// Takes what comes before the first `separator` off `text`, and the separator; or all of it, if there is none.
inline std::string_view takeUntil(std::string_view& text, char separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), part.size() + 1));
    return part;
}

/// Adds `item` to a list in text, after `separator` unless the list is empty.
inline void appendItem(std::string& list, std::string_view separator, std::string_view item) {
    list.append(list.empty() ? "" : separator).append(item);
}

/// The columns that UTF-8 `text` takes in a terminal.
std::size_t terminalWidth(std::string_view text);

/// Splits at spaces, but for those in quotes. Nothing else that a shell would do is done.
std::vector<std::string> wordsOfCommand(std::string_view line);
/// Its first letters and digits, with `_` for all else, so that it can be part of a file's name on any system.
std::string asFileName(std::string_view text);

}  // namespace zs
