#include "ui/timeline/folded_activity.h"

#include <cmath>

#include "core/analysis/activity.h"

namespace zs::ui {
namespace {

constexpr Nanos kBuckets = 2048;

std::vector<TrackId> tracksUnder(const Outline& outline, std::uint32_t heading) {
    std::vector<TrackId> tracks;
    for (std::uint32_t index = heading; index < outline.nodes()[heading].end; ++index) {
        const OutlineNode& node = outline.nodes()[index];
        if (node.kind == OutlineNode::Kind::Track) tracks.push_back(TrackId{node.subject});
    }
    return tracks;
}

/// From 0 to 1: of all cores, or of the most tracks that were busy at once.
std::vector<float> sharesOf(const Trace& trace, bool ofCores, std::span<const TrackId> tracks, TimeRange range,
                            const std::stop_token& stop) {
    Coverage cores(range, kBuckets);
    for (std::size_t cpu = 0; ofCores && cpu < trace.cpus.size(); ++cpu) cores.add(trace.cpus[cpu].slices.lane());
    std::vector<float> shares = ofCores ? cores.averages() : activityOf(trace, tracks, range, kBuckets, stop);
    const float most = std::max(1.0F, ofCores ? static_cast<float>(trace.cpus.size()) : std::ranges::max(shares));
    for (float& share : shares) share /= most;
    return shares;
}

}  // namespace

void FoldedActivity::refresh() {
    std::erase_if(entries_, [](const auto& entry) { return !entry.second.isDrawn; });
    for (auto& entry : entries_) entry.second.isDrawn = false;
}

void FoldedActivity::draw(const Context& context, std::uint32_t node, const Viewport& view, const Rect& rect,
                          ImU32 tint) {
    const Outline& outline = context.session.outline;
    Entry& entry = entries_[node];
    entry.isDrawn = true;
    if (std::exchange(entry.version, outline.version()) != outline.version() || !entry.tracks) {
        std::vector<TrackId> tracks = tracksUnder(outline, node);
        if (!entry.tracks || *entry.tracks != tracks)
            entry.tracks = std::make_shared<const std::vector<TrackId>>(std::move(tracks));
    }
    const bool ofCores = outline.nodes()[node].kind == OutlineNode::Kind::Cpus;
    if (entry.tracks->empty() && !ofCores) return;

    // A range on a grid and wider than the view, so that a small pan needs no new one.
    const Nanos step = std::min(view.step((view.right() - view.left()) / (kBuckets * 0.75F)), kTimeLimit / kBuckets);
    const Nanos start = view.range().start & -(step * kBuckets / 4);
    const auto& levels =
        context.compute(entry.levels, {{start, start + step * kBuckets}, entry.tracks},
                        [ofCores](const Trace& trace, const auto& key, const std::stop_token& stop) {
                            return Levels{key.first, sharesOf(trace, ofCores, *key.second, key.first, stop)};
                        });
    if (!levels) return;

    const auto bucketAt = [&](float x) {
        const double share =
            static_cast<double>(view.timeAt(x) - levels->range.start) / static_cast<double>(levels->range.length());
        return static_cast<std::size_t>(std::clamp(share * kBuckets, 0.0, static_cast<double>(kBuckets)));
    };
    const auto heightAt = [&](float x) {
        const std::size_t first = bucketAt(x);
        const std::size_t last = std::min(std::max(first + 1, bucketAt(x + 2)), levels->shares.size());
        float share = 0;
        for (std::size_t bucket = first; bucket < last; ++bucket) share = std::max(share, levels->shares[bucket]);
        // The root, so that a little work still shows.
        return levels->range.contains(view.timeAt(x)) ? std::ceil(std::sqrt(share) * rect.height()) : 0;
    };
    float from = rect.min.x;
    float height = 0;
    for (int column = 0; column <= static_cast<int>(rect.width()) + 1; column += 2) {
        const float x = rect.min.x + static_cast<float>(column);
        const float next = x < rect.max.x ? heightAt(x) : 0;
        if (next == height) continue;
        if (height > 0) fill(*ImGui::GetWindowDrawList(), {{from, rect.max.y - height}, {x, rect.max.y}}, tint);
        from = x;
        height = next;
    }
}

}  // namespace zs::ui
