#include "core/analysis/activity.h"

#include <bit>

#include "core/base/error.h"

namespace zs {

Coverage::Coverage(TimeRange range, std::size_t buckets)
    : range_(range),
      buckets_(buckets),
      bucketTime_(std::max(1.0, static_cast<double>(range.length())) / static_cast<double>(buckets)),
      changes_(buckets + 2) {}

void Coverage::change(Nanos time, double amount) {
    const double at =
        std::clamp(static_cast<double>(time - range_.start) / bucketTime_, 0.0, static_cast<double>(buckets_));
    const auto bucket = static_cast<std::size_t>(at);
    const double late = at - static_cast<double>(bucket);
    changes_[bucket] += amount * (1 - late);
    changes_[bucket + 1] += amount * late;
}

void Coverage::add(const Lane& lane) {
    lane.summarize(
        range_,
        static_cast<Nanos>(std::bit_floor(std::max<std::uint64_t>(1, static_cast<std::uint64_t>(bucketTime_ / 2)))),
        spans_);
    for (const Span& span : spans_) {
        if (span.busy == 0) continue;
        const double share = static_cast<double>(span.busy) / static_cast<double>(span.end - span.start);
        change(span.start, share);
        change(span.end, -share);
    }
}

std::vector<float> Coverage::averages() const {
    std::vector<float> levels(buckets_);
    double level = 0;
    for (std::size_t bucket = 0; bucket < buckets_; ++bucket) {
        level += changes_[bucket];
        levels[bucket] = level > 1e-9 ? static_cast<float>(level) : 0;
    }
    return levels;
}

std::vector<float> computeActivity(const Trace& trace, TimeRange range, std::size_t buckets,
                                   const std::stop_token& stop) {
    const bool hasThreadZones = std::ranges::any_of(
        trace.tracks, [](const Track& track) { return track.kind == TrackKind::Thread && track.zoneCount > 0; });
    Coverage coverage(range, buckets);
    for (const Lane& lane : trace.lanes) {
        throwIfStopped(stop);
        if (trace.isSummary(lane.track())) continue;
        if (!hasThreadZones || trace.track(lane.track()).kind == TrackKind::Thread) coverage.add(lane);
    }
    return coverage.averages();
}

std::vector<float> activityOf(const Trace& trace, std::span<const TrackId> tracks, TimeRange range, std::size_t buckets,
                              const std::stop_token& stop) {
    Coverage coverage(range, buckets);
    for (const TrackId id : tracks) {
        throwIfStopped(stop);
        const Track& track = trace.track(id);
        if (!track.schedule.empty()) coverage.add(track.schedule.running.lane());
        else if (track.laneCount > 0) coverage.add(trace.lanes[track.firstLane]);
    }
    return coverage.averages();
}

}  // namespace zs
