#pragma once

#include "ui/context.h"

namespace zs::ui {

/// The items of a popup that acts on one heading.
void drawTrackMenu(Context& context, std::uint32_t node);

}  // namespace zs::ui
