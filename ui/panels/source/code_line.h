#pragma once

#include <string_view>

namespace zs::ui {

/// A line of source as an item, with the comments, strings, numbers and keywords of the usual languages in colour.
void drawCodeLine(std::string_view line);

}  // namespace zs::ui
