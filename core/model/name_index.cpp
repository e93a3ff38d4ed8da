#include "core/model/name_index.h"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "core/base/error.h"
#include "core/io/parallel.h"

// For a lambda, which takes no [[gnu::always_inline]] before C++23.
#ifdef __GNUC__
#define ZONESCOPE_INLINED __attribute__((always_inline))
#else
#define ZONESCOPE_INLINED
#endif

namespace zs {
namespace {

struct SiteRun {
    SiteId site;
    BlockRun run;
};

/// The totals and runs of some of the lanes.
class alignas(64) Tally {
public:
    struct Entry {
        SiteTotals totals;
        std::uint64_t lastBlock = 0;
    };

    Tally(const Column<ZoneNote>& notes, std::size_t siteCount)
        : entries(siteCount), notes_(notes), growing_(siteCount) {}

    void addBlock(LaneId lane, std::uint32_t block, const ZoneBlock& zones) {
        // Which zone is the first of its site in a block cannot be predicted, so that is noted without a branch.
        std::array<SiteId, 2 * kBlockZones + 1> present;
        std::size_t count = 0;
        const std::uint64_t serial = ++blocks_;
        const auto sites = zones.unpack(ZoneBlock::Site);
        const auto durations = zones.unpack(ZoneBlock::Duration);
        const bool anyUnfinished = zones.has(ZoneBlock::Unfinished);
        const auto add = [&](SiteId site, ZoneIndex i) ZONESCOPE_INLINED {
            auto& [totals, lastBlock] = entries[raw(site)];
            present[count] = site;
            count += std::exchange(lastBlock, serial) != serial ? 1 : 0;
            if (anyUnfinished && zones.unfinished(i)) {
                ++totals.unfinished;
                return;
            }
            const auto duration = static_cast<Nanos>(durations[i]);
            totals.add({.count = 1, .total = duration, .max = duration});
        };
        for (ZoneIndex i = 0; i < zones.size(); ++i) add(static_cast<SiteId>(sites[i]), i);
        for (ZoneIndex i = 0; zones.has(ZoneBlock::Note) && i < zones.size(); ++i) {
            if (const SiteId label = notes_[raw(zones.note(i))].label; label != SiteId::None) add(label, i);
        }
        // A run goes on over a short gap: reading a block in vain is cheaper than listing two runs.
        constexpr std::uint32_t kGap = 2;
        for (const SiteId site : std::span(present).first(count)) {
            BlockRun& run = growing_[raw(site)];
            if (run.count == 0 || run.lane != lane || run.first + run.count + kGap < block) {
                if (run.count != 0) runs.push({site, run});
                else begun_.push_back(site);
                run = {lane, block, 0};
            }
            run.count = block + 1 - run.first;
        }
    }

    void finish() {
        for (const SiteId site : std::exchange(begun_, {})) runs.push({site, std::exchange(growing_[raw(site)], {})});
    }

    BigVector<Entry> entries;
    Column<SiteRun> runs;

private:
    const Column<ZoneNote>& notes_;
    BigVector<BlockRun> growing_;
    BigVector<SiteId> begun_;
    std::uint64_t blocks_ = 0;
};

/// Takes the tallies' runs.
void listBySite(std::span<Tally> tallies, Column<std::uint64_t>& firstRuns, Column<BlockRun>& out) {
    BigVector<std::uint64_t> next(tallies[0].entries.size() + 1);
    for (const Tally& tally : tallies) {
        for (const SiteRun& entry : tally.runs) ++next[raw(entry.site) + 1];
    }
    std::partial_sum(next.begin(), next.end(), next.begin());
    for (const std::uint64_t first : next) firstRuns.push(first);
    BigVector<BlockRun> runs(next.back());
    for (Tally& tally : tallies) {
        for (const SiteRun& entry : std::exchange(tally.runs, {})) runs[next[raw(entry.site)]++] = entry.run;
    }
    // Which core took which lane is chance, and a saved file should not depend on it.
    for (std::size_t site = 0; site + 1 < next.size(); ++site)
        std::sort(runs.begin() + static_cast<std::ptrdiff_t>(firstRuns[site]),
                  runs.begin() + static_cast<std::ptrdiff_t>(next[site]));
    for (const BlockRun& run : runs) out.push(run);
}

}  // namespace

NameIndex::NameIndex(std::span<const Lane> lanes, const Column<ZoneNote>& notes, std::size_t siteCount,
                     const std::stop_token& stop) {
    // Each tally has an entry for every site, so with very many sites there are fewer tallies than cores.
    std::vector<Tally> tallies;
    while (tallies.size() < std::clamp<std::size_t>(1'000'000 / siteCount, 1, workerCount()))
        tallies.emplace_back(notes, siteCount);
    std::atomic<std::size_t> nextLane = 0;
    parallelFor(tallies.size(), [&](std::size_t index, std::size_t /*worker*/) {
        Tally& tally = tallies[index];
        for (std::size_t lane = nextLane++; lane < lanes.size(); lane = nextLane++) {
            for (std::uint32_t block = 0; block < lanes[lane].blockCount(); ++block) {
                throwIfStopped(stop);
                tally.addBlock(static_cast<LaneId>(lane), block, lanes[lane].block(block));
            }
        }
        tally.finish();
    });

    for (std::size_t site = 0; site < siteCount; ++site) {
        SiteTotals totals;
        for (const Tally& tally : tallies) totals.add(tally.entries[site].totals);
        totals_.push(totals);
    }
    listBySite(tallies, firstRun_, runs_);
}

NameIndex GrowingNameIndex::update(std::span<const Lane> lanes, const Column<ZoneNote>& notes, std::size_t siteCount,
                                   std::uint64_t sharedBytes) {
    Tally settling(notes, siteCount);
    Tally all(notes, siteCount);
    std::map<std::uint64_t, Settled> earlier = std::exchange(lanes_, {});
    for (std::uint32_t number = 0; number < lanes.size(); ++number) {
        const Lane& lane = lanes[number];
        std::uint32_t block = 0;
        if (const std::uint64_t key = lane.offsetOf(0); key < sharedBytes) {
            Settled& settled = lanes_[key] = std::move(earlier[key]);
            for (block = settled.blocks; block < lane.blockCount() && lane.offsetOf(block) < sharedBytes; ++block)
                settling.addBlock(LaneId{number}, block, lane.block(block));
            settled.blocks = block;
            settling.finish();
            for (const auto& [site, run] : std::exchange(settling.runs, {})) {
                auto& [known, totals] = settled.sites.try_emplace(site, run, SiteTotals()).first->second;
                known.count = run.first + run.count - known.first;
                totals.add(std::exchange(settling.entries[raw(site)].totals, {}));
            }
            for (const auto& [site, own] : settled.sites) {
                all.runs.push({site, {LaneId{number}, own.first.first, own.first.count}});
                all.entries[raw(site)].totals.add(own.second);
            }
        }
        for (; block < lane.blockCount(); ++block) all.addBlock(LaneId{number}, block, lane.block(block));
    }
    all.finish();
    NameIndex index;
    for (const Tally::Entry& entry : all.entries) index.totals_.push(entry.totals);
    listBySite({&all, 1}, index.firstRun_, index.runs_);
    return index;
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
