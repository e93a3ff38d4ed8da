#pragma once

#include <string_view>

namespace zs::ui {

void helpLine(std::string_view keys, std::string_view meaning);
/// How to move on the timeline.
void drawPointerHelp();

}  // namespace zs::ui
