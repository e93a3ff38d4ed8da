#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace zs::sql {

/// The first alternative is NULL. A view is of text that outlives every query, such as the trace's own.
using Value = std::variant<std::monostate, std::int64_t, double, std::string_view, std::string>;

inline bool isNull(const Value& value) { return std::holds_alternative<std::monostate>(value); }

inline std::optional<std::string_view> textIn(const Value& value) {
    if (const auto* view = std::get_if<std::string_view>(&value)) return *view;
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    return std::nullopt;
}

inline std::optional<std::int64_t> integerIn(const Value& value) {
    const auto* integer = std::get_if<std::int64_t>(&value);
    return integer != nullptr ? std::optional(*integer) : std::nullopt;
}

inline std::optional<double> numberIn(const Value& value) {
    if (const auto* real = std::get_if<double>(&value)) return *real;
    if (const auto integer = integerIn(value)) return static_cast<double>(*integer);
    return std::nullopt;
}

/// Empty for NULL.
std::string toText(const Value& value);

template <class T>
Value whole(T number) {
    return static_cast<std::int64_t>(number);
}
template <class T>
Value whole(std::optional<T> number) {
    return number ? whole(*number) : Value();
}
inline Value textOrNull(std::string_view text) { return text.empty() ? Value() : Value(text); }

}  // namespace zs::sql
