#include "ui/timeline/lane_layout.h"

#include <algorithm>

#include "core/base/search.h"

namespace zs::ui {

namespace {

float pixelOf(const Viewport& view, Nanos time) {
    // Adding this before the conversion makes it round to nearest, for every x that a viewport gives.
    constexpr int kBias = 1 << 17;
    return static_cast<float>(static_cast<int>(view.xOf(time) + (kBias + 0.5F)) - kBias);
}

}  // namespace

void forEachLit(const Lane& lane, LaneId id, ZoneBlocks lit, TimeRange range, Nanos step,
                const std::function<void(TimeRange, ZoneIndex, SiteId)>& visit) {
    if (lit.empty()) return;
    const auto blockOf = [&](std::size_t from, ZoneIndex zone) {
        const ZoneId first{id, zone / kBlockZones * kBlockZones};
        return gallop(from, lit.size(), [&](std::size_t i) { return lit[i].first < first; });
    };
    const ZoneIndex first = lane.firstEndingFrom(range.start & -step);
    const ZoneId last{id, lane.firstStartingFrom(range.end + 1)};
    const auto isInView = [&](std::size_t at) { return at < lit.size() && lit[at].first < last; };
    Nanos nextStep = -kTimeLimit;
    for (std::size_t at = blockOf(0, first); isInView(at);) {
        const ZoneIndex base = lit[at].first.index;
        const ZoneBlock zones = lane.blockAround(base);
        lit[at++].forEach([&](ZoneIndex i) {
            const Nanos start = zones.start(i);
            if (base + i < first || base + i >= last.index || (start < nextStep && zones.duration(i) < step)) return;
            visit({start, start + zones.duration(i)}, base + i, zones.site(i));
            nextStep = (start & -step) + step;
        });
        // Only the last zone to start in this step can be wider than it.
        if (isInView(at) && lane.blockSummary(lit[at].first.index / kBlockZones).end < nextStep)
            at = blockOf(at, lane.firstStartingFrom(nextStep) - 1);
    }
}

std::span<const Box> LaneLayout::layOut(const Lane& lane, LaneId id, const Viewport& view, ZoneBlocks lit) {
    const Nanos step = view.step(kStepPixels);
    lane.summarize(view.range(), step, spans_);
    layOut(spans_, view);
    // Lit zones go over the rest, in their exact places.
    forEachLit(lane, id, lit, view.range(), step, [&](TimeRange time, ZoneIndex zone, SiteId site) {
        const float left = pixelOf(view, time.start);
        boxes_.push_back({left, std::max(pixelOf(view, time.end), left + 2), zone, site, false, true});
    });
    return boxes_;
}

std::span<const Box> LaneLayout::layOut(std::span<const Span> spans, const Viewport& view) {
    boxes_.clear();
    const auto pixelsPerNano = static_cast<float>(1 / view.nanosPerPixel());
    Nanos longest = 0;  // in the last box
    for (const Span& span : spans) {
        const float left = pixelOf(view, span.start);
        Box& box = boxes_.emplace_back(Box{left, std::max(pixelOf(view, span.end), left + 1), span.longestIndex,
                                           span.longestSite, span.count > 1});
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
