#include "core/analysis/explain/peers.h"

#include <bit>

#include "core/analysis/scan.h"

namespace zs {

Ranking<ZoneId> rankZones(const Trace& trace, const Families& families, SiteId site, std::size_t most,
                          const std::stop_token& stop) {
    const std::vector<SiteId> sites = families.membersOf(site);
    Ranking<ZoneId> ranking;
    for (const SiteId each : sites) ranking.count += trace.names.totals(each).count;
    const std::size_t stride = ranking.count / most + 1;
    std::size_t turn = 0;
    std::vector<BlockRun> blocks;
    for (const BlockRun& run :
         sharesOf(trace, trace.names.blocksOf(sites), trace.known(), stride == 1 ? UINT32_MAX : 1)) {
        if (turn++ % stride == 0) blocks.push_back(run);
    }
    scanBlocks(trace, blocks, trace.known(), stop, [&](ZoneId first, const ZoneBlock& zones, auto inside) {
        std::uint64_t hits = sites.size() == 1 ? zones.withSite(site) : 0;
        for (ZoneIndex i = 0; sites.size() > 1 && i < zones.size(); ++i)
            hits |= std::uint64_t{families.headOf(zones.site(i)) == sites.front()} << i;
        for (; hits != 0; hits &= hits - 1) {
            const auto i = static_cast<ZoneIndex>(std::countr_zero(hits));
            if (inside(i) && !zones.unfinished(i))
                ranking.sorted.emplace_back(zones.duration(i), ZoneId{first.lane, first.index + i});
        }
    });
    std::ranges::sort(ranking.sorted);
    if (stride == 1) ranking.count = ranking.sorted.size();
    return ranking;
}

Ranking<ZoneIndex> rankFrames(const Trace& trace, const FrameSet& set) {
    Ranking<ZoneIndex> ranking;
    for (ZoneIndex frame = set.firstWhole; frame < set.endOfWhole; ++frame) {
        if (trace.info.excerpt.value_or(kAllTime).contains(set.timeOf(frame)))
            ranking.sorted.emplace_back(set.timeOf(frame).length(), frame);
    }
    std::ranges::sort(ranking.sorted);
    ranking.count = ranking.sorted.size();
    return ranking;
}

}  // namespace zs
