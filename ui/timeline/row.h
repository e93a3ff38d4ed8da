#pragma once

#include <functional>

#include "ui/context.h"
#include "ui/timeline/lane_layout.h"
#include "ui/widgets/geometry.h"

namespace zs::ui {

class FoldedActivity;
class SliverCache;
class ZoneStyles;

/// What the pointer is over, and what that would do.
struct Hit {
    std::function<void()> describe;  ///< Draws the tooltip's contents.
    std::function<void()> click;
    std::function<void()> doubleClick;
    std::function<void(float)> resize;  ///< Called while it is dragged, with how far down from the start.
    SystemThreadId thread = SystemThreadId::None;  ///< To be lit on all cores.
};

/// What rows draw on. Drawing changes nothing: a row only says what the pointer hits.
struct Canvas {
    Context& context;
    ImDrawList& draw;
    const Viewport& view;
    Rect area;
    std::optional<ImVec2> pointer;
    ZoneStyles& styles;
    LaneLayout& layout;
    SliverCache& slivers;
    FoldedActivity& activity;
    Hit hit;

    [[nodiscard]] bool pointsAt(float top, float bottom) const {
        return pointer && pointer->y >= top && pointer->y < bottom;
    }
};

/// A horizontal band of the timeline.
struct Row {
    double height = 0;
    /// `top` is on screen, and a double because a row may begin millions of pixels above it.
    std::function<void(Canvas& canvas, double top)> draw;
    std::vector<LaneId> lanes;  ///< Those that it draws from its top down, each `step` tall.
    float step = 1;
};

/// A row that is short enough for a float to place it, and that `draw(canvas, top, subjects...)` draws.
template <class Draw, class... Subjects>
Row shortRow(float height, Draw draw, Subjects... subjects) {
    return {height, [draw, ... own = std::move(subjects)](Canvas& canvas, double top) {
                draw(canvas, static_cast<float>(top), own...);
            }};
}

float laneHeight();

Row headerRow(const Outline& outline, std::uint32_t node);
/// Thin lanes are for zones that are all too narrow for a label.
Row zoneRow(const std::vector<LaneId>& lanes, bool areThin);
/// A mark for each message, or for each few pixels of them.
Row messageRow(TrackId thread);
/// A dot for each stack sample; darker where the thread was in the kernel.
Row sampleRow(TrackId thread);
/// From a thread's first call to its last, for a file that has no single calls.
Row activeSpanRow(TrackId thread);
/// When a thread was running, ready or waiting.
Row stateRow(TrackId thread);
/// What one thread did with one lock.
Row lockRow(std::uint32_t lock, TrackId thread, const Strip& states);
/// What ran on one core: the traced program's threads in colour, and others in grey.
Row coreRow(std::size_t cpu);
/// How many cores were busy: with the traced program from the bottom, and with others on top.
Row cpuUsageRow();
Row counterRow(CounterId counter, std::uint32_t node, int height, bool ofCore = false);

}  // namespace zs::ui
