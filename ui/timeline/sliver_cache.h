#pragma once

#include <absl/container/flat_hash_map.h>

#include <functional>

#include "ui/timeline/lane_layout.h"
#include "ui/widgets/pixel_row.h"

namespace zs::ui {

/// The colour of one column of slivers. They differ in shade by `pattern`, so that many never look like one, and
/// they are fainter where they fill less of their pixel.
ImU32 sliverShade(ImU32 tint, float busy, std::uint32_t pattern);
/// Where the pattern starts for several zones, of which this is the longest.
constexpr std::uint32_t patternOfMerged(ZoneIndex longest) { return longest * 0x9E3779B1U >> 29U; }

/// Keeps the slivers of the lanes in view from frame to frame. A dense screen stands for up to a million zones, and
/// a pan or a zoom brings in only a few of them.
class SliverCache {
public:
    using TintOf = std::function<ImU32(ZoneIndex, SiteId)>;

    /// Call once a frame. It forgets the lanes that were not drawn in the last, or all if colours or zones changed.
    void refresh(bool forgetAll);
    /// Paints a lane's slivers, and returns its wider zones, which hold until the next call.
    std::span<const Span> paint(const Lane& lane, LaneId id, const Viewport& view, PixelRow& row, const TintOf& tintOf);
    /// Whether a lane was drawn as for a slightly different zoom. The next frames make up for that.
    [[nodiscard]] bool isBehind() const { return isBehind_; }

private:
    struct Sliver {
        float from;  // in steps from the start of its stretch
        float to;
        ImU32 color;
    };
    struct Stretch {
        TimeRange time;
        Nanos step = 0;
        std::vector<Sliver> slivers;
        std::vector<Span> wide;
    };
    struct Entry {
        std::vector<Stretch> stretches;  // in order, with no gaps between them
        bool isDrawn = false;
    };

    Stretch stretchOf(const Lane& lane, TimeRange time, Nanos step, const TintOf& tintOf);
    void cover(std::vector<Stretch>& stretches, const Lane& lane, const Viewport& view, const TintOf& tintOf);

    absl::flat_hash_map<LaneId, Entry> entries_;
    std::vector<Span> spans_;
    std::size_t made_ = 0;  // slivers, in this frame
    bool isBehind_ = false;
};

}  // namespace zs::ui
