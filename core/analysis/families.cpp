#include "core/analysis/families.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>

#include "core/analysis/find.h"
#include "core/base/error.h"

namespace zs {
namespace {

constexpr std::string_view kDigits = "0123456789";

/// What is before a number and after it, and whose it is.
using NameShape = std::tuple<std::string_view, std::string_view, SiteKind>;

bool isLetter(char c) {
    return absl::ascii_isalpha(static_cast<unsigned char>(c)) || static_cast<unsigned char>(c) > 127;
}

/// Calls `visit` with a pattern for each of the last few numbers in a site's name.
template <class Visit>
void forEachPattern(const Trace& trace, SiteId site, Visit visit) {
    const SiteKind kind = trace.site(site).kind;
    if (kind != SiteKind::Cpu && kind != SiteKind::Gpu) return;
    const std::string_view name = trace.name(site);
    std::size_t last = name.size() <= 256 ? name.find_last_of(kDigits) : std::string_view::npos;
    if (last == std::string_view::npos || std::ranges::none_of(name, isLetter)) return;
    for (int count = 0; count < 3 && last != std::string_view::npos; ++count) {
        const std::string_view before = name.substr(0, name.find_last_not_of(kDigits, last) + 1);
        visit(NameShape{before, name.substr(last + 1), kind});
        last = before.find_last_of(kDigits);
    }
}

/// A number that is part of a word, as in `sha256`, is a running one only if there are many.
std::size_t fewestMembers(const NameShape& pattern) {
    const auto& [before, after, kind] = pattern;
    return (!before.empty() && isLetter(before.back())) || (!after.empty() && isLetter(after.front())) ? 5 : 2;
}

bool occursOnceOnEachTrack(const Trace& trace, SiteId site) {
    const SiteTotals& totals = trace.names.totals(site);
    if (totals.count + totals.unfinished <= 1) return true;
    if (totals.count > trace.tracks.size()) return false;
    std::set<TrackId> tracks;
    for (const BlockRun& run : trace.names.blocksOf({&site, 1})) tracks.insert(trace.lane(run.lane).track());
    return totals.count + totals.unfinished <= tracks.size();
}

/// A few names that each have a thread to themselves number the threads, or what is particular to each.
bool numbersThreads(const Trace& trace, const std::vector<SiteId>& members) {
    constexpr std::size_t kFew = 4;
    if (members.size() > kFew) return false;
    std::map<TrackId, SiteId> owners;
    for (const SiteId site : members) {
        for (const BlockRun& run : trace.names.blocksOf({&site, 1})) {
            if (owners.try_emplace(trace.lane(run.lane).track(), site).first->second != site) return false;
        }
    }
    return true;
}

}  // namespace

Families::Families(const Trace& trace, const std::stop_token& stop) {
    if (!trace.hasTimes()) return;
    absl::flat_hash_map<NameShape, std::uint32_t> counts;
    std::vector<SiteId> numbered;
    for (std::uint32_t id = 1; id < trace.names.siteCount(); ++id) {
        throwIfStopped(stop);
        const SiteTotals& totals = trace.names.totals(SiteId{id});
        if (totals.count + totals.unfinished == 0) continue;
        forEachPattern(trace, SiteId{id}, [&](const NameShape& pattern) {
            ++counts[pattern];
            if (numbered.empty() || numbered.back() != SiteId{id}) numbered.push_back(SiteId{id});
        });
    }
    absl::flat_hash_map<NameShape, std::size_t> places;

    for (const SiteId site : numbered) {
        throwIfStopped(stop);
        std::pair<std::uint32_t, NameShape> best;
        forEachPattern(trace, site, [&](const NameShape& pattern) {
            if (const std::uint32_t count = counts[pattern]; count > best.first && count >= fewestMembers(pattern))
                best = {count, pattern};
        });
        if (best.first == 0) continue;
        const auto [entry, isNew] = places.try_emplace(best.second, families_.size());
        if (isNew) families_.push_back({fmt::format("{}N{}", std::get<0>(best.second), std::get<1>(best.second))});
        families_[entry->second].members.push_back(site);
    }
    std::erase_if(families_, [&](const Family& family) {
        const auto once = [&](SiteId site) { return occursOnceOnEachTrack(trace, site); };
        const auto isNamesake = [&](SiteId site) { return trace.name(site) == trace.name(family.members.front()); };
        return std::ranges::all_of(family.members, isNamesake) ||
               4 * std::ranges::count_if(family.members, once) < 3 * std::ssize(family.members) ||
               numbersThreads(trace, family.members);
    });
    numbers_.resize(families_.empty() ? 0 : trace.sites.size());
    for (std::uint32_t place = 0; place < families_.size(); ++place) {
        for (const SiteId site : families_[place].members) numbers_[raw(site)] = place + 1;
    }
}

void mergeFamilies(const Trace& trace, const Families& families, Statistics& statistics, TimeRange range,
                   const std::set<TrackId>& hidden, const std::stop_token& stop) {
    struct Merged {
        SiteFigures row;
        ZoneSet zones;
    };
    std::map<SiteId, Merged> merged;
    std::vector<SiteId> sites;
    std::erase_if(statistics.sites, [&](const SiteFigures& row) {
        if (families.of(row.site) == nullptr) return false;
        SiteFigures& sum = merged[families.headOf(row.site)].row;
        sum.self = addDurations(sum.self, row.self);
        if (row.running) sum.running = addDurations(sum.running.value_or(0), *row.running);
        sites.push_back(row.site);
        return true;
    });
    if (sites.empty()) return;
    std::ranges::sort(sites);
    const Matches found = findZones(trace, {.sites = sites, .range = range, .hidden = hidden}, stop);
    forEachMatch(trace, found.zones.blocks(), Metric::Duration, stop,
                 [&](const Match& match, const ZoneBlock& zones, ZoneIndex i) {
                     merged[families.headOf(zones.site(i))].zones.add(match.zone);
                 });
    for (auto& [head, own] : merged) {
        if (own.zones.empty()) continue;
        const Distribution values = distributionOf(trace, own.zones, Metric::Duration, stop);
        statistics.sites.push_back(
            {{head, values.size(), values.total(), own.row.self, own.row.running, values.mean(), values.median(),
              values[0], values.max(), values.percentile(99), values.deviation()},
             totalOf(trace, own.zones, Metric::Duration, values.total(), stop)});
    }
    std::ranges::sort(statistics.sites, {}, [](const SiteFigures& row) { return std::pair(-row.total, row.site); });
}

}  // namespace zs
