#pragma once

#include "ui/session.h"

namespace zs::ui {

/// A line a frame, innermost first, and at most `limit` of them. Names are normalised unless shortening is off.
void drawCallStack(const Trace& trace, StackId stack, ShortenMode mode, std::size_t limit);

}  // namespace zs::ui
