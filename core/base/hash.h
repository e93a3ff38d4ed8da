#pragma once

#include <xxhash.h>

#include <cstdint>
#include <initializer_list>
#include <string_view>

// Hashes that are the same in every run.
namespace zs {

inline std::uint64_t hashText(std::string_view text, std::uint64_t seed = 0) {
    return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

inline std::uint64_t hashNumbers(std::initializer_list<std::uint64_t> numbers) {
    return XXH3_64bits(numbers.begin(), numbers.size() * sizeof(std::uint64_t));
}

}  // namespace zs
