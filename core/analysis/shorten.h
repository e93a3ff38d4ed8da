#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace zs {

enum class ShortenMode : std::uint8_t { Disabled, Minimal, OnlyNormalize, AsNeeded, AsNeededNormalized };

struct ShortenModeName {
    std::string_view key;  ///< On the command line and in the settings.
    std::string_view title;
};

/// In the order of ShortenMode.
inline constexpr std::array<ShortenModeName, 5> kShortenModes{{
    {"disabled", "Disabled"},
    {"minimal", "Minimal length"},
    {"normalize", "Only normalize"},
    {"as-needed", "As needed"},
    {"as-needed-normalize", "As needed + normalize"},
}};

/// Takes a key, or a title in any case and punctuation.
std::optional<ShortenMode> parseShortenMode(std::string_view text);

/// The bareSignature() of a C++ or Rust name. Any other stays as it is.
std::string normalizeName(std::string_view name);

/// The texts that `mode` allows for `name`, longest first. Show the first that fits, or else the last.
std::vector<std::string> shorterNames(std::string_view name, ShortenMode mode);

}  // namespace zs
