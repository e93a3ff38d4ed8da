#pragma once

#include "ui/context.h"
#include "ui/widgets/geometry.h"

namespace zs::ui {

/// How busy the whole trace is, with the visible range marked. Dragging moves that range; when all of the
/// trace is visible, or with Shift, it picks a new one.
class Overview {
public:
    void draw(Context& context, const Rect& rect);

private:
    void handleInput(Camera& camera, const Viewport& whole, float left, float right);

    Computed<std::pair<std::size_t, TimeRange>, std::pair<TimeRange, std::vector<float>>> activity_;
    bool picking_ = false;
};

}  // namespace zs::ui
