#include "core/analysis/explain/outliers.h"

#include <algorithm>

#include "core/analysis/explain/idle.h"
#include "core/analysis/scan.h"
#include "core/analysis/statistics.h"

namespace zs {

std::vector<Outlier> findOutliers(Inquiry& inquiry, std::size_t limit, TimeRange range,
                                  const std::set<TrackId>& hidden) {
    const Trace& trace = inquiry.trace;
    const std::stop_token& stop = inquiry.stop;
    if (trace.zoneCount == 0 || limit == 0) return {};
    std::vector<Nanos> medians(trace.sites.size(), INT64_MAX);
    Statistics statistics = computeStatistics(trace, kAllTime, SiteKind::Cpu, stop);
    mergeFamilies(trace, inquiry.families, statistics, kAllTime, {}, stop);
    for (const SiteStatistics& row : statistics.sites) {
        if (row.count <= kFewestPeers || trace.site(row.site).kind != SiteKind::Cpu || trace.isOutsidePart(row.site))
            continue;
        for (const SiteId site : inquiry.families.membersOf(row.site)) medians[raw(site)] = row.median;
    }
    const auto worse = [](const Outlier& a, const Outlier& b) {
        return std::pair(a.excess, b.zone) > std::pair(b.excess, a.zone);
    };
    std::vector<Outlier> worst;  // a heap, with the mildest on top
    Nanos least = 0;
    scanBlocks(trace, allBlocks(trace), range, stop, [&](ZoneId first, const ZoneBlock& zones, auto inside) {
        const Lane& lane = trace.lane(first.lane);
        if (lane.blockSummary(first.index / kBlockZones).longest <= least || hidden.contains(lane.track()) ||
            trace.track(lane.track()).isFrameTimeline())
            return;
        for (ZoneIndex i = 0; i < zones.size(); ++i) {
            const Nanos median = medians[raw(zones.site(i))];
            if (zones.duration(i) - median <= least || zones.unfinished(i) || !inside(i) ||
                std::ranges::binary_search(inquiry.conventions.oneOffs, ZoneId{first.lane, first.index + i}) ||
                waitsForWork(inquiry, {first.lane, first.index + i}))
                continue;
            worst.push_back({{first.lane, first.index + i}, zones.duration(i) - median, median});
            std::ranges::push_heap(worst, worse);
            if (worst.size() <= limit) continue;
            std::ranges::pop_heap(worst, worse);
            worst.pop_back();
            least = worst.front().excess;
        }
    });
    std::ranges::sort(worst, worse);
    return worst;
}

}  // namespace zs
