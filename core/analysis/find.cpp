#include "core/analysis/find.h"

#include <algorithm>

#include "core/analysis/scan.h"
#include "core/io/parallel.h"

namespace zs {
namespace {

bool isLonger(const Match& match, const std::optional<Match>& other) {
    return !other || std::pair(-match.value, match.zone) < std::pair(-other->value, other->zone);
}

/// Reads the shares on all cores.
Matches matchesIn(const Trace& trace, const ZoneQuery& query, std::span<const BlockRun> shares,
                  const std::stop_token& stop) {
    struct alignas(64) Worker {
        Matches found;
        ValueTally tally;
    };
    std::vector<std::uint8_t> wanted(trace.sites.size());
    for (const SiteId site : query.sites) wanted[raw(site)] = 1;
    std::vector<ZoneSet> parts(shares.size());
    std::vector<Worker> workers(workerCount());
    parallelFor(shares.size(), [&](std::size_t index, std::size_t worker) {
        Worker& own = workers[worker];
        const auto take = [&](ZoneId id, const ZoneBlock& zones, ZoneIndex i) {
            const auto value = zones.unfinished(i) ? std::nullopt : valueOf(trace, query.metric, id.lane, zones, i);
            if (!value) {
                ++(zones.unfinished(i) ? own.found.unfinished : own.found.withoutValue);
                return false;
            }
            own.tally.add(*value);
            if (!own.found.longest || *value > own.found.longest->value) own.found.longest = Match{id, *value};
            return true;
        };
        scanBlocks(trace, shares.subspan(index, 1), query.range, stop,
                   [&](ZoneId first, const ZoneBlock& zones, auto inside) {
                       std::uint64_t hits =
                           query.sites.size() == 1 ? zones.withSite(query.sites[0]) : zones.withSiteAmong(wanted);
                       for (ZoneIndex i = 0; zones.has(ZoneBlock::Note) && i < zones.size(); ++i)
                           hits |= std::uint64_t{wanted[raw(trace.note(zones.note(i)).label)]} << i;
                       ZoneSet::Block{first, hits}.forEach([&](ZoneIndex i) {
                           if (!inside(i) || !take({first.lane, first.index + i}, zones, i))
                               hits &= ~(std::uint64_t{1} << i);
                       });
                       parts[index].add(first, hits);
                   });
    });

    Matches found{.metric = query.metric};
    ValueTally tally;
    for (Worker& worker : workers) {
        found.unfinished += worker.found.unfinished;
        found.withoutValue += worker.found.withoutValue;
        if (worker.found.longest && isLonger(*worker.found.longest, found.longest))
            found.longest = worker.found.longest;
        tally.merge(worker.tally);
    }
    found.values = Distribution::of(tally.finish());
    std::size_t blocks = 0;
    for (const ZoneSet& part : parts) blocks += part.blocks().size();
    found.zones.reserve(blocks);
    for (ZoneSet& part : parts) {
        for (const ZoneSet::Block& block : part.blocks()) found.zones.add(block.first, block.members);
        part = {};
    }
    return found;
}

std::vector<BlockRun> sharesOf(const Trace& trace, const ZoneQuery& query, std::uint32_t mostBlocks) {
    std::vector<BlockRun> runs = trace.names.blocksOf(query.sites);
    std::erase_if(runs, [&](const BlockRun& run) { return query.hidden.contains(trace.lane(run.lane).track()); });
    return zs::sharesOf(trace, runs, query.range, mostBlocks);
}

bool asksForAll(const Trace& trace, const ZoneQuery& query) {
    return query.metric == Metric::Duration && query.range.contains(trace.bounds) && query.hidden.empty();
}

}  // namespace

std::vector<SiteId> findSites(const Trace& trace, const TextQuery& query, Device device, const std::stop_token& stop) {
    const TextMatcher matches(query);
    std::vector<SiteId> sites;
    std::vector<SiteId> summaries;
    const bool isProfile = trace.isProfile();
    for (std::size_t index = 1; index < trace.sites.size(); ++index) {
        throwIfStopped(stop);
        const auto site = static_cast<SiteId>(index);
        const SiteTotals& totals = trace.names.totals(site);
        const SiteKind kind = trace.site(site).kind;
        const bool isSampled = trace.site(site).isSampled();
        const bool searched = kind == SiteKind::Gpu
                                  ? device != Device::Cpu
                                  : (kind == SiteKind::Cpu || kind == SiteKind::Label || kind == SiteKind::Summary ||
                                     (isSampled && (isProfile || device == Device::Both))) &&
                                        device != Device::Gpu;
        if (searched && totals.count + totals.unfinished > 0 && matches(trace.name(site)))
            (kind == SiteKind::Summary || (isSampled && !isProfile) ? summaries : sites).push_back(site);
    }
    // With the zones that they repeat, summaries and samples would count that time again.
    if (sites.empty()) sites = summaries;
    std::ranges::stable_sort(sites, std::greater(), [&](SiteId site) { return trace.names.totals(site).total; });
    return sites;
}

std::vector<SiteTotal> totalsOf(const Trace& trace, std::span<const SiteId> sites, const std::stop_token& stop) {
    const std::vector<NestedTime> nested = nestedTimes(trace, sites, SameBy::Site, kAllTime, {}, stop);
    std::vector<SiteTotal> totals;
    for (std::size_t index = 0; index < sites.size(); ++index) {
        const SiteTotals& own = trace.names.totals(sites[index]);
        const bool isSummary = trace.site(sites[index]).kind == SiteKind::Summary;
        totals.push_back({sites[index], isSummary ? 0 : std::max(own.total - nested[index].time, own.max)});
    }
    std::ranges::stable_sort(totals, std::greater(), &SiteTotal::total);
    return totals;
}

std::vector<SiteId> ofOneDevice(const Trace& trace, std::vector<SiteId> sites) {
    const auto isGpu = [&](SiteId site) { return trace.site(site).kind == SiteKind::Gpu; };
    if (!std::ranges::all_of(sites, isGpu)) std::erase_if(sites, isGpu);
    return sites;
}

std::optional<Distribution> storedDistribution(const Trace& trace, const ZoneQuery& query) {
    if (!asksForAll(trace, query)) return std::nullopt;
    std::vector<ValueCount> counts;
    for (const SiteId site : query.sites) {
        const auto stored = trace.statistics.durations.find(site);
        if (stored == trace.statistics.durations.end()) return std::nullopt;
        counts.insert(counts.end(), stored->second.begin(), stored->second.end());
    }
    std::ranges::stable_sort(counts, {}, &ValueCount::value);
    return Distribution::of(counts);
}

std::vector<Match> storedLongest(const Trace& trace, const ZoneQuery& query) {
    std::vector<Match> longest;
    std::size_t known = SIZE_MAX;  // beyond the shortest list, a zone that is not stored may belong
    for (const SiteId site : query.sites) {
        const auto stored = trace.statistics.longest.find(site);
        if (!asksForAll(trace, query) || stored == trace.statistics.longest.end()) return {};
        known = std::min(known, stored->second.size());
        for (const StoredZone& zone : stored->second) {
            if (zone.lane >= trace.lanes.size()) throw DamagedFile("the .zscope file is damaged: a zone has no lane");
            const ZoneId id{LaneId{zone.lane}, zone.index};
            longest.push_back({id, trace.zone(id).duration});
        }
    }
    std::ranges::sort(longest, isLonger);
    longest.resize(std::min(known, longest.size()));
    return longest;
}

Matches findZones(const Trace& trace, const ZoneQuery& query, const std::stop_token& stop) {
    Matches found = matchesIn(trace, query, sharesOf(trace, query, 1024), stop);
    found.total = totalOf(trace, found.zones, query.metric, found.values.total(), stop);
    return found;
}

Distribution sampleZones(const Trace& trace, const ZoneQuery& query, const std::stop_token& stop) {
    constexpr std::uint64_t kQuickBlocks = 50'000;
    constexpr std::uint64_t kPlaces = 400;
    constexpr std::uint32_t kBlocksEach = 16;
    const std::vector<BlockRun> runs = sharesOf(trace, query, UINT32_MAX);
    const std::uint64_t blocks = blockCountOf(runs);
    if (blocks < kQuickBlocks) return {};
    std::vector<BlockRun> places;
    std::uint64_t next = 0;
    for (const BlockRun& run : runs) {
        for (; next < run.count; next += blocks / kPlaces) {
            const auto offset = static_cast<std::uint32_t>(next);
            places.push_back({run.lane, run.first + offset, std::min(kBlocksEach, run.count - offset)});
        }
        next -= run.count;
    }
    return matchesIn(trace, query, places, stop).values;
}

ZoneSet zonesWithArg(const Trace& trace, const Arg& arg, const std::stop_token& stop) {
    ZoneSet found;
    scanZones(trace, allBlocks(trace), kAllTime, stop, [&](ZoneId id, const ZoneBlock& zones, ZoneIndex i) {
        if (trace.args.find(zones.args(i), arg.key) == arg.value) found.add(id);
    });
    return found;
}

std::optional<StringId> findArgKey(const Trace& trace, std::string_view key) {
    for (const StringId candidate : trace.args.keys()) {
        if (shortKey(trace.strings[candidate]) == key) return candidate;
    }
    for (const StringId candidate : trace.args.keys()) {
        if (trace.strings[candidate] == key) return candidate;
    }
    return std::nullopt;
}

}  // namespace zs
