#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace zs {

/// An RGB colour from a trace, or none. Black is a colour.
class Color {
public:
    constexpr Color() = default;
    static constexpr Color fromRgb(std::uint32_t rgb) { return Color(kSet | (rgb & kRgb)); }
    /// Reads `RRGGBB` or `#RRGGBB`.
    static std::optional<Color> parse(std::string_view text);

    explicit constexpr operator bool() const { return bits_ != 0; }
    [[nodiscard]] constexpr std::uint32_t rgb() const { return bits_ & kRgb; }
    [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }
    /// `RRGGBB`, in capitals.
    [[nodiscard]] std::string hex() const;
    auto operator<=>(const Color&) const = default;

private:
    static constexpr std::uint32_t kSet = 0x1000000;
    static constexpr std::uint32_t kRgb = 0xFFFFFF;
    explicit constexpr Color(std::uint32_t bits) : bits_(bits) {}
    std::uint32_t bits_ = 0;
};

}  // namespace zs
