#include "core/analysis/activity.h"

#include <bit>

#include "core/base/error.h"

namespace zs {

std::vector<float> computeActivity(const Trace& trace, std::size_t buckets, const std::stop_token& stop) {
    const double bucketTime = std::max(1.0, static_cast<double>(trace.bounds.length())) / static_cast<double>(buckets);
    const auto step =
        static_cast<Nanos>(std::bit_floor(std::max<std::uint64_t>(1, static_cast<std::uint64_t>(bucketTime / 4))));
    // Holds differences until the end, so that a long zone costs no more than a short one.
    std::vector<double> changes(buckets + 2);
    const auto change = [&](Nanos time, double amount) {
        const double at =
            std::min(static_cast<double>(time - trace.bounds.start) / bucketTime, static_cast<double>(buckets));
        const auto bucket = static_cast<std::size_t>(at);
        const double late = at - static_cast<double>(bucket);
        changes[bucket] += amount * (1 - late);
        changes[bucket + 1] += amount * late;
    };
    const bool hasThreadZones = std::ranges::any_of(
        trace.tracks, [](const Track& track) { return track.kind == TrackKind::Thread && track.zoneCount > 0; });
    std::vector<Span> spans;
    for (const Lane& lane : trace.lanes) {
        throwIfStopped(stop);
        if (hasThreadZones && trace.track(lane.track()).kind != TrackKind::Thread) continue;
        lane.summarize(trace.bounds, step, spans);
        for (const Span& span : spans) {
            if (span.busy == 0) continue;
            const double share = static_cast<double>(span.busy) / static_cast<double>(span.end - span.start);
            change(span.start, share);
            change(span.end, -share);
        }
    }
    std::vector<float> activity(buckets);
    double level = 0;
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
        level += changes[bucket];
        activity[bucket] = level > 1e-9 ? static_cast<float>(level) : 0;
    }
    return activity;
}

}  // namespace zs
