#pragma once

#include "ui/timeline/frame_bars.h"
#include "ui/timeline/overview.h"
#include "ui/timeline/row_list.h"
#include "ui/timeline/zone_styles.h"

namespace zs::ui {

/// The overview, the ruler and the rows, and moving through them with the mouse and the keys.
class Timeline {
public:
    void draw(Context& context, Rect rect);
    [[nodiscard]] bool scrolling() const { return scroll_ != scrollTarget_; }

private:
    enum class Drag : std::uint8_t { None, Undecided, Pan, Measure };

    /// Returns whether the mouse was clicked, as opposed to dragged.
    bool handleMouse(Context& context, const Rect& ruler, const Rect& lanes);
    void handleWheel(Context& context, double anchor);
    void handleKeys(Context& context, const Rect& lanes, double anchor);
    void layOutRows(Context& context, const Rect& lanes, float anchorY);
    void drawRows(Context& context, const Viewport& view, const Rect& marks, const Rect& pinned, const Rect& lanes,
                  bool hovered, bool clicked);
    [[nodiscard]] SystemThreadId threadUnder(const Context& context, double y) const;

    Overview overview_;
    FrameBars frameBars_;
    RowList rows_;
    ZoneStyles styles_;
    LaneLayout layout_;
    double scroll_ = 0;
    double scrollTarget_ = 0;
    Drag drag_ = Drag::None;
    Nanos dragStart_ = 0;
    bool secondClick_ = false;
};

}  // namespace zs::ui
