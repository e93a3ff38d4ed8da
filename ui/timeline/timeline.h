#pragma once

#include "ui/timeline/folded_activity.h"
#include "ui/timeline/frame_bars.h"
#include "ui/timeline/overview.h"
#include "ui/timeline/row_list.h"
#include "ui/timeline/sliver_cache.h"
#include "ui/timeline/zone_styles.h"

namespace zs::ui {

/// The overview, the ruler and the rows, and moving through them with the mouse and the keys.
class Timeline {
public:
    void draw(Context& context, Rect rect);
    [[nodiscard]] bool wantsFrame() const {
        return scroll_ != scrollTarget_ || slivers_.isBehind() || rows_.isBehind();
    }

private:
    enum class Drag : std::uint8_t { None, Undecided, Pan, Measure, Select, Resize };
    /// From the top down.
    struct Bands {
        Rect ruler;
        Rect flags;
        Rect frames;
        Rect queries;
        Rect pinned;
        Rect lanes;
    };

    /// The first frame after an idle spell comes long after the last, and must not skip a whole animation.
    static float frameSeconds() { return std::min(ImGui::GetIO().DeltaTime, 0.04F); }
    /// Returns whether the mouse was clicked, as opposed to dragged.
    bool handleMouse(Context& context, const Bands& bands);
    /// The time under the pointer, or the edge of a zone that is a few pixels from it.
    [[nodiscard]] Nanos snappedTime(const Context& context, const Viewport& view, const Bands& bands) const;
    void selectArea(Context& context, const Viewport& view, const Bands& bands);
    void drawMenu(Context& context, const Bands& bands, bool hovered);
    [[nodiscard]] std::optional<std::uint32_t> nodeAt(const Bands& bands, float y) const;
    void handleWheel(Context& context, double anchor, bool onPinned);
    void handleKeys(Context& context, const Rect& lanes, double anchor);
    /// `pointer` is how far down the lanes it is, if it is on the timeline.
    void layOutRows(Context& context, const Rect& lanes, std::optional<float> pointer);
    void drawRows(Context& context, const Viewport& view, const Bands& bands, bool hovered, bool clicked);
    static SystemThreadId threadUnder(const Context& context, std::optional<std::uint32_t> index);

    Overview overview_;
    FrameBars frameBars_;
    RowList rows_{false};
    RowList pinnedRows_{true};
    double pinnedScroll_ = 0;
    std::function<void(float)> resize_;  // of what the pointer was over
    std::uint32_t menuNode_ = 0;
    ZoneStyles styles_;
    LaneLayout layout_;
    SliverCache slivers_;
    std::shared_ptr<const ZoneSet> lit_;  // as the slivers have them
    unsigned layoutEdition_ = 0;
    FoldedActivity activity_;
    double scroll_ = 0;
    double scrollTarget_ = 0;
    double gapAbove_ = 0;
    double gapBelow_ = 0;
    TimeWindow laidOutFor_;
    Drag drag_ = Drag::None;
    Nanos dragStart_ = 0;
    bool secondClick_ = false;
    bool inShortcut_ = false;
};

}  // namespace zs::ui
