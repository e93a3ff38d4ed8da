#pragma once

#include <string>

namespace zs::app {

/// An OpenGL 3.3 context and a picture to draw into, with no display. Throws Error if there can be none.
class Offscreen {
public:
    Offscreen(int width, int height);
    Offscreen(const Offscreen&) = delete;
    Offscreen& operator=(const Offscreen&) = delete;
    ~Offscreen();

    /// What has been drawn, as the bytes of a PNG file.
    [[nodiscard]] std::string png() const;

private:
    int width_;
    int height_;
    void* display_ = nullptr;
};

}  // namespace zs::app
