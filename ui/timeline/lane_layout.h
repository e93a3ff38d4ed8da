#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/model/lane.h"
#include "core/model/zone_set.h"
#include "ui/timeline/viewport.h"

namespace zs::ui {

/// Zones that are narrower than this, or up to twice this, are merged.
inline constexpr float kStepPixels = 0.75F;

/// One rectangle of a lane, in whole pixels and at least one wide.
struct Box {
    float left = 0;
    float right = 0;
    ZoneIndex zone = 0;  ///< The longest zone in it.
    SiteId site{};  ///< That zone's.
    bool merged = false;  ///< It stands for several zones.
    bool lit = false;  ///< One of them is highlighted.
    float busy = 1;  ///< The part of it that they fill.
};

/// Turns a lane into boxes, at a cost that follows the pixels.
class LaneLayout {
public:
    /// `lit` are zones of any lanes. The result holds until the next call.
    std::span<const Box> layOut(const Lane& lane, LaneId id, const Viewport& view, ZoneBlocks lit);
    std::span<const Box> layOut(std::span<const Span> spans, const Viewport& view);

private:
    std::vector<Span> spans_;
    std::vector<Box> boxes_;
};

/// Visits the lane's zones among `lit` that touch `range`. Of those shorter than a step, one for each step is enough.
void forEachLit(const Lane& lane, LaneId id, ZoneBlocks lit, TimeRange range, Nanos step,
                const std::function<void(TimeRange, ZoneIndex, SiteId)>& visit);
/// The start or end of a zone that is closest to `time`.
std::optional<Nanos> nearestEdge(const Lane& lane, Nanos time);
/// The zone that a pointer at `x` means: the longest under its pixel, or else the longest within `reach`.
std::optional<ZoneIndex> zoneAt(const Lane& lane, const Viewport& view, float x, float reach);

}  // namespace zs::ui
