#include "core/analysis/find.h"

#include <algorithm>

#include "core/analysis/scan.h"
#include "core/io/memory.h"
#include "core/io/parallel.h"

namespace zs {
namespace {

/// Reads the shares on all cores.
Matches matchesIn(const Trace& trace, const ZoneQuery& query, std::span<const BlockRun> shares,
                  const std::stop_token& stop) {
    std::vector<std::uint8_t> wanted(trace.sites.size());
    for (const SiteId site : query.sites) wanted[raw(site)] = 1;
    std::vector<std::vector<Match>> parts(shares.size());
    std::vector<Matches> workers(workerCount());
    parallelFor(shares.size(), [&](std::size_t index, std::size_t worker) {
        Matches own = std::move(workers[worker]);
        own.zones.clear();
        const auto take = [&](ZoneId id, const ZoneBlock& zones, ZoneIndex i) {
            if (zones.unfinished(i)) ++own.unfinished;
            else if (query.metric == Metric::Duration) own.zones.push_back({id, zones.duration(i)});
            else if (query.metric == Metric::Self) own.zones.push_back({id, zones.duration(i) - zones.childTime(i)});
            else if (const auto running = trace.runningTime(id.lane, zones, i)) own.zones.push_back({id, *running});
            else ++own.withoutValue;
        };
        scanBlocks(trace, shares.subspan(index, 1), query.range, stop,
                   [&](ZoneId first, const ZoneBlock& zones, auto inside) {
                       std::uint64_t hits =
                           query.sites.size() == 1 ? zones.withSite(query.sites[0]) : zones.withSiteAmong(wanted);
                       for (ZoneIndex i = 0; zones.has(ZoneBlock::Note) && i < zones.size(); ++i)
                           hits |= std::uint64_t{wanted[raw(trace.note(zones.note(i)).label)]} << i;
                       for (; hits != 0; hits &= hits - 1) {
                           if (const auto i = static_cast<ZoneIndex>(std::countr_zero(hits)); inside(i))
                               take({first.lane, first.index + i}, zones, i);
                       }
                   });
        parts[index] = own.zones;
        workers[worker] = std::move(own);
    });

    Matches found;
    for (const Matches& worker : workers) {
        found.unfinished += worker.unfinished;
        found.withoutValue += worker.withoutValue;
    }
    std::size_t count = 0;
    for (const std::vector<Match>& part : parts) count += part.size();
    found.zones.reserve(count);
    for (std::vector<Match>& part : parts) {
        found.zones.insert(found.zones.end(), part.begin(), part.end());
        part = std::vector<Match>();
    }
    found.values = distributionOf(found.zones);
    return found;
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

Nanos totalOf(const Trace& trace, std::span<const Match> matches, Metric metric, const std::stop_token& stop) {
    if (metric != Metric::Self) return outermostTotal(trace, matches, stop);
    Nanos total = 0;
    for (const Match& match : matches) total = addDurations(total, match.value);
    return total;
}

Distribution distributionOf(std::span<const Match> matches) {
    return Distribution::of(
        countValues(matches.size(), [&](auto take) { std::ranges::for_each(matches, take, &Match::value); }));
}

std::optional<Distribution> storedDistribution(const Trace& trace, const ZoneQuery& query) {
    if (query.metric != Metric::Duration || !query.range.contains(trace.bounds)) return std::nullopt;
    std::vector<ValueCount> counts;
    for (const SiteId site : query.sites) {
        const auto stored = trace.statistics.durations.find(site);
        if (stored == trace.statistics.durations.end()) return std::nullopt;
        counts.insert(counts.end(), stored->second.begin(), stored->second.end());
    }
    std::ranges::stable_sort(counts, {}, &ValueCount::value);
    return Distribution::of(counts);
}

Matches findZones(const Trace& trace, const ZoneQuery& query, const std::stop_token& stop) {
    constexpr std::uint64_t kBytesEach = 100;  // with the groups and the sorted list that follow
    const std::vector<BlockRun> shares = sharesOf(trace, trace.names.blocksOf(query.sites), query.range, 1024);
    std::uint64_t most = 0;
    for (const SiteId site : query.sites) most += trace.names.totals(site).count;
    requireMemory(std::min(most, blockCountOf(shares) * kBlockZones) * kBytesEach,
                  "Choose fewer names or a shorter range.");
    Matches found = matchesIn(trace, query, shares, stop);
    found.metric = query.metric;
    found.total = totalOf(trace, found.zones, query.metric, stop);
    return found;
}

Distribution sampleZones(const Trace& trace, const ZoneQuery& query, const std::stop_token& stop) {
    constexpr std::uint64_t kQuickBlocks = 50'000;
    constexpr std::uint64_t kPlaces = 400;
    constexpr std::uint32_t kBlocksEach = 16;
    const std::vector<BlockRun> runs = sharesOf(trace, trace.names.blocksOf(query.sites), query.range, UINT32_MAX);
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

std::vector<ZoneId> zonesWithArg(const Trace& trace, const Arg& arg, const std::stop_token& stop) {
    std::vector<ZoneId> found;
    scanZones(trace, allBlocks(trace), kAllTime, stop, [&](ZoneId id, const ZoneBlock& zones, ZoneIndex i) {
        if (trace.args.find(zones.args(i), arg.key) == arg.value) found.push_back(id);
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
