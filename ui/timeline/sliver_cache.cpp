#include "ui/timeline/sliver_cache.h"

#include <array>

#include "ui/widgets/theme.h"

namespace zs::ui {
namespace {

/// Zooming past a power of two calls for all slivers anew. Once a frame has made this many, the others wait.
constexpr std::size_t kSliversInFrame = 6000;
/// A stretch reaches this far beyond the view, so that a slow pan does not add one in each frame.
constexpr Nanos kMarginSteps = 16;

}  // namespace

ImU32 sliverShade(ImU32 tint, float busy, std::uint32_t pattern) {
    static constexpr std::array<unsigned, 8> kShades{0, 76, 24, 96, 8, 56, 36, 88};
    const ImU32 own = mix(color::kCanvas, mix(tint, color::kContrast, 44), 200 + static_cast<unsigned>(56 * busy));
    return mix(own, color::kCanvas, kShades[pattern % kShades.size()]);
}

void SliverCache::refresh(bool forgetAll) {
    absl::erase_if(entries_, [&](const auto& entry) { return forgetAll || !entry.second.isDrawn; });
    for (auto& entry : entries_) entry.second.isDrawn = false;
    made_ = 0;
    isBehind_ = false;
}

SliverCache::Stretch SliverCache::stretchOf(const Lane& lane, TimeRange time, Nanos step, const TintOf& tintOf) {
    Stretch stretch{time, step};
    lane.summarize(time, step, spans_);
    stretch.slivers.reserve(spans_.size());
    const float perNano = 1 / static_cast<float>(step);
    for (const Span& span : spans_) {
        if (span.count == 1 && span.busy >= 2 * step) {
            stretch.wide.push_back(span);
            continue;
        }
        float from = static_cast<float>(span.start - time.start) * perNano;
        const float to = static_cast<float>(span.end - time.start) * perNano;
        const float busy = std::min(1.0F, static_cast<float>(span.busy) * perNano / std::max(1.0F, to - from));
        const ImU32 tint = tintOf(span.longestIndex, span.longestSite);
        // Rounding must not make a gap of a pixel from one that is far narrower.
        if (!stretch.slivers.empty() && span.count > 1 && from - stretch.slivers.back().to < 0.5F)
            stretch.slivers.back().to = from;
        std::uint32_t pattern = span.count > 1 ? patternOfMerged(span.longestIndex) : span.longestIndex;
        while (to - from > 2) {
            stretch.slivers.push_back({from, from + 1, sliverShade(tint, busy, pattern++)});
            from += 1;
        }
        stretch.slivers.push_back({from, to, sliverShade(tint, busy, pattern)});
    }
    made_ += stretch.slivers.size();
    return stretch;
}

void SliverCache::cover(std::vector<Stretch>& stretches, const Lane& lane, const Viewport& view, const TintOf& tintOf) {
    const TimeRange range = view.range();
    const Nanos step = view.step(kStepPixels);
    std::erase_if(stretches,
                  [&](const Stretch& each) { return each.time.end < range.start || each.time.start > range.end; });
    const auto differsBy = [&](Nanos factor) {
        return std::ranges::any_of(
            stretches, [&](const Stretch& each) { return each.step / factor >= step || step / factor >= each.step; });
    };
    if (differsBy(made_ < kSliversInFrame ? 2 : 4)) stretches.clear();
    isBehind_ = isBehind_ || differsBy(2);

    const TimeRange wanted{(range.start & -step) - kMarginSteps * step, (range.end & -step) + kMarginSteps * step - 1};
    if (stretches.empty()) stretches.push_back(stretchOf(lane, wanted, step, tintOf));
    if (const Nanos start = stretches.front().time.start; range.start < start)
        stretches.insert(stretches.begin(), stretchOf(lane, {wanted.start, start - 1}, step, tintOf));
    if (const Nanos end = stretches.back().time.end; range.end > end)
        stretches.push_back(stretchOf(lane, {end + 1, wanted.end}, step, tintOf));
}

std::span<const Span> SliverCache::paint(const Lane& lane, LaneId id, const Viewport& view, PixelRow& row,
                                         const TintOf& tintOf) {
    // So far in, nothing is a sliver but a zone of no length.
    if (view.nanosPerPixel() < 1) {
        lane.summarize(view.range(), 1, spans_);
        return spans_;
    }
    Entry& entry = entries_[id];
    entry.isDrawn = true;
    cover(entry.stretches, lane, view, tintOf);
    spans_.clear();
    const TimeRange range = view.range();
    for (const Stretch& stretch : entry.stretches) {
        const auto scale = static_cast<float>(static_cast<double>(stretch.step) / view.nanosPerPixel());
        // From the view's start, since xOf() holds only near the view.
        const float origin =
            view.xOf(range.start) + 0.5F +
            static_cast<float>(static_cast<double>(stretch.time.start - range.start) / view.nanosPerPixel());
        for (const Sliver& sliver : stretch.slivers)
            row.paintThin(static_cast<int>(origin + sliver.from * scale), static_cast<int>(origin + sliver.to * scale),
                          sliver.color);
        for (const Span& span : stretch.wide) {
            if (span.end >= range.start && span.start <= range.end &&
                (spans_.empty() || span.first > spans_.back().first))
                spans_.push_back(span);
        }
    }
    return spans_;
}

}  // namespace zs::ui
