#include "core/formats/qprofile/repair.h"

#include <absl/strings/ascii.h>
#include <re2/re2.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/text.h"

namespace zs::qprofile {
namespace {

/// The string that `text` starts with, quotes included; all of `text` if it never closes.
std::string_view stringAt(std::string_view text, bool isName) {
    // QProfile ends the line after a name, which shows where one with a quote or a last backslash ends.
    static const RE2 kToLineEnd(R"re(("(?:[^"\r\n]|"[^:,\r\n])*"+)[ \t]*,?[ \t]*\r?\n)re", RE2::Latin1);
    re2::StringPiece rest(text.data(), text.size());
    if (re2::StringPiece whole; isName && RE2::Consume(&rest, kToLineEnd, &whole)) return text.substr(0, whole.size());
    std::size_t end = 1;
    while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    return text.substr(0, end + 1);
}

/// No name holds a control character, so `C:\new` has no line feed in it.
bool isEscaped(std::string_view quoted) {
    const nlohmann::json value = nlohmann::json::parse(quoted, nullptr, false);
    return value.is_string() && !hasControls(value.get_ref<const std::string&>());
}

}  // namespace

std::string repairJson(std::string_view text, Problems& problems) {
    std::string json;
    json.reserve(text.size());
    bool followsName = false;
    bool inValue = false;  // of an object, where no digit can follow a real comma
    for (std::size_t at = 0; at < text.size();) {
        const char c = text[at];
        if (c == '"') {
            const std::string_view quoted = stringAt(text.substr(at), followsName && inValue);
            const std::string_view inner = quoted.substr(1, std::max<std::size_t>(quoted.size(), 2) - 2);
            const bool isRaw =
                quoted.ends_with('"') && inner.find_first_of("\\\"") != std::string_view::npos && !isEscaped(quoted);
            if (isRaw) problems.report(problem::kBadEscape, at);
            json += isRaw ? nlohmann::json(inner).dump() : std::string(quoted);
            followsName = inner == "name";
            inValue = false;
            at += quoted.size();
            continue;
        }
        const bool isDecimal = c == ',' && inValue && absl::ascii_isdigit(text[at - 1]) && at + 1 < text.size() &&
                               absl::ascii_isdigit(text[at + 1]);
        if (isDecimal) problems.report(problem::kDecimalComma, at);
        json += isDecimal ? '.' : c;
        inValue = c == ':' || (inValue && c != ',' && c != '[' && c != '{');
        ++at;
    }
    return json;
}

}  // namespace zs::qprofile
