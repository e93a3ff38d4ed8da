#include "core/analysis/compare/name_times.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/analysis/recursion.h"
#include "core/analysis/samples.h"
#include "core/analysis/scan.h"
#include "core/analysis/statistics.h"

namespace zs {
namespace {

/// Times are never negative and have few digits, so many of them sort quickest digit by digit.
void sortTimes(std::vector<Nanos>& times, std::vector<Nanos>& spare) {
    constexpr unsigned kDigitBits = 11;
    constexpr std::size_t kDigits = std::size_t{1} << kDigitBits;
    if (times.size() < kDigits) return std::sort(times.begin(), times.end());
    const auto bits = static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(std::ranges::max(times))));
    spare.resize(times.size());
    std::span<Nanos> from = times;
    std::span<Nanos> to = spare;
    for (unsigned shift = 0; shift < bits; shift += kDigitBits, std::swap(from, to)) {
        std::array<std::size_t, kDigits> places{};
        for (const Nanos time : from) ++places[(time >> shift) % kDigits];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
        for (const Nanos time : from) to[places[(time >> shift) % kDigits]++] = time;
    }
    if (from.data() != times.data()) std::ranges::copy(from, times.begin());
}

void addFrameTimes(const FrameSet& set, std::vector<Nanos>& times) {
    for (ZoneIndex index = set.firstWhole; index < set.endOfWhole; ++index)
        times.push_back(set.frames.range(index).length());
}

}  // namespace

std::vector<NameTimes> timesByName(const Trace& trace, const Families& families, const std::stop_token& stop) {
    std::vector<NameTimes> names;
    if (trace.callTotals()) {
        for (const SiteFigures& row : computeStatistics(trace).sites)
            names.push_back(
                {.name = std::string(trace.name(row.site)), .count = row.count, .total = row.total, .self = row.self});
        return names;
    }
    if (const auto set = trace.isProfile() ? trace.mainSamples() : std::nullopt) {
        for (const SampledFunction& function : sampledFunctions(trace, *set, kAllTime, stop))
            names.push_back({.name = std::string(trace.strings[function.frame.function]),
                             .count = function.inclusive,
                             .total = function.inclusiveWeight,
                             .self = function.selfWeight});
        return names;
    }
    std::vector<std::size_t> placeOfName(trace.strings.size(), SIZE_MAX);
    std::vector<std::size_t> placeOfSite(trace.sites.size(), SIZE_MAX);
    std::vector<SiteId> sites;
    for (std::uint32_t site = 0; site < trace.sites.size(); ++site) {
        const SiteTotals& totals = trace.names.totals(SiteId{site});
        if (trace.sites[site].kind != SiteKind::Cpu || totals.count == 0 || trace.isOutsidePart(SiteId{site})) continue;
        std::size_t& place = placeOfName[raw(trace.site(families.headOf(SiteId{site})).name)];
        if (place == SIZE_MAX) {
            place = names.size();
            names.push_back({.name = std::string(families.nameOf(trace, SiteId{site})), .self = 0});
        }
        names[placeOfSite[site] = place].count += totals.count;
        sites.push_back(SiteId{site});
    }
    for (NameTimes& name : names) name.sorted.reserve(name.count);
    scanBlocks(trace, trace.names.blocksOf(sites), kAllTime, stop, [&](ZoneId first, const ZoneBlock& zones, auto) {
        if (!trace.track(trace.lane(first.lane).track()).hasCpuZones()) return;
        const auto ownSites = zones.unpack(ZoneBlock::Site);
        const auto durations = zones.unpack(ZoneBlock::Duration);
        const auto childTimes = zones.unpack(ZoneBlock::ChildTime);
        for (ZoneIndex i = 0; i < zones.size(); ++i) {
            if (placeOfSite[ownSites[i]] == SIZE_MAX || (zones.has(ZoneBlock::Unfinished) && zones.unfinished(i)))
                continue;
            NameTimes& name = names[placeOfSite[ownSites[i]]];
            name.sorted.push_back(static_cast<Nanos>(durations[i]));
            name.self = addDurations(name.self, static_cast<Nanos>(durations[i] - childTimes[i]));
        }
    });
    for (const FrameSet& set : trace.frameSets) {
        if (set.firstWhole < set.endOfWhole)
            addFrameTimes(set, names.emplace_back(NameTimes{.name = set.title(), .isFrames = true}).sorted);
    }
    std::vector<Nanos> spare;
    for (NameTimes& name : names) {
        throwIfStopped(stop);
        sortTimes(name.sorted, spare);
        name.count = name.sorted.size();
        name.total = std::accumulate(name.sorted.begin(), name.sorted.end(), Nanos{0}, addDurations);
    }
    const auto leaveOutNested = [&](std::span<const SiteId> own, SameBy sameBy) {
        const std::vector<NestedTime> nested = nestedTimes(trace, own, sameBy, kAllTime, {}, stop);
        for (std::size_t index = 0; index < own.size(); ++index) {
            if (const std::size_t place = placeOfSite[raw(own[index])]; place != SIZE_MAX)
                names[place].total -= std::min(names[place].total, nested[index].time);
        }
    };
    std::erase_if(sites, [&](SiteId site) { return families.of(site) != nullptr; });
    leaveOutNested(sites, SameBy::Name);
    for (const Families::Family& family : families.all()) leaveOutNested(family.members, SameBy::Anything);
    return names;
}

std::vector<Nanos> timesOfName(const Trace& trace, std::string_view name, bool isFrames, const std::stop_token& stop) {
    const Families families(trace, stop);
    std::vector<Nanos> times;
    for (const FrameSet& set : trace.frameSets) {
        if (isFrames && set.title() == name) addFrameTimes(set, times);
    }
    std::vector<SiteId> sites;
    for (std::uint32_t site = 0; !isFrames && site < trace.sites.size(); ++site) {
        if (trace.sites[site].kind == SiteKind::Cpu &&
            (trace.name(SiteId{site}) == name || families.nameOf(trace, SiteId{site}) == name))
            sites.push_back(SiteId{site});
    }
    scanZones(trace, trace.names.blocksOf(sites), kAllTime, stop, [&](ZoneId, const ZoneBlock& zones, ZoneIndex i) {
        if (!zones.unfinished(i) && std::ranges::binary_search(sites, zones.site(i)))
            times.push_back(zones.duration(i));
    });
    return times;
}

}  // namespace zs
