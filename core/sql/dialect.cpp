#include "core/sql/dialect.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "core/sql/database.h"
#include "core/sql/guard.h"

namespace zs::sql {

std::size_t skipBlank(std::string_view script, std::size_t from) {
    static const RE2 kBlank(R"((?s)(?:[\s;]|--[^\n]*|/\*.*?(?:\*/|$)|\xEF\xBB\xBF)*)", RE2::Latin1);
    re2::StringPiece rest(script.data() + from, script.size() - from);
    RE2::Consume(&rest, kBlank);
    return script.size() - rest.size();
}

Translated translate(std::string& script, std::size_t start) {
    static const RE2 kInclude(R"((?i)include\s+perfetto\s+module\s+([\w.*]+))", RE2::Latin1);
    // Perfetto's column list has types, which SQLite does not take here; the names are those of the SELECT anyway.
    static const RE2 kCreate(
        R"((?i)create\s+((or\s+replace\s+)?perfetto)\s+(\w+)\s+(\w+)\s*(\((?:--[^\n]*|[^()]|\([^()]*\))*\))?)",
        RE2::Latin1);
    static const RE2 kDropIndex(R"((?i)drop\s+(perfetto)\s+index\s+\w+(\s+on\s+\w+)?)", RE2::Latin1);
    re2::StringPiece rest(script.data() + start, script.size() - start);
    const auto offsetOf = [&](re2::StringPiece part) { return static_cast<std::size_t>(part.data() - script.data()); };
    const auto blank = [&](re2::StringPiece part) {
        if (!part.empty()) script.replace(offsetOf(part), part.size(), part.size(), ' ');
    };
    re2::StringPiece name;
    re2::StringPiece words;
    re2::StringPiece list;
    if (RE2::Consume(&rest, kInclude, &name)) {
        if (name == "slices.with_context") return {.end = offsetOf(rest)};
        throw QueryError(fmt::format("the Perfetto module {} is missing here; only slices.with_context is built in",
                                     std::string(name)),
                         offsetOf(name));
    }
    if (RE2::Consume(&rest, kDropIndex, &words, &list)) {
        blank(words);
        blank(list);
        return {};
    }
    re2::StringPiece replaces;
    re2::StringPiece written;
    if (!RE2::Consume(&rest, kCreate, &words, &replaces, &written, &name, &list)) return {};
    const std::string kind = absl::AsciiStrToUpper(std::string(written));
    if (kind != "TABLE" && kind != "VIEW" && kind != "INDEX")
        throw QueryError(fmt::format("CREATE PERFETTO {} is not supported; TABLE, VIEW and INDEX are", kind),
                         offsetOf(written));
    const bool isTemporary = isAddedTable(std::string(name));
    Translated translated{.first = replaces.empty() ? ""
                                                    : fmt::format("DROP {} IF EXISTS {}\"{}\"", kind,
                                                                  isTemporary ? "temp." : "", std::string(name))};
    blank(words);
    blank(list);
    if (isTemporary) script.replace(offsetOf(words), 4, "TEMP");
    return translated;
}

}  // namespace zs::sql
