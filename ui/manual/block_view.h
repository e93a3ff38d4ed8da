#pragma once

#include <optional>

#include "ui/manual/markdown.h"

namespace zs::ui {

/// Draws it in the width that is left, with the words that hold one of `lit` marked. Returns a link that was clicked.
std::optional<std::string> drawTextBlock(const TextBlock& block, const std::vector<std::string>& lit);

}  // namespace zs::ui
