#pragma once

#include "core/base/color.h"

namespace zs::chrome {

/// The colour that a `cname` stands for in Chrome's trace viewer; `#RRGGBB` is taken too.
std::optional<Color> colorNamed(std::string_view name);

}  // namespace zs::chrome
