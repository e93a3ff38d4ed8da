#pragma once

#include <fmt/core.h>

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace zs {

/// Gives the program's own words in a language: English, until it has a catalogue. Call each one `tr`, since that is
/// how scripts/words finds the texts. Never pass it text from a trace.
class Language {
public:
    /// `catalogue` is a little-endian gettext .mo file that is part of the program, or null for English.
    void use(const char* catalogue) { catalogue_ = catalogue; }
    [[nodiscard]] bool isEnglish() const { return catalogue_ == nullptr; }

    /// What the catalogue lacks stays as it is.
    std::string_view operator()(std::string_view english) const;
    const char* operator()(const char* english) const { return (*this)(std::string_view(english)).data(); }
    template <class First, class... Rest>
    std::string operator()(fmt::format_string<const First&, const Rest&...> english, const First& first,
                           const Rest&... rest) const {
        const fmt::string_view pattern = english;
        return fmt::vformat((*this)(std::string_view(pattern.data(), pattern.size())),
                            fmt::make_format_args(first, rest...));
    }
    /// As formatCount(): `1,200 zones`.
    [[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun) const;

    [[nodiscard]] std::vector<std::string_view> translations() const;

private:
    std::atomic<const char*> catalogue_ = nullptr;
};

/// Marks a text in a table, to be translated where it is shown.
constexpr const char* translatable(const char* english) { return english; }

}  // namespace zs
