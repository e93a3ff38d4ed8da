#pragma once

#include <map>

#include "ui/context.h"
#include "ui/widgets/geometry.h"

namespace zs::ui {

/// How busy the tracks under folded headings are. There may be thousands, so it is worked out in the background.
class FoldedActivity {
public:
    /// Call once a frame. It forgets the headings that were not drawn in the last.
    void refresh();
    void draw(const Context& context, std::uint32_t node, const Viewport& view, const Rect& rect, ImU32 tint);

private:
    struct Levels {
        TimeRange range;
        std::vector<float> shares;
    };
    struct Entry {
        unsigned version = 0;
        std::shared_ptr<const std::vector<TrackId>> tracks;
        Computed<std::pair<TimeRange, std::shared_ptr<const std::vector<TrackId>>>, Levels> levels;
        bool isDrawn = false;
    };

    std::map<std::uint32_t, Entry> entries_;
};

}  // namespace zs::ui
