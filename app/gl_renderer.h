#pragma once

#include "ui/interface.h"

namespace zs::app {

/// Call before making a context. An OpenGL driver that is refused memory crashes, or says that it is not installed.
void requireRoomForDriver();

/// Draws the interface into the current OpenGL 3.3 context, which must outlive it.
class GlRenderer {
public:
    explicit GlRenderer(ui::Interface& interface);
    GlRenderer(const GlRenderer&) = delete;
    GlRenderer& operator=(const GlRenderer&) = delete;
    ~GlRenderer();

    /// Builds the next frame, and does not draw it yet.
    ImDrawData& build(const ui::Interface::Screen& screen, float seconds);
    static void draw(ImDrawData& frame);
    /// What has been drawn, as the bytes of a PNG file.
    static std::string png(ImVec2 size);

private:
    void uploadRows();

    ui::Interface& interface_;
    unsigned picture_ = 0;
    unsigned rows_ = 0;
    std::pair<int, int> rowsSize_;
    bool hasDeviceObjects_ = false;
};

}  // namespace zs::app
