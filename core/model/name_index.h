#pragma once

#include <functional>
#include <map>
#include <span>
#include <stop_token>

#include "core/model/lane.h"

namespace zs {

/// Figures over the finished zones of one site.
struct SiteTotals {
    std::uint64_t count = 0;
    std::uint64_t unfinished = 0;
    Nanos total = 0;
    Nanos max = 0;

    void add(const SiteTotals& other) {
        count += other.count;
        unfinished += other.unfinished;
        total = addDurations(total, other.total);
        max = std::max(max, other.max);
    }

    static void describe(auto&& column) {
        column("count", &SiteTotals::count);
        column("unfinished", &SiteTotals::unfinished);
        column("total", &SiteTotals::total, kSum);
        column("max", &SiteTotals::max, kLength);
    }
};

/// Consecutive blocks of one lane.
struct BlockRun {
    LaneId lane{};
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    auto operator<=>(const BlockRun&) const = default;

    static void describe(auto&& column) {
        column("lane", &BlockRun::lane);
        column("first", &BlockRun::first);
        column("count", &BlockRun::count);
    }
};

/// For each site, its totals and the blocks that it occurs in, so that finding a name scans nothing else.
class NameIndex {
public:
    NameIndex() = default;
    NameIndex(std::span<const Lane> lanes, const Column<ZoneNote>& notes, std::size_t siteCount,
              const std::stop_token& stop);

    [[nodiscard]] std::size_t siteCount() const { return totals_.size(); }
    [[nodiscard]] const SiteTotals& totals(SiteId site) const { return totals_[raw(site)]; }
    /// The blocks that hold any of `sites`, and a few between them: in order, each once.
    [[nodiscard]] std::vector<BlockRun> blocksOf(std::span<const SiteId> sites) const;

    static void describe(auto&& column) {
        column("totals", &NameIndex::totals_);
        column("first_run", &NameIndex::firstRun_);
        column("run", &NameIndex::runs_);
    }

private:
    friend class GrowingNameIndex;

    Column<SiteTotals> totals_;
    Column<std::uint64_t> firstRun_;  // by site, and one more
    Column<BlockRun> runs_;
};

/// Indexes the snapshots of a trace that grows, and reads each block of a thread's lanes only once: all but the last
/// of them must stay as they are. It lists a site's blocks in a lane as one run, from the first to the last.
class GrowingNameIndex {
public:
    NameIndex update(std::span<const Lane> lanes, const Column<ZoneNote>& notes, std::size_t siteCount,
                     const std::function<bool(TrackId)>& isThread);

private:
    struct Settled {
        std::uint32_t blocks = 0;
        std::map<SiteId, BlockRun> runs;
    };
    std::map<std::pair<TrackId, std::uint32_t>, Settled> lanes_;  // by track and depth
    std::vector<SiteTotals> totals_;
};

}  // namespace zs
