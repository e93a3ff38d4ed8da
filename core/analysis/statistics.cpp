#include "core/analysis/statistics.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>

#include "core/analysis/distribution.h"
#include "core/analysis/matches.h"
#include "core/analysis/recursion.h"
#include "core/analysis/samples.h"
#include "core/analysis/scan.h"
#include "core/analysis/selection.h"
#include "core/io/memory.h"
#include "core/io/parallel.h"

namespace zs {
namespace {

constexpr std::uint64_t kFewestForDurations = 100'000;
using Durations = std::map<SiteId, Column<ValueCount>>;

[[noreturn]] void failOnWrongIndex() {
    throw DamagedFile("the .zscope file is damaged: its index does not agree with its zones");
}

/// Where one worker puts the durations of one site. The name index gives how many there can be.
template <class Value>
struct Slot {
    Value* next = nullptr;
    Value* last = nullptr;
    Nanos self = 0;
    Nanos running = kUnknownTime;
    ValueTally* tally = nullptr;  ///< If it has one, its room is small, and is emptied into that.
};

/// So many durations take far fewer distinct values, so they are counted and not kept.
constexpr std::uint64_t kFewestToTally = 4'000'000;
constexpr std::ptrdiff_t kRoomBeforeTally = 4096;

SiteStatistics withFigures(SiteStatistics row, std::vector<ValueCount> counts, std::vector<ValueCount>* durations) {
    const Distribution all = Distribution::of(counts);
    if (all.empty()) return row;
    if (durations != nullptr && counts.size() <= all.size() / 16) *durations = std::move(counts);
    return {row.site,     all.size(), all.total(), row.self,           row.running,    all.mean(),
            all.median(), all.min(),  all.max(),   all.percentile(99), all.deviation()};
}

/// Gathers every site's durations in one pass, on two cores: one fills each site's part of an array from the
/// front, and the other from the back. `Value` is as narrow as the longest duration allows.
template <class Value>
class Gathering {
public:
    Gathering(const Trace& trace, std::span<const SiteId> sites, TimeRange range, const std::set<TrackId>& hidden,
              const std::stop_token& stop)
        : trace_(trace), range_(range), stop_(stop) {
        std::vector<BlockRun> runs = trace.names.blocksOf(sites);
        std::erase_if(runs, [&](const BlockRun& run) { return hidden.contains(trace.lane(run.lane).track()); });
        const std::vector<BlockRun> shares = sharesOf(trace, runs, range, 256);
        const auto isTallied = [&](SiteId site) { return trace.names.totals(site).count >= kFewestToTally; };
        const auto roomFor = [&](SiteId site) {
            return isTallied(site) ? 2 * kRoomBeforeTally : trace.names.totals(site).count;
        };
        std::uint64_t count = 0;
        for (const SiteId site : sites) count += roomFor(site);
        requireMemory(std::min(count, blockCountOf(shares) * kBlockZones) * sizeof(Value),
                      "Choose fewer tracks or a shorter range.");
        values_ = allocateBuffer<Value>(count);
        for (std::vector<Slot<Value>>& slots : slots_) slots.resize(trace.sites.size());
        Value* at = values_.get();
        for (const SiteId site : sites) {
            Value* const start = starts_.emplace_back(std::exchange(at, at + roomFor(site)));
            Slot<Value>& front = slots_[0][raw(site)] = {start, at};
            Slot<Value>& back = slots_[1][raw(site)] = {at, start};
            if (!isTallied(site)) continue;
            front.last = back.last = start + kRoomBeforeTally;
            front.tally = &tallies_.emplace_back();
            back.tally = &tallies_.emplace_back();
        }

        std::atomic<std::size_t> next = 0;
        parallelFor(2, [&](std::size_t side, std::size_t /*worker*/) {
            for (std::size_t share = next++; share < shares.size(); share = next++)
                side == 0 ? gather<0>(shares[share]) : gather<1>(shares[share]);
        });
    }

