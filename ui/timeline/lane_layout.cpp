#include "ui/timeline/lane_layout.h"

#include <algorithm>

#include "core/base/search.h"

namespace zs::ui {

std::span<const Box> LaneLayout::layOut(const Lane& lane, LaneId id, const Viewport& view,
                                        std::span<const ZoneId> lit) {
    lane.summarize(view.range(), view.step(kStepPixels), spans_);
    return layOut(lane, id, view, lit, spans_);
}

std::span<const Box> LaneLayout::layOut(const Lane& lane, LaneId id, const Viewport& view, std::span<const ZoneId> lit,
                                        std::span<const Span> spans) {
    const Nanos step = view.step(kStepPixels);
    boxes_.clear();
    // Adding this before the conversion makes it round to nearest, for every x that a viewport gives.
    constexpr int kBias = 1 << 17;
    const auto pixelOf = [&](Nanos time) {
        return static_cast<float>(static_cast<int>(view.xOf(time) + (kBias + 0.5F)) - kBias);
    };
    const auto addBox = [&](Nanos start, Nanos end, ZoneIndex zone, SiteId site, bool merged, bool isLit) {
        const float left = pixelOf(start);
        boxes_.push_back({left, std::max(pixelOf(end), left + (isLit ? 2.0F : 1.0F)), zone, site, merged, isLit});
    };

    const auto pixelsPerNano = static_cast<float>(1 / view.nanosPerPixel());
    Nanos longest = 0;  // in the last box
    for (const Span& span : spans) {
        addBox(span.start, span.end, span.longestIndex, span.longestSite, span.count > 1, false);
        Box& box = boxes_.back();
        if (box.merged || box.right - box.left <= 1)
            box.busy = std::min(1.0F, static_cast<float>(span.busy) * pixelsPerNano / (box.right - box.left));
        Box* const last = boxes_.size() > 1 ? &box - 1 : nullptr;
        // Rounding must not make a gap of a pixel from one that is far narrower.
        if (last != nullptr && last->merged && last->right < box.left &&
            static_cast<float>(span.start - (&span - 1)->end) * pixelsPerNano < 0.5F)
            last->right = box.left;
        // Slivers in one column share a box.
        if (last == nullptr || last->left != box.left || last->right != box.right) {
            longest = span.longest;
            continue;
        }
        const float busy = std::min(1.0F, last->busy + box.busy);
        if (span.longest > longest) *last = box;
        longest = std::max(longest, span.longest);
        last->busy = busy;
        last->merged = true;
        boxes_.pop_back();
    }

    // Lit zones go over the rest in their exact places, one for each step that has any.
    const auto firstLit = [&](std::size_t from, ZoneIndex zone) {
        return gallop(from, lit.size(), [&](std::size_t i) { return lit[i] < ZoneId{id, zone}; });
    };
    if (lit.empty()) return boxes_;
    const ZoneId last{id, lane.firstStartingFrom(view.range().end + 1)};
    for (std::size_t at = firstLit(0, lane.firstEndingFrom(view.range().start & -step));
         at < lit.size() && lit[at] < last;) {
        const ZoneIndex index = lit[at].index;
        const Zone zone = lane.zone(index);
        addBox(zone.start, zone.end(), index, zone.facts.site, false, true);
        const Nanos nextStep = (zone.start / step + 1) * step;
        const ZoneIndex after = std::max(index + 1, lane.firstStartingFrom(nextStep));
        // Only the last zone to start in this step can be wider than it.
        at = firstLit(at + 1, after - 1);
    }
    return boxes_;
}

std::optional<Nanos> nearestEdge(const Lane& lane, Nanos time) {
    const ZoneIndex next = lane.firstEndingFrom(time);
    std::optional<Nanos> nearest;
    for (ZoneIndex index = next > 0 ? next - 1 : 0; index <= next && index < lane.size(); ++index) {
        for (const Nanos edge : {lane.zone(index).start, lane.zone(index).end()}) {
            if (!nearest || std::abs(edge - time) < std::abs(*nearest - time)) nearest = edge;
        }
    }
    return nearest;
}

std::optional<ZoneIndex> zoneAt(const Lane& lane, const Viewport& view, float x, float reach) {
    const Nanos time = view.timeAt(x);
    if (view.nanosPerPixel() < 1) {
        // A nanosecond is wider than a pixel, and the pointer is in the one that starts at or before it.
        const Nanos floor = view.xOf(time) > x ? time - 1 : time;
        const ZoneIndex index = lane.firstEndingFrom(floor + 1);
        if (index < lane.size() && lane.zone(index).start <= floor) return index;
        return std::abs(view.xOf(time) - x) <= reach ? lane.longestIn({time, time}) : std::nullopt;
    }
    const auto within = [&](float pixels) {
        return lane.longestIn({view.timeAt(x - pixels), view.timeAt(x + pixels)});
    };
    const std::optional<ZoneIndex> under = within(0.5F);
    return under ? under : within(reach);
}

}  // namespace zs::ui
