#include "core/analysis/find.h"

#include <algorithm>

#include "core/analysis/scan.h"

namespace zs {

std::vector<SiteId> findSites(const Trace& trace, const TextQuery& query, Device device, const std::stop_token& stop) {
    const TextMatcher matches(query);
    std::vector<SiteId> sites;
    for (std::size_t index = 1; index < trace.sites.size(); ++index) {
        throwIfStopped(stop);
        const auto site = static_cast<SiteId>(index);
        const SiteTotals& totals = trace.names.totals(site);
        const SiteKind kind = trace.site(site).kind;
        const bool searched = kind == SiteKind::Gpu
                                  ? device != Device::Cpu
                                  : (kind == SiteKind::Cpu || kind == SiteKind::Label) && device != Device::Gpu;
        if (searched && totals.count + totals.unfinished > 0 && matches(trace.name(site))) sites.push_back(site);
    }
    std::ranges::stable_sort(sites, std::greater(), [&](SiteId site) { return trace.names.totals(site).total; });
    return sites;
}

Distribution distributionOf(std::span<const Match> matches) {
    std::vector<Nanos> values(matches.size());
    std::ranges::transform(matches, values.begin(), &Match::value);
    return Distribution(std::move(values));
}

Matches findZones(const Trace& trace, const ZoneQuery& query, const std::stop_token& stop) {
    std::vector<bool> wanted(trace.sites.size());
    std::size_t most = 0;
    for (const SiteId site : query.sites) {
        wanted[raw(site)] = true;
        most += trace.names.totals(site).count;
    }
    Matches found;
    found.zones.reserve(most);
    scanZones(trace, trace.names.blocksOf(query.sites), query.range, stop,
              [&](ZoneId id, const ZoneBlock& zones, ZoneIndex i) {
                  if (!wanted[raw(zones.site(i))] && !wanted[raw(trace.note(zones.note(i)).label)]) return;
                  if (zones.unfinished(i)) ++found.unfinished;
                  else if (query.metric == Metric::Duration) found.zones.push_back({id, zones.duration(i)});
                  else if (query.metric == Metric::Self)
                      found.zones.push_back({id, zones.duration(i) - zones.childTime(i)});
                  else if (const auto running = trace.runningTime(id.lane, zones, i))
                      found.zones.push_back({id, *running});
                  else ++found.withoutValue;
              });
    found.values = distributionOf(found.zones);
    return found;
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
