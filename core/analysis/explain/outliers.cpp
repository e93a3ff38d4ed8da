#include "core/analysis/explain/outliers.h"

#include <algorithm>

#include "core/analysis/explain/explain.h"
#include "core/analysis/scan.h"
#include "core/analysis/statistics.h"

namespace zs {

std::vector<Outlier> findOutliers(const Trace& trace, std::size_t limit, TimeRange range, const std::stop_token& stop,
                                  const std::set<TrackId>& hidden) {
    if (trace.zoneCount == 0 || limit == 0) return {};
    std::vector<Nanos> medians(trace.sites.size(), INT64_MAX);
    for (const SiteStatistics& row : computeStatistics(trace, kAllTime, SiteKind::Cpu, stop).sites) {
        if (row.count > kFewestPeers && trace.site(row.site).kind == SiteKind::Cpu && !trace.isOutsidePart(row.site))
            medians[raw(row.site)] = row.median;
    }
    const auto worse = [](const Outlier& a, const Outlier& b) {
        return std::pair(a.excess, b.zone) > std::pair(b.excess, a.zone);
    };
    std::vector<Outlier> worst;  // a heap, with the mildest on top
    Nanos least = 0;
    scanBlocks(trace, allBlocks(trace), range, stop, [&](ZoneId first, const ZoneBlock& zones, auto inside) {
        const Lane& lane = trace.lane(first.lane);
        if (lane.blockSummary(first.index / kBlockZones).longest <= least || hidden.contains(lane.track())) return;
        for (ZoneIndex i = 0; i < zones.size(); ++i) {
            const Nanos median = medians[raw(zones.site(i))];
            if (zones.duration(i) - median <= least || zones.unfinished(i) || !inside(i)) continue;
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
