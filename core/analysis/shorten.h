#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/language.h"

namespace zs {

enum class ShortenMode : std::uint8_t { Disabled, Minimal, OnlyNormalize, AsNeeded, AsNeededNormalized };

struct ShortenModeName {
    std::string_view key;  ///< On the command line and in the settings.
    std::string_view title;
};

/// In the order of ShortenMode.
inline constexpr std::array<ShortenModeName, 5> kShortenModes{{
    {"disabled", translatable("Disabled")},
    {"minimal", translatable("Minimal length")},
    {"normalize", translatable("Only normalize")},
    {"as-needed", translatable("As needed")},
    {"as-needed-normalize", translatable("As needed + normalize")},
}};

/// Takes a key, or a title in any case and punctuation.
std::optional<ShortenMode> parseShortenMode(std::string_view text);

/// The bareSignature() of a C++ or Rust name. Any other stays as it is.
std::string normalizeName(std::string_view name);

/// The texts that `mode` allows for `name`, longest first. Show the first that fits, or else the last.
std::vector<std::string> shorterNames(std::string_view name, ShortenMode mode);

/// What to draw: shorterNames(), and where the mode cuts as needed, the ends of a path or a dotted name.
std::vector<std::string> labelsFor(std::string_view name, ShortenMode mode);

}  // namespace zs
