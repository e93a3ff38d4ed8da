#include "core/analysis/launches.h"

#include <algorithm>
#include <map>

#include "core/analysis/neighbours.h"
#include "core/analysis/scan.h"

namespace zs {
namespace {

bool isLaunch(const Trace& trace, const Flow& flow) {
    return !flow.isLink && !flow.to.isInstant() && trace.trackOf(flow.from) != trace.trackOf(flow.to) &&
           !trace.zone(flow.to.zone()).unfinished && !trace.isSummary(trace.trackOf(flow.to));
}

/// Whether most of its first outermost zones are steps of PyTorch's backward pass.
bool runsBackward(const Trace& trace, TrackId id) {
    const Lane& lane = trace.lanes[trace.track(id).firstLane];
    const ZoneIndex count = std::min<ZoneIndex>(lane.size(), 1024);
    ZoneIndex steps = 0;
    bool namesAutograd = false;
    for (ZoneIndex index = 0; index < count; ++index) {
        const std::string_view name = trace.name(lane.zone(index).facts.site);
        const bool isAutograd = name.find("autograd::") != std::string_view::npos;
        namesAutograd = namesAutograd || isAutograd;
        steps += isAutograd || name.find("Backward") != std::string_view::npos ? 1 : 0;
    }
    return namesAutograd && 2 * steps > count;
}

/// The innermost zone of the caller that holds all of a backward step, which `launcher` is or is in.
std::optional<ZoneId> callAround(const Trace& trace, ZoneId launcher, const std::map<TrackId, TrackId>& callers) {
    const auto caller = callers.find(trace.lane(launcher.lane).track());
    if (caller == callers.end()) return std::nullopt;
    while (const auto parent = trace.parentOf(launcher)) launcher = *parent;
    const TimeRange step = trace.zone(launcher).range();
    std::optional<ZoneId> call = trace.innermostAt(caller->second, step.start);
    while (call && !trace.zone(*call).range().contains(step)) call = trace.parentOf(*call);
    return call;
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

std::map<TrackId, TrackId> callersOfBackward(const Trace& trace) {
    std::map<ProcessId, std::pair<std::size_t, TrackId>> busiest;
    std::map<TrackId, TrackId> callers;
    const auto firstFrom = [&](std::uint32_t lane) { return trace.flows.firstFrom(ZoneId{LaneId{lane}, 0}); };
    for (std::uint32_t id = 0; id < trace.tracks.size(); ++id) {
        const Track& track = trace.tracks[id];
        if (track.kind != TrackKind::Thread || track.laneCount == 0) continue;
        const std::size_t flows = firstFrom(track.firstLane + track.laneCount) - firstFrom(track.firstLane);
        if (flows > 0 && runsBackward(trace, TrackId{id})) callers[TrackId{id}] = TrackId::None;
        else busiest[track.process] = std::max(busiest[track.process], {flows + 1, TrackId{id}});
    }
    std::erase_if(callers, [&](const auto& entry) { return !busiest.contains(trace.track(entry.first).process); });
    for (auto& [thread, caller] : callers) caller = busiest[trace.track(thread).process].second;
    return callers;
}

std::vector<ZoneId> launchedBy(const Trace& trace, ZoneId id, const std::stop_token& stop) {
    std::set<ZoneId> targets;
    const auto addLaunchesFrom = [&](ZoneId zone) {
        forEachFlowFrom(trace, zone, [&](const Flow& flow) {
            throwIfStopped(stop);
            if (isLaunch(trace, flow)) targets.insert(flow.to.zone());
            return true;
        });
    };
    addLaunchesFrom(id);
    const TimeRange own = trace.zone(id).range();
    for (const auto& [thread, caller] : callersOfBackward(trace)) {
        if (caller != trace.lane(id.lane).track()) continue;
        const LaneId top{trace.track(thread).firstLane};
        const ZoneIndex last = trace.lane(top).firstEndingFrom(own.end + 1);
        for (ZoneId step{top, trace.lane(top).firstStartingFrom(own.start)}; step.index < last; ++step.index)
            addLaunchesFrom(step);
    }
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
    const std::map<TrackId, TrackId> callers = callersOfBackward(trace);
    for (std::size_t index = 0; index < trace.flows.size(); ++index) {
        const Flow& flow = trace.flows[index];
        const std::optional<ZoneId> origin = isLaunch(trace, flow) ? trace.zoneAround(flow.from) : std::nullopt;
        if (!origin) continue;
        launches.emplace_back(flow.to.zone(), *origin);
        if (const auto call = callAround(trace, *origin, callers)) launches.emplace_back(flow.to.zone(), *call);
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
