#include "core/analysis/launches.h"

#include <algorithm>

#include "core/analysis/neighbours.h"
#include "core/analysis/scan.h"

namespace zs {
namespace {

bool isLaunch(const Trace& trace, const Flow& flow) {
    return !flow.isLink && trace.lane(flow.from.lane).track() != trace.lane(flow.to.lane).track() &&
           !trace.zone(flow.to).unfinished;
}

/// Calls `visit(zone, note)` for each outermost GPU zone that says which thread issued it.
template <class Visit>
void forEachIssued(const Trace& trace, const std::stop_token& stop, Visit visit) {
    std::vector<BlockRun> runs = allBlocks(trace);
    std::erase_if(runs, [&](const BlockRun& run) {
        return trace.lane(run.lane).depth() > 0 || trace.track(trace.lane(run.lane).track()).kind != TrackKind::Gpu;
    });
    scanZones(trace, runs, kAllTime, stop, [&](ZoneId id, const ZoneBlock& zones, ZoneIndex i) {
        if (const ZoneNote& note = trace.note(zones.note(i)); note.thread != TrackId::None && !zones.unfinished(i))
            visit(id, note);
    });
}

}  // namespace

std::vector<ZoneId> launchedBy(const Trace& trace, ZoneId id, const std::stop_token& stop) {
    std::set<ZoneId> targets;
    for (const auto& [first, last] : flowsFromWithin(trace, id)) {
        for (std::size_t index = first; index < last; ++index) {
            throwIfStopped(stop);
            if (isLaunch(trace, trace.flows[index])) targets.insert(trace.flows[index].to);
        }
    }
    const TimeRange own = trace.zone(id).range();
    forEachIssued(trace, stop, [&](ZoneId zone, const ZoneNote& note) {
        if (note.thread == trace.lane(id.lane).track() && own.contains(note.issued.start)) targets.insert(zone);
    });
    std::vector<ZoneId> zones(targets.begin(), targets.end());
    std::ranges::stable_sort(zones, std::greater(), [&](ZoneId zone) { return trace.zone(zone).duration; });
    return zones;
}

std::vector<Nanos> launchedBySite(const Trace& trace, TimeRange range, const std::set<TrackId>& hidden,
                                  const std::stop_token& stop) {
    std::vector<std::pair<ZoneId, ZoneId>> launches;  // the target, and where it came from
    for (std::size_t index = 0; index < trace.flows.size(); ++index) {
        if (const Flow& flow = trace.flows[index]; isLaunch(trace, flow)) launches.emplace_back(flow.to, flow.from);
    }
    forEachIssued(trace, stop, [&](ZoneId zone, const ZoneNote& note) {
        if (const auto issuer = trace.innermostAt(note.thread, note.issued.start)) launches.emplace_back(zone, *issuer);
    });
    std::ranges::sort(launches);

    std::vector<Nanos> totals(trace.sites.size());
    std::vector<std::optional<ZoneId>> lastCounted(trace.sites.size());
    for (const auto& [target, origin] : launches) {
        throwIfStopped(stop);
        if (hidden.contains(trace.lane(origin.lane).track())) continue;
        const Nanos time = trace.zone(target).duration;
        for (std::optional<ZoneId> id = origin; id; id = trace.parentOf(*id)) {
            const Zone zone = trace.zone(*id);
            if (!range.contains(zone.range())) break;
            const std::size_t site = raw(zone.facts.site);
            if (!zone.unfinished && std::exchange(lastCounted[site], target) != target)
                totals[site] = addDurations(totals[site], time);
        }
    }
    return totals;
}

}  // namespace zs
