#pragma once

#include <absl/container/flat_hash_map.h>

#include <functional>

#include "core/model/zone_set.h"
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
    struct Subject {
        const Lane& lane;
        LaneId id;
        ZoneBlocks lit;
        std::function<ImU32(ZoneIndex, SiteId)> tintOf;
        bool onlyAppends;  ///< As a capture grows, all but its last block stay as they are.
    };
    enum class Change : std::uint8_t { None, Colors, Everything };

    /// Call once a frame. It forgets the lanes that were not drawn in the last.
    void refresh(Change change);
    /// Paints a lane's slivers, and returns its wider zones, which hold until the next call.
    std::span<const Span> paint(const Subject& subject, const Viewport& view, PixelRow& row);
    /// Whether a lane was drawn as for a slightly different zoom, or in its old colours. The next frames make up for
    /// that.
    [[nodiscard]] bool isBehind() const { return mostBehind_ > 0; }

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
        std::vector<Sliver> lit;
        std::vector<Span> wide;
    };
    struct Entry {
        /// Forgets what may have changed since the lane was last seen.
        void follow(const Subject& subject);

        std::vector<Stretch> stretches;  // in order, with no gaps between them
        ZoneIndex size = 0;
        TimeRange lastBlock;
        bool isDrawn = false;
        bool hasOldColors = false;
    };

    Stretch stretchOf(const Subject& subject, TimeRange time, Nanos step);
    void cover(Entry& entry, const Subject& subject, const Viewport& view);

    absl::flat_hash_map<LaneId, Entry> entries_;
    std::vector<Span> spans_;
    std::size_t work_ = 0;  // in this frame
    Nanos mostBehind_ = 0;
    Nanos mostUrgent_ = 0;  // the same, in the last frame
};

}  // namespace zs::ui
