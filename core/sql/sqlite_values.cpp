#include "core/sql/sqlite_values.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <span>

namespace zs::sql {

std::string toText(const Value& value) {
    if (const auto* real = std::get_if<double>(&value)) return fmt::format("{}", *real);
    if (const auto integer = integerIn(value)) return std::to_string(*integer);
    return std::string(textIn(value).value_or(""));
}

Value valueOf(sqlite3_value* value) {
    switch (sqlite3_value_type(value)) {
        case SQLITE_INTEGER: return whole(sqlite3_value_int64(value));
        case SQLITE_FLOAT: return sqlite3_value_double(value);
        case SQLITE_TEXT: {
            const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
            return std::string(text, text + sqlite3_value_bytes(value));
        }
        case SQLITE_BLOB: {
            const auto* bytes = static_cast<const std::uint8_t*>(sqlite3_value_blob(value));
            return fmt::format("x'{:02x}'", fmt::join(std::span(bytes, bytes + sqlite3_value_bytes(value)), ""));
        }
        default: return {};
    }
}

void setResult(sqlite3_context* context, const Value& value) {
    if (const auto integer = integerIn(value)) return sqlite3_result_int64(context, *integer);
    if (const auto* real = std::get_if<double>(&value)) return sqlite3_result_double(context, *real);
    const std::optional<std::string_view> text = textIn(value);
    if (!text) return sqlite3_result_null(context);
    sqlite3_result_text64(context, text->empty() ? "" : text->data(), text->size(),
                          std::holds_alternative<std::string>(value) ? SQLITE_TRANSIENT : SQLITE_STATIC, SQLITE_UTF8);
}

std::string quotedName(std::string_view name) {
    return '"' + absl::StrReplaceAll(std::string(name), {{"\"", "\"\""}}) + '"';
}

}  // namespace zs::sql
