#pragma once

#include <cctype>
#include <optional>
#include <string>
#include <string_view>

namespace zs {

inline bool isIdentifier(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

/// A C++ or Rust name without its template arguments, parameters, `const`, built-in return type and hash. Nothing for
/// any other text: prose, another language, or a call with values in the place of types.
std::optional<std::string> bareSignature(std::string_view name);

}  // namespace zs