    /// For the site at `index` in the list given. Its count is 0 if none of its zones is in the range.
    /// With `durations`, those are counted too, if that takes little room beside the zones.
    SiteStatistics summarize(std::size_t index, SiteId site, std::vector<ValueCount>* durations) {
        Slot<Value>& front = slots_[0][raw(site)];
        Slot<Value>& back = slots_[1][raw(site)];
        SiteStatistics row{.site = site, .self = addDurations(front.self, back.self)};
        if (std::max(front.running, back.running) >= 0)
            row.running = addDurations(std::max<Nanos>(front.running, 0), std::max<Nanos>(back.running, 0));
        if (front.tally != nullptr) {
            makeRoom<0>(front);
            makeRoom<1>(back);
            front.tally->merge(*back.tally);
            return withFigures(row, front.tally->finish(), durations);
        }
        if (front.next > back.next) failOnWrongIndex();
        Value* const end = starts_[index] + trace_.names.totals(site).count;
        const std::span<Value> values(starts_[index],
                                      front.next == back.next ? end : std::copy(back.next, end, front.next));
        row.count = values.size();
        if (values.empty()) return row;
        row.min = row.max = values.front();
        for (const Nanos value : values) {
            row.sum = addDurations(row.sum, value);
            row.min = std::min(row.min, value);
            row.max = std::max(row.max, value);
        }
        if (durations != nullptr && row.count >= kFewestForDurations) {
            ValueTally tally;
            for (const Nanos value : values) tally.add(value);
            *durations = tally.finish();
            if (durations->size() > row.count / 16) *durations = std::vector<ValueCount>();
        }
        row.mean = meanOf(row.sum, row.count);
        row.deviation = deviationOf<Value>(values, row.mean);
        const auto [median, p99] =
            valuesAtRanks<Value, 2>(values, {percentileIndex(row.count, 50), percentileIndex(row.count, 99)});
        row.median = median;
        row.p99 = p99;
        return row;
    }

    std::atomic<std::uint64_t> unfinished = 0;

private:
    template <int Side>
    [[gnu::noinline]] static void makeRoom(Slot<Value>& slot) {
        if (slot.tally == nullptr) failOnWrongIndex();
        Value* const empty = slot.last + (Side == 0 ? -kRoomBeforeTally : kRoomBeforeTally);
        for (const Nanos value : Side == 0 ? std::span(empty, slot.next) : std::span(slot.next, empty))
            slot.tally->add(value);
        slot.next = empty;
    }

    /// Zones of different kinds are never in one block, so every zone here has a slot.
    template <int Side>
    void gather(const BlockRun& run) {
        Slot<Value>* const slots = slots_[Side].data();
        const bool hasRunningTime = trace_.hasRunningTime();
        scanBlocks(trace_, {&run, 1}, range_, stop_, [&](ZoneId first, const ZoneBlock& zones, auto inside) {
            const auto sites = zones.unpack(ZoneBlock::Site);
            const auto durations = zones.unpack(ZoneBlock::Duration);
            const auto childTimes = zones.unpack(ZoneBlock::ChildTime);
            const bool anyUnfinished = zones.has(ZoneBlock::Unfinished);
            for (ZoneIndex i = 0, count = zones.size(); i < count; ++i) {
                if (!inside(i)) continue;
                if (anyUnfinished && zones.unfinished(i)) {
                    ++unfinished;
                    continue;
                }
                Slot<Value>& slot = slots[sites[i]];
                if (slot.next == slot.last) makeRoom<Side>(slot);
                *(Side == 0 ? slot.next++ : --slot.next) = static_cast<Value>(durations[i]);
                slot.self = addDurations(slot.self, static_cast<Nanos>(durations[i] - childTimes[i]));
                if (!hasRunningTime) continue;
                if (const auto running = trace_.runningTime(first.lane, zones, i))
                    slot.running = addDurations(std::max<Nanos>(slot.running, 0), *running);
            }
        });
    }

