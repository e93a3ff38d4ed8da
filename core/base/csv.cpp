#include "core/base/csv.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include "core/base/text.h"

namespace zs {

std::string csvText(std::string_view text, bool keepsLines) {
    // Most text needs nothing done to it.
    const auto isPlain = [](unsigned char c) { return c >= ' ' && c <= '~' && c != ',' && c != '"'; };
    if (!text.empty() && absl::ascii_isalnum(text[0]) && std::ranges::all_of(text, isPlain)) return std::string(text);
    std::string cell = printable(text, keepsLines ? "\t\r\n" : "");
    repairUtf8(cell);
    const std::size_t first = cell.find_first_not_of("\t\r\n");
    if (first != std::string::npos && std::string_view("=+-@").find(cell[first]) != std::string_view::npos)
        cell.insert(0, "'");
    if (!cell.empty() && cell.find_first_of(",\"\r\n") == std::string::npos) return cell;
    return '"' + absl::StrReplaceAll(cell, {{"\"", "\"\""}}) + '"';
}

}  // namespace zs
