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

/// Indexes the snapshots of a trace that grows, and reads each block that they share only once. It lists a site's
/// blocks in a lane as one run, from the first to the last.
class GrowingNameIndex {
public:
    /// The first `sharedBytes` of the lanes' heap are the same in every later snapshot.
    NameIndex update(std::span<const Lane> lanes, const Column<ZoneNote>& notes, std::size_t siteCount,
                     std::uint64_t sharedBytes);

private:
    struct Settled {
        std::uint32_t blocks = 0;
        std::map<SiteId, std::pair<BlockRun, SiteTotals>> sites;
    };
    std::map<std::uint64_t, Settled> lanes_;  // by where the first block is
};

}  // namespace zs