    const Trace& trace_;
    TimeRange range_;
    std::stop_token stop_;
    Buffer<Value> values_;
    std::vector<Value*> starts_;
    std::deque<ValueTally> tallies_;
    std::array<std::vector<Slot<Value>>, 2> slots_;
};

template <class Value>
Statistics compute(const Trace& trace, std::span<const SiteId> sites, TimeRange range, const std::set<TrackId>& hidden,
                   const std::stop_token& stop, Durations* durations) {
    std::mutex mutex;
    Gathering<Value> gathering(trace, sites, range, hidden, stop);
    Statistics all{.sites = std::vector<SiteFigures>(sites.size()), .unfinished = gathering.unfinished};
    parallelFor(sites.size(), [&](std::size_t index, std::size_t /*worker*/) {
        throwIfStopped(stop);
        std::vector<ValueCount> counts;
        all.sites[index] = {gathering.summarize(index, sites[index], durations != nullptr ? &counts : nullptr)};
        if (counts.empty()) return;
        const std::lock_guard lock(mutex);
        Column<ValueCount>& kept = (*durations)[sites[index]];
        for (const ValueCount& count : counts) kept.push(count);
    });
    std::erase_if(all.sites, [](const SiteStatistics& row) { return row.count == 0; });
    return all;
}

Statistics sumCallChains(const Trace& trace, SampleSetId set, const std::set<TrackId>& hidden) {
    Statistics all{.sites = std::vector<SiteFigures>(trace.sites.size()), .isFromTotals = true};
    std::vector<SiteId> callers;
    std::vector<std::uint32_t> open(trace.sites.size());
    const auto add = [&](const CallTotals& chain, std::optional<Nanos> self) {
        for (; callers.size() > chain.depth; callers.pop_back()) --open[raw(callers.back())];
        const bool isOutermost = open[raw(callers.emplace_back(chain.site))]++ == 0;
        SiteFigures& row = all.sites[raw(chain.site)];
        const auto take = [](Nanos& figure, std::optional<Nanos> value, auto combine) {
            figure = value && figure != kUnknownTime ? combine(figure, *value) : kUnknownTime;
        };
        row.site = chain.site;
        take(row.sum, chain.total, addDurations);
        if (isOutermost) take(row.total, chain.total, addDurations);
        take(row.self, self, addDurations);
        if (chain.runs == 0) return;
        take(row.min, chain.min, [&](Nanos a, Nanos b) { return row.count == 0 ? b : std::min(a, b); });
        take(row.max, chain.max, [](Nanos a, Nanos b) { return std::max(a, b); });
        row.count += chain.runs;
    };
    forEachSampleList(trace, set, kAllTime, hidden, [&](TrackId, const SampleList& list, IndexRange rows) {
        for (std::size_t row = rows.first; row < rows.last; ++row) add(list.calls[row], list.selfTime(row));
    });
    std::erase_if(all.sites, [](const SiteStatistics& row) { return row.site == SiteId::None; });
    for (SiteStatistics& row : all.sites) {
        row.mean = row.count == 0 || row.sum == kUnknownTime ? kUnknownTime : meanOf(row.sum, row.count);
        row.median = row.p99 = kUnknownTime;
        if (row.count == 0) row.min = row.max = kUnknownTime;
    }
    return all;
}

/// With recursion counted at each level, as a file stores them.
Statistics statisticsOf(const Trace& trace, TimeRange range, SiteKind kind, const std::stop_token& stop,
                        const std::set<TrackId>& hidden, Durations* durations) {
    if (const auto set = trace.callTotals(); set && kind == SiteKind::Cpu) return sumCallChains(trace, *set, hidden);
    std::vector<SiteId> sites;
    Nanos longest = 0;
    std::uint64_t unfinished = 0;
    for (std::size_t index = 0; index < trace.sites.size(); ++index) {
        if ((trace.sites[index].kind == SiteKind::Summary ? SiteKind::Cpu : trace.sites[index].kind) != kind) continue;
        sites.push_back(static_cast<SiteId>(index));
        longest = std::max(longest, trace.names.totals(sites.back()).max);
        unfinished += trace.names.totals(sites.back()).unfinished;
    }
    if (const auto stored = trace.statistics.sites.find(kind);
        stored != trace.statistics.sites.end() && range.contains(trace.bounds) && hidden.empty()) {
        Statistics all{.unfinished = unfinished};
        for (const SiteStatistics& row : stored->second) all.sites.push_back({row});
        return all;
    }
    return (longest <= UINT32_MAX ? compute<std::uint32_t> : compute<Nanos>)(trace, sites, range, hidden, stop,
                                                                             durations);
}

/// The first page of Find zone's list, for each site that has so many zones that listing them takes a while.
std::map<SiteId, Column<StoredZone>> longestZones(const Trace& trace, const std::stop_token& stop) {
    constexpr std::size_t kPage = 100;
    std::vector<SiteId> sites;
    std::vector<std::unique_ptr<Leaders>> leaders(trace.sites.size());
    for (std::uint32_t id = 0; id < trace.sites.size(); ++id) {
        if (trace.sites[id].kind > SiteKind::Gpu || trace.names.totals(SiteId{id}).count < kFewestForDurations)
            continue;
        sites.push_back(SiteId{id});
        leaders[id] = std::make_unique<Leaders>(kPage);
    }
    scanBlocks(trace, trace.names.blocksOf(sites), kAllTime, stop, [&](ZoneId first, const ZoneBlock& zones, auto) {
        const auto own = zones.unpack(ZoneBlock::Site);
        const auto durations = zones.unpack(ZoneBlock::Duration);
        for (ZoneIndex i = 0; i < zones.size(); ++i) {
            const auto duration = static_cast<Nanos>(durations[i]);
            if (leaders[own[i]] && leaders[own[i]]->wants(-duration) && !zones.unfinished(i))
                leaders[own[i]]->offer(-duration, {{first.lane, first.index + i}, duration});
        }
    });
    std::map<SiteId, Column<StoredZone>> longest;
    for (const SiteId site : sites) {
        for (const Match& match : leaders[raw(site)]->finish())
            longest[site].push({raw(match.zone.lane), match.zone.index});
    }
    return longest;
}

}  // namespace

Statistics computeStatistics(const Trace& trace, TimeRange range, SiteKind kind, const std::stop_token& stop,
                             const std::set<TrackId>& hidden) {
    Statistics all = statisticsOf(trace, range, kind, stop, hidden, nullptr);
    std::vector<SiteId> sites;
    sites.reserve(all.sites.size());
    for (const SiteFigures& row : all.sites) sites.push_back(row.site);
    const std::vector<NestedTime> nested = nestedTimes(trace, sites, SameBy::Site, range, hidden, stop);
    for (std::size_t index = 0; index < sites.size() && !all.isFromTotals; ++index) {
        SiteFigures& row = all.sites[index];
        row.total = std::max(row.sum - nested[index].time, row.max);  // a sum may have hit the largest number
        if (row.running) row.running = std::max<Nanos>(*row.running - nested[index].running, 0);
        if (trace.site(row.site).kind == SiteKind::Summary) row.total = row.self = 0;
    }
    std::ranges::sort(all.sites, {}, [](const SiteFigures& row) { return std::pair(-row.total, row.site); });
    return all;
}

StoredStatistics statisticsToStore(const Trace& trace, const std::stop_token& stop) {
    StoredStatistics stored{.longest = longestZones(trace, stop)};
    for (const SiteKind kind : {SiteKind::Cpu, SiteKind::Gpu}) {
        Table<SiteStatistics>& rows = stored.sites[kind];
        for (const SiteStatistics& row : statisticsOf(trace, kAllTime, kind, stop, {}, &stored.durations).sites)
            rows.push(row);
    }
    std::vector<SiteId> sites;
    for (std::uint32_t id = 0; id < trace.sites.size(); ++id) {
        if (trace.sites[id].kind <= SiteKind::Label) sites.push_back(SiteId{id});
    }
    const std::vector<NestedTime> nested = nestedTimes(trace, sites, SameBy::Site, kAllTime, {}, stop);
    stored.nested.emplace();
    for (std::size_t index = 0; index < sites.size(); ++index) {
        if (nested[index].time > 0) stored.nested->emplace(sites[index], nested[index]);
    }
    for (const auto& [site, counts] : trace.statistics.durations) {
        for (const ValueCount& count : counts) stored.durations[site].push(count);
    }
    return stored;
}

}  // namespace zs
