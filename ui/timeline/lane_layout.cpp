#include "ui/timeline/lane_layout.h"

#include <algorithm>
#include <bit>

#include "core/base/search.h"

namespace zs::ui {
namespace {

constexpr float kStepPixels = 1.5F;

}  // namespace

std::span<const Box> LaneLayout::layOut(const Lane& lane, LaneId id, const Viewport& view, std::span<const ZoneId> lit,
                                        bool joinSlivers) {
    const Nanos step = view.step(kStepPixels);
    lane.summarize(view.range(), step, spans_);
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

    // Software GL is slow to draw thousands of slivers, so those that touch become one box. Runs keep to a
    // grid in time, and so hold still while panning.
    const int runShift = std::countr_zero(static_cast<std::uint64_t>(step * Lane::kSolidSteps));
    const auto touching = static_cast<Nanos>(view.nanosPerPixel());
    for (std::size_t index = 0; index < spans_.size();) {
        Span run = spans_[index++];
        for (; joinSlivers && run.longest < step && index < spans_.size(); ++index) {
            const Span& next = spans_[index];
            if (next.longest >= step || next.start - run.end > touching ||
                next.start >> runShift != run.start >> runShift)
                break;
            run.extend(next);
            run.count += next.count;
        }
        addBox(run.start, run.end, run.longestIndex, run.longestSite, run.count > 1, false);
        if (run.count > 1 && run.end > run.start)
            boxes_.back().busy = static_cast<float>(run.busy) / static_cast<float>(run.end - run.start);
    }

    // Lit zones go over the rest in their exact places, one for each step that has any.
    const auto firstLit = [&](std::size_t from, ZoneIndex zone) {
        return gallop(from, lit.size(), [&](std::size_t i) { return lit[i] < ZoneId{id, zone}; });
    };
    if (spans_.empty()) return boxes_;
    const ZoneId last{id, spans_.back().first + spans_.back().count};
    for (std::size_t at = firstLit(0, spans_.front().first); at < lit.size() && lit[at] < last;) {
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
