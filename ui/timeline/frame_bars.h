#pragma once

#include "ui/context.h"
#include "ui/widgets/geometry.h"

namespace zs::ui {

/// A bar for each frame of the chosen set, coloured against the target, with the controls that go from frame
/// to frame. A click or a drag goes to frames, and the wheel zooms the bars themselves.
class FrameBars {
public:
    /// The session must have a frame set.
    void draw(Context& context, Rect rect);

private:
    static void drawControls(Session& session, const Rect& rect);
    void handleInput(Context& context, const FrameSet& set, const Rect& rect, const std::vector<Nanos>* times);
    /// The frames [first, last) of the bar at `x`.
    [[nodiscard]] std::pair<ZoneIndex, ZoneIndex> framesAt(const FrameSet& set, const Rect& rect, float x) const;

    using InBars = std::pair<std::shared_ptr<const FrameSet>, std::shared_ptr<const ZoneSet>>;
    /// For each frame, the time of the session's `zonesInBars`. Null if there are none, or until it is known.
    const std::vector<Nanos>* zoneTimes(const Context& context);

    Computed<InBars, std::vector<Nanos>> zoneTimes_;
    std::string shown_;  // the set's name
    ZoneIndex shownFrames_ = 0;  // a live capture adds more
    double first_ = 0;
    double count_ = 0;
    ZoneIndex framesPerBar_ = 1;
};

}  // namespace zs::ui
