#include "ui/timeline/sliver_cache.h"

#include <array>

#include "ui/widgets/theme.h"

namespace zs::ui {
namespace {

/// Zooming past a power of two calls for all slivers anew. After this much work in a frame, the other lanes wait.
constexpr std::size_t kWorkInFrame = 10000;
/// Unpacking a block is as much work as making so many slivers.
constexpr std::size_t kBlockWork = 20;

/// How far a stretch reaches beyond the view, so that a pan does not add one in each frame. It differs between lanes,
/// so that they do not all need one in the same frame.
Nanos marginSteps(LaneId lane) { return 32 + Nanos{raw(lane)} * 97 % 256; }

}  // namespace

ImU32 sliverShade(ImU32 tint, float busy, std::uint32_t pattern) {
    static constexpr std::array<unsigned, 8> kShades{0, 76, 24, 96, 8, 56, 36, 88};
    const ImU32 own = mix(color::kCanvas, mix(tint, color::kContrast, 44), 200 + static_cast<unsigned>(56 * busy));
    return mix(own, color::kCanvas, kShades[pattern % kShades.size()]);
}

void SliverCache::refresh(Change change) {
    absl::erase_if(entries_, [&](const auto& entry) { return change == Change::Everything || !entry.second.isDrawn; });
    for (auto& [lane, entry] : entries_) {
        entry.isDrawn = false;
        entry.hasOldColors = entry.hasOldColors || change == Change::Colors;
    }
    work_ = 0;
    mostUrgent_ = std::exchange(mostBehind_, 0);
}

void SliverCache::Entry::follow(const Subject& subject) {
    const Lane& lane = subject.lane;
    const ZoneSummary& block = lane.blockSummary(lane.blockCount() - 1);
    const TimeRange before = std::exchange(lastBlock, {block.start, block.end});
    if (std::exchange(size, lane.size()) == lane.size() && before == lastBlock) return;
    std::erase_if(stretches, [&](const Stretch& each) {
        return !subject.onlyAppends || each.time.start >= (before.start & -each.step);
    });
    if (stretches.empty() || stretches.back().time.end < before.start) return;
    Stretch& last = stretches.back();
    last.time.end = (before.start & -last.step) - 1;
    const Nanos steps = (last.time.length() + 1) / last.step;
    for (std::vector<Sliver>* slivers : {&last.slivers, &last.lit})
        std::erase_if(*slivers, [&](const Sliver& sliver) { return sliver.from >= static_cast<float>(steps); });
    std::erase_if(last.wide, [&](const Span& span) { return span.end > last.time.end; });
}

SliverCache::Stretch SliverCache::stretchOf(const Subject& subject, TimeRange time, Nanos step) {
    Stretch stretch{time, step};
    work_ += kBlockWork * subject.lane.summarize(time, step, spans_);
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
        const ImU32 tint = subject.tintOf(span.longestIndex, span.longestSite);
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
    forEachLit(subject.lane, subject.id, subject.lit, time, step, [&](TimeRange zone, ZoneIndex, SiteId) {
        if (zone.length() >= 2 * step) return;
        stretch.lit.push_back({static_cast<float>(zone.start - time.start) * perNano,
                               static_cast<float>(zone.end - time.start) * perNano, color::kLit});
    });
    work_ += stretch.slivers.size() + stretch.lit.size() * kBlockWork / 4;
    return stretch;
}

void SliverCache::cover(Entry& entry, const Subject& subject, const Viewport& view) {
    std::vector<Stretch>& stretches = entry.stretches;
    const TimeRange range = view.range();
    const Nanos step = view.step(kStepPixels);
    std::erase_if(stretches,
                  [&](const Stretch& each) { return each.time.end < range.start || each.time.start > range.end; });
    Nanos behind = entry.hasOldColors ? 2 : 0;  // how many times too fine or too coarse it is
    bool isBlurred = false;
    for (const Stretch& each : stretches) {
        if (each.step != step) behind = std::max({behind, each.step / step, step / each.step});
        isBlurred = isBlurred || each.step / step >= 8;
    }
    if (isBlurred || (behind > 0 && behind >= mostUrgent_ && work_ < kWorkInFrame)) stretches.clear();
    entry.hasOldColors = entry.hasOldColors && !stretches.empty();
    if (!stretches.empty()) mostBehind_ = std::max(mostBehind_, behind);

    const Nanos margin = stretches.empty() ? step : std::min(marginSteps(subject.id), kTimeLimit / 4 / step) * step;
    const TimeRange wanted{(range.start & -step) - margin, (range.end & -step) + margin - 1};
    if (stretches.empty()) stretches.push_back(stretchOf(subject, wanted, step));
    const std::size_t before = work_;
    if (const Nanos start = stretches.front().time.start; range.start < start)
        stretches.insert(stretches.begin(), stretchOf(subject, {wanted.start, start - 1}, step));
    if (const Nanos end = stretches.back().time.end; range.end > end)
        stretches.push_back(stretchOf(subject, {end + 1, wanted.end}, step));
    work_ = before;  // what comes into view cannot wait, and must not starve the rest
}

std::span<const Span> SliverCache::paint(const Subject& subject, const Viewport& view, PixelRow& row) {
    const TimeRange range = view.range();
    // So far in, nothing is a sliver but a zone of no length.
    if (view.nanosPerPixel() < 1 || subject.lane.size() == 0) {
        subject.lane.summarize(range, 1, spans_);
        return spans_;
    }
    Entry& entry = entries_[subject.id];
    entry.isDrawn = true;
    entry.follow(subject);
    cover(entry, subject, view);
    for (const auto& [layer, least] : {std::pair(&Stretch::slivers, 1), std::pair(&Stretch::lit, 2)}) {
        for (const Stretch& stretch : entry.stretches) {
            const auto scale = static_cast<float>(static_cast<double>(stretch.step) / view.nanosPerPixel());
            // From the view's start, since xOf() holds only near the view.
            const float origin =
                view.xOf(range.start) + 0.5F +
                static_cast<float>(static_cast<double>(stretch.time.start - range.start) / view.nanosPerPixel());
            const std::vector<Sliver>& slivers = stretch.*layer;
            const auto first = std::ranges::lower_bound(slivers, (view.left() - origin) / scale - 3, {}, &Sliver::from);
            const auto last =
                std::ranges::lower_bound(first, slivers.end(), (view.right() - origin) / scale + 1, {}, &Sliver::from);
            for (const Sliver& sliver : std::span(first, last)) {
                const auto left = static_cast<int>(origin + sliver.from * scale);
                row.paintThin(left, std::max(left + least, static_cast<int>(origin + sliver.to * scale)), sliver.color);
            }
        }
    }
    spans_.clear();
    for (const Stretch& stretch : entry.stretches) {
        for (const Span& span : stretch.wide) {
            if (span.end >= range.start && span.start <= range.end &&
                (spans_.empty() || span.first > spans_.back().first))
                spans_.push_back(span);
        }
    }
    return spans_;
}

}  // namespace zs::ui
