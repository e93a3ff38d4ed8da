#include "core/analysis/statistics.h"

#include <algorithm>

#include "core/analysis/distribution.h"
#include "core/analysis/scan.h"
#include "core/base/parallel.h"

namespace zs {
namespace {

void summarize(std::span<Nanos> durations, SiteStatistics& row) {
    row.count = durations.size();
    row.min = row.max = durations.front();
    for (const Nanos duration : durations) {
        row.total = addDurations(row.total, duration);
        row.min = std::min(row.min, duration);
        row.max = std::max(row.max, duration);
    }
    row.mean = meanOf(row.total, row.count);
    row.deviation = deviationOf(durations);
    const auto median = durations.begin() + static_cast<std::ptrdiff_t>(percentileIndex(row.count, 50));
    const auto p99 = durations.begin() + static_cast<std::ptrdiff_t>(percentileIndex(row.count, 99));
    std::nth_element(durations.begin(), median, durations.end());
    row.median = *median;
    std::nth_element(median, p99, durations.end());
    row.p99 = *p99;
}

/// Sites that are worked on together: few enough that their durations, which percentiles need, stay small.
std::vector<std::vector<SiteId>> planBatches(const Trace& trace, SiteKind kind) {
    const std::uint64_t limit = std::max<std::uint64_t>(trace.zoneCount / (4 * workerCount()), 1 << 16);
    std::vector<std::vector<SiteId>> batches;
    std::uint64_t zones = limit;
    for (std::size_t index = 1; index < trace.sites.size(); ++index) {
        const auto site = static_cast<SiteId>(index);
        if (trace.site(site).kind != kind) continue;
        if (zones >= limit) {
            batches.emplace_back();
            zones = 0;
        }
        batches.back().push_back(site);
        zones += trace.names.totals(site).count;
    }
    return batches;
}

/// `sites` are ascending, and hold every site of their kind from the first to the last.
Statistics computeBatch(const Trace& trace, std::span<const SiteId> sites, TimeRange range,
                        const std::stop_token& stop) {
    const std::uint32_t slots = raw(sites.back()) - raw(sites.front()) + 1;
    std::vector<SiteStatistics> rows(slots);
    std::vector<std::vector<Nanos>> durations(slots);
    for (const SiteId site : sites) durations[raw(site) - raw(sites.front())].reserve(trace.names.totals(site).count);
    Statistics result;
    const bool hasRunningTime = trace.hasRunningTime();
    scanZones(trace, trace.names.blocksOf(sites), range, stop, [&](ZoneId id, const ZoneBlock& zones, ZoneIndex i) {
        const std::uint32_t slot = raw(zones.site(i)) - raw(sites.front());
        if (slot >= slots) return;  // zones of other kinds are never in the same blocks
        if (zones.unfinished(i)) {
            ++result.unfinished;
            return;
        }
        SiteStatistics& row = rows[slot];
        const Nanos duration = zones.duration(i);
        durations[slot].push_back(duration);
        row.self = addDurations(row.self, duration - zones.childTime(i));
        if (!hasRunningTime) return;
        if (const auto running = trace.runningTime(id.lane, zones, i))
            row.running = addDurations(row.running.value_or(0), *running);
    });
    for (const SiteId site : sites) {
        const std::uint32_t slot = raw(site) - raw(sites.front());
        if (durations[slot].empty()) continue;
        throwIfStopped(stop);
        rows[slot].site = site;
        summarize(durations[slot], rows[slot]);
        result.sites.push_back(rows[slot]);
    }
    return result;
}

}  // namespace

Statistics computeStatistics(const Trace& trace, TimeRange range, SiteKind kind, const std::stop_token& stop) {
    const std::vector<std::vector<SiteId>> batches = planBatches(trace, kind);
    std::vector<Statistics> parts(batches.size());
    parallelFor(batches.size(), [&](std::size_t index, std::size_t) {
        parts[index] = computeBatch(trace, batches[index], range, stop);
    });
    Statistics all;
    for (const Statistics& part : parts) {
        all.sites.insert(all.sites.end(), part.sites.begin(), part.sites.end());
        all.unfinished += part.unfinished;
    }
    std::ranges::stable_sort(all.sites, std::greater(), &SiteStatistics::total);
    return all;
}

}  // namespace zs
