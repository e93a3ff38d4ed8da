#include "core/base/color.h"

#include <fmt/core.h>

#include "core/base/numbers.h"

namespace zs {

std::optional<Color> Color::parse(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 6) return std::nullopt;
    const auto rgb = parseWhole<std::uint32_t>(text, 16);
    return rgb ? std::optional(fromRgb(*rgb)) : std::nullopt;
}

std::string Color::hex() const { return fmt::format("{:06X}", rgb()); }

}  // namespace zs
