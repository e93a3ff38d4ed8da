#pragma once

#include <functional>
#include <memory>

#include "ui/context.h"
#include "ui/timeline/lane_layout.h"
#include "ui/widgets/geometry.h"

namespace zs::ui {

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
    Hit hit;

    [[nodiscard]] bool pointsAt(float top, float bottom) const {
        return pointer && pointer->y >= top && pointer->y < bottom;
    }
};

/// A horizontal band of the timeline.
class Row {
public:
    virtual ~Row() = default;
    [[nodiscard]] virtual double height() const = 0;
    /// `top` is on screen, and a double because a row may begin millions of pixels above it.
    virtual void draw(Canvas& canvas, double top) const = 0;
    /// How far below this row's top the lane is drawn, if it is drawn here.
    [[nodiscard]] virtual std::optional<double> offsetOf(LaneId /*lane*/) const { return std::nullopt; }
};

float laneHeight();

std::unique_ptr<Row> makeHeaderRow(const Outline& outline, std::uint32_t node);
std::unique_ptr<Row> makeZoneRow(std::vector<LaneId> lanes);
std::unique_ptr<Row> makeMessageRow(TrackId thread);
std::unique_ptr<Row> makeSampleRow(TrackId thread);
std::unique_ptr<Row> makeActiveSpanRow(TrackId thread);
std::unique_ptr<Row> makeStateRow(TrackId thread);
std::unique_ptr<Row> makeLockRow(const Lock& lock, const Strip& states);
std::unique_ptr<Row> makeCoreRow(std::size_t cpu);
std::unique_ptr<Row> makeCpuUsageRow();
std::unique_ptr<Row> makeCounterRow(CounterId counter, std::uint32_t node, int height, bool ofCore = false);

}  // namespace zs::ui
