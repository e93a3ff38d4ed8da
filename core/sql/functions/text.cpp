#include "core/base/text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/numbers.h"
#include "core/platform/symbols.h"
#include "core/sql/callable.h"
#include "core/sql/functions/functions.h"

namespace zs::sql {
namespace {

/// A query mostly has a few patterns for all its rows.
class Patterns {
public:
    const RE2& operator[](std::string pattern) {
        constexpr std::size_t kMostKept = 64;
        if (kept_.size() > kMostKept) kept_.clear();
        const RE2& made = kept_.try_emplace(pattern, pattern, RE2::Quiet).first->second;
        return made.ok() ? made : throw Error("REGEXP: " + made.error());
    }

private:
    std::map<std::string, RE2> kept_;
};

void addPatternFunctions(sqlite3* connection) {
    const auto patterns = std::make_shared<Patterns>();
    for (const int count : {2, 3}) {
        addValueFunction(connection, "regexp", count, [patterns](const Arguments& given) {
            const bool ignoresCase = given.size() > 2 && given.text(2).ends_with('i');
            const std::string_view text = given.text(1);
            return whole(RE2::PartialMatch({text.data(), text.size()},
                                           (*patterns)[std::string(ignoresCase ? "(?i)" : "").append(given.text(0))]));
        });
    }
    addValueFunction(connection, "regexp_extract", 2, [patterns](const Arguments& given) {
        const RE2& pattern = (*patterns)[std::string(given.text(1))];
        const std::string text(given.text(0));
        std::array<re2::StringPiece, 2> parts;
        if (!pattern.Match(text, 0, text.size(), RE2::UNANCHORED, parts.data(),
                           pattern.NumberOfCapturingGroups() > 0 ? 2 : 1))
            return Value();
        return Value(std::string(parts[parts[1].empty() ? 0 : 1]));
    });
    addValueFunction(connection, "regexp_replace_simple", 3, [patterns](const Arguments& given) {
        std::string text(given.text(0));
        RE2::GlobalReplace(&text, (*patterns)[std::string(given.text(1))], std::string(given.text(2)));
        return Value(std::move(text));
    });
    // Makes names alike that differ in a number or an address.
    addValueFunction(connection, "__intrinsic_strip_hex", 2, [patterns](const Arguments& given) {
        std::string text(given.text(0));
        RE2::GlobalReplace(&text, (*patterns)["0[xX][0-9a-fA-F]+"], "\1");
        const RE2& run = (*patterns)["([0-9a-fA-F]+|[^0-9a-fA-F]+)"];
        std::string out;
        std::string part;
        for (re2::StringPiece rest(text); RE2::Consume(&rest, run, &part); out += part) {
            if (part.find_first_of("0123456789") != std::string::npos && std::ssize(part) >= given.integer(1))
                part = "<num>";
        }
        RE2::GlobalReplace(&out, (*patterns)["\1"], "0x<num>");
        return Value(std::move(out));
    });
}

/// FNV-1a, as in Perfetto, so that ids that are made of hashes agree.
void hashOf(sqlite3_context* context, const Arguments& given) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (std::size_t index = 0; index < given.size(); ++index) {
        const std::int64_t number = given.integer(index);
        const bool isNumber = sqlite3_value_type(given.raw[index]) == SQLITE_INTEGER;
        for (const char byte :
             isNumber ? std::string_view(reinterpret_cast<const char*>(&number), sizeof number) : given.text(index))
            hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    }
    setResult(context, whole(hash));
}

}  // namespace

void addTextFunctions(sqlite3* connection) {
    addPatternFunctions(connection);
    addFunction(connection, "hash", kAnyCount, hashOf);
    addValueFunction(connection, "str_split", 3, [](const Arguments& given) {
        if (given.text(1).empty() || given.integer(2) < 0)
            throw Error("str_split takes a text, a separator and a number from 0");
        std::int64_t left = given.integer(2);
        const std::string text(given.text(0));
        for (const auto part : absl::StrSplit(text, std::string(given.text(1)))) {
            if (left-- == 0) return Value(std::string(part));
        }
        return Value();
    });
    addValueFunction(connection, "reverse", 1, [](const Arguments& given) {
        std::string out(given.text(0).rbegin(), given.text(0).rend());
        // The bytes of each character go back into their order.
        for (auto first = out.begin(), last = first; first != out.end(); first = last) {
            last = std::find_if(first, out.end() - 1, [](char byte) { return (byte & 0xC0) != 0x80; }) + 1;
            std::reverse(first, last);
        }
        return Value(std::move(out));
    });
    addValueFunction(connection, "unhex", 1, [](const Arguments& given) {
        std::string text(given.text(0));
        absl::StripAsciiWhitespace(&text);
        const auto number =
            parseWhole<std::uint64_t>(text.substr(text.starts_with("0x") || text.starts_with("0X") ? 2 : 0), 16);
        return number ? whole(*number) : throw Error("unhex takes a hexadecimal number");
    });
    addValueFunction(connection, "demangle", 1, [](const Arguments& given) { return Value(demangled(given.text(0))); });
    addValueFunction(connection, "base64_encode", 1,
                     [](const Arguments& given) { return Value(absl::Base64Escape(std::string(given.text(0)))); });
    addFunction(connection, "base64_decode", 1, [](sqlite3_context* context, const Arguments& given) {
        if (std::string bytes; !given.hasNull() && absl::Base64Unescape(std::string(given.text(0)), &bytes))
            sqlite3_result_blob64(context, bytes.data(), bytes.size(), SQLITE_TRANSIENT);
    });
    // Perfetto has a later SQLite than Debian 12, which has these.
    for (const bool hasSeparator : {false, true}) {
        addFunction(connection, hasSeparator ? "concat_ws" : "concat", kAnyCount,
                    [=](sqlite3_context* context, const Arguments& given) {
                        std::optional<std::string> out;
                        for (std::size_t index = hasSeparator ? 1 : 0; index < given.size(); ++index) {
                            if (!isNull(given[index]))
                                (out ? out->append(hasSeparator ? given.text(0) : "") : out.emplace())
                                    .append(given.text(index));
                        }
                        setResult(context, out.value_or(""));
                    });
    }
}

}  // namespace zs::sql
