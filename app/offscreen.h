#pragma once

namespace zs::app {

/// An OpenGL 3.3 context and a picture to draw into, with no display. Throws Error if there can be none.
class Offscreen {
public:
    Offscreen(int width, int height);
    Offscreen(const Offscreen&) = delete;
    Offscreen& operator=(const Offscreen&) = delete;
    ~Offscreen();

private:
    void* display_ = nullptr;
};

}  // namespace zs::app
