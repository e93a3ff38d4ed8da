#include "core/analysis/work.h"

#include <array>

namespace zs {
namespace {

/// Less a zone that takes most of the trace: an idle thread is often inside one throughout.
Nanos timeInZones(const Trace& trace, const Track& track) {
    Nanos most = 0;
    for (std::uint32_t index = track.firstLane; index < track.firstLane + track.laneCount; ++index) {
        const Lane& lane = trace.lanes[index];
        if (lane.size() == 0) continue;
        const ZoneSummary all = lane.whole();
        const bool isOpen = all.longestIndex + 1 == lane.size() && lane.zone(all.longestIndex).unfinished;
        most = std::max(most, isOpen || all.longest > trace.bounds.length() / 2 ? all.busy - all.longest : all.busy);
    }
    return most;
}

}  // namespace

std::vector<double> workByTrack(const Trace& trace) {
    using Measures = std::array<double, 3>;
    std::vector<Measures> own(trace.tracks.size());
    Measures most{1, 1, 1};
    for (std::uint32_t id = 0; id < own.size(); ++id) {
        const Track& track = trace.tracks[id];
        if ((track.kind != TrackKind::Thread && track.kind != TrackKind::Gpu && track.kind != TrackKind::Custom) ||
            trace.isSummary(TrackId{id}))
            continue;
        own[id] = {static_cast<double>(timeInZones(trace, track)), static_cast<double>(track.zoneCount),
                   static_cast<double>(track.schedule.runningTime(kAllTime).value_or(0))};
        for (std::size_t index = 0; index < most.size(); ++index) most[index] = std::max(most[index], own[id][index]);
    }
    std::vector<double> work;
    work.reserve(own.size());
    for (const Measures& each : own) work.push_back((each[0] / most[0] + each[1] / most[1] + each[2] / most[2]) / 3);
    return work;
}

}  // namespace zs
