#include "core/model/name_index.h"

#include <algorithm>
#include <numeric>

#include "core/base/error.h"

namespace zs {
namespace {

void count(SiteTotals& totals, const ZoneBlock& zones, ZoneIndex i) {
    if (zones.unfinished(i)) {
        ++totals.unfinished;
        return;
    }
    const Nanos duration = zones.duration(i);
    totals.min = totals.count++ == 0 ? duration : std::min(totals.min, duration);
    totals.max = std::max(totals.max, duration);
    totals.total = addDurations(totals.total, duration);
    totals.self = addDurations(totals.self, duration - zones.childTime(i));
}

}  // namespace

NameIndex::NameIndex(std::span<const Lane> lanes, const Column<ZoneNote>& notes, std::size_t siteCount,
                     const std::stop_token& stop) {
    struct Growing {
        SiteTotals totals;
        BlockRun run;
    };
    struct SiteRun {
        SiteId site;
        BlockRun run;
    };
    std::vector<Growing> sites(siteCount);
    Column<SiteRun> ended;
    for (std::size_t number = 0; number < lanes.size(); ++number) {
        const auto lane = static_cast<LaneId>(number);
        for (std::uint32_t block = 0; block < lanes[number].blockCount(); ++block) {
            throwIfStopped(stop);
            const ZoneBlock zones = lanes[number].block(block);
            const auto add = [&](SiteId site, ZoneIndex i) {
                auto& [totals, run] = sites[raw(site)];
                count(totals, zones, i);
                if (run.lane != lane || run.first + run.count < block) {
                    if (run.count != 0) ended.push({site, run});
                    run = {lane, block, 0};
                }
                run.count = block + 1 - run.first;
            };
            for (ZoneIndex i = 0; i < zones.size(); ++i) add(zones.site(i), i);
            for (ZoneIndex i = 0; zones.has(ZoneBlock::Note) && i < zones.size(); ++i) {
                if (const SiteId label = notes[raw(zones.note(i))].label; label != SiteId::None) add(label, i);
            }
        }
    }

    std::vector<std::uint64_t> next(siteCount + 1);
    for (std::size_t site = 0; site < siteCount; ++site) {
        totals_.push(sites[site].totals);
        if (sites[site].run.count != 0) ended.push({static_cast<SiteId>(site), sites[site].run});
    }
    for (const SiteRun& entry : ended) {
        ++next[raw(entry.site) + 1];
        runs_.push({});
    }
    std::partial_sum(next.begin(), next.end(), next.begin());
    for (const std::uint64_t first : next) firstRun_.push(first);
    for (const SiteRun& entry : ended) runs_[next[raw(entry.site)]++] = entry.run;
}

std::vector<BlockRun> NameIndex::blocksOf(std::span<const SiteId> sites) const {
    std::vector<BlockRun> all;
    for (const SiteId site : sites) {
        for (auto run = firstRun_[raw(site)]; run < firstRun_[raw(site) + 1]; ++run) all.push_back(runs_[run]);
    }
    std::sort(all.begin(), all.end());
    std::vector<BlockRun> merged;
    for (const BlockRun& run : all) {
        if (merged.empty() || merged.back().lane != run.lane || merged.back().first + merged.back().count < run.first) {
            merged.push_back(run);
        } else {
            merged.back().count = std::max(merged.back().count, run.first + run.count - merged.back().first);
        }
    }
    return merged;
}

}  // namespace zs
