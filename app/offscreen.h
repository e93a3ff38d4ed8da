#pragma once

#include "core/platform/desktop.h"

namespace zs::app {

/// An OpenGL 3.3 context and a picture to draw into, with no display. Throws Error if there can be none.
class Offscreen {
public:
    Offscreen(int width, int height);

private:
    std::optional<HiddenGl> context_;
};

}  // namespace zs::app
