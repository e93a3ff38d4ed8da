#include "core/analysis/explain/explain.h"

#include <algorithm>

#include "core/analysis/distribution.h"
#include "core/analysis/explain/attribution.h"
#include "core/analysis/scan.h"

namespace zs {
namespace {

/// The middle half of the peers, or the 32 nearest to their median; that one first.
template <class Id>
std::vector<Id> typicalOf(std::vector<std::pair<Nanos, Id>> peers) {
    const std::size_t middle = percentileIndex(peers.size(), 50);
    const std::size_t reach = std::clamp<std::size_t>(peers.size() / 4, 1, 16);
    const auto at = [&](std::size_t index) { return peers.begin() + static_cast<std::ptrdiff_t>(index); };
    std::nth_element(peers.begin(), at(middle - reach), peers.end());
    std::partial_sort(at(middle - reach), at(middle + reach + 1), peers.end());
    std::vector<Id> ids{peers[middle].second};
    for (std::size_t step = 1; step <= reach; ++step)
        ids.insert(ids.end(), {peers[middle - step].second, peers[middle + step].second});
    return ids;
}

bool lacksPeers(Explanation& result, std::size_t peers) {
    result.peers = peers;
    if (peers < kFewestPeers) result.obstacle = Obstacle::TooFewPeers;
    return peers < kFewestPeers;
}

void compare(const Trace& trace, const Instance& slow, std::span<const Instance> typical, Explanation& result,
             const std::stop_token& stop) {
    // Instances with millions of zones inside are averaged over fewer.
    constexpr std::uint64_t kMostZones = 2'000'000;
    Profile profile;
    std::uint64_t zones = profile.add(trace, slow, &Profile::Node::slow, stop);
    for (const Instance& instance : typical) {
        zones += profile.add(trace, instance, &Profile::Node::typical, stop);
        if (zones > kMostZones) break;
    }
    profile.finish();
    result.typical = typical.front().time.length();
    result.parts = attributeExcess(trace, profile, slow, result.typical);
}

/// The time of a track's zones that lie wholly in `range`, plus that of the longest of them.
double fitOf(const Trace& trace, const Track& track, TimeRange range) {
    Nanos most = 0;
    Nanos longest = 0;
    for (std::uint32_t number = track.firstLane; number < track.firstLane + std::min(track.laneCount, 4U); ++number) {
        const Lane& lane = trace.lanes[number];
        const ZoneIndex first = lane.firstStartingFrom(range.start);
        const ZoneIndex last = lane.firstEndingFrom(range.end + 1);
        if (first >= last) continue;
        Nanos inside = 0;
        const BlockRun blocks{LaneId{number}, first / kBlockZones, (last - 1) / kBlockZones + 1 - first / kBlockZones};
        scanZones(trace, {&blocks, 1}, range, {},
                  [&](ZoneId, const ZoneBlock& zones, ZoneIndex i) { inside += zones.duration(i); });
        most = std::max(most, inside);
        longest = std::max(longest, lane.zone(lane.longestOf(first, last)).duration);
    }
    return static_cast<double>(most) + static_cast<double>(longest);
}

/// Files do not say which thread marks the frames. It is the one whose zones fill a frame, and grow when it does.
TrackId threadOfFrames(const Trace& trace, TimeRange slow, std::span<const Instance> typical,
                       const std::stop_token& stop) {
    typical = typical.first(std::min<std::size_t>(typical.size(), 5));
    TrackId best = TrackId::None;
    double bestScore = -1;
    for (std::uint32_t id = 0; id < trace.tracks.size(); ++id) {
        throwIfStopped(stop);
        const Track& track = trace.tracks[id];
        if (!track.hasCpuZones() || track.zoneCount == 0 || trace.isSummary(TrackId{id})) continue;
        double usual = 0;
        for (const Instance& instance : typical)
            usual += fitOf(trace, track, instance.time) / static_cast<double>(typical.size());
        // A thread that is absent from typical frames is only busy at the same time.
        const double growth = std::max(0.0, fitOf(trace, track, slow) - usual) * (usual > 0 ? 1 : 0.1);
        const double score = (growth + usual) * (track.kind == TrackKind::Thread ? 1 : 0.25);
        if (score <= bestScore) continue;
        best = TrackId{id};
        bestScore = score;
    }
    return best;
}

}  // namespace

Explanation explainZone(const Trace& trace, ZoneId id, const std::stop_token& stop) {
    const auto instanceOf = [&](ZoneId zone) {
        return Instance{trace.lane(zone.lane).track(), trace.zone(zone).range(), zone};
    };
    const Zone zone = trace.zone(id);
    const SiteId site = zone.facts.site;
    Explanation result{
        .subject = std::string(trace.name(site)), .track = trace.lane(id.lane).track(), .time = zone.range()};
    if (zone.unfinished || trace.isOutsidePart(site)) {
        result.obstacle = zone.unfinished ? Obstacle::Unfinished : Obstacle::OutsidePart;
        return result;
    }
    std::vector<std::pair<Nanos, ZoneId>> peers;
    peers.reserve(trace.names.totals(site).count);
    scanZones(trace, trace.names.blocksOf({&site, 1}), trace.info.excerpt.value_or(kAllTime), stop,
              [&](ZoneId other, const ZoneBlock& zones, ZoneIndex i) {
                  if (zones.site(i) == site && other != id && !zones.unfinished(i))
                      peers.emplace_back(zones.duration(i), other);
              });
    if (lacksPeers(result, peers.size())) return result;
    std::vector<Instance> typical;
    for (const ZoneId other : typicalOf(std::move(peers))) typical.push_back(instanceOf(other));
    compare(trace, instanceOf(id), typical, result, stop);
    return result;
}

Explanation explainFrame(const Trace& trace, const FrameSet& set, ZoneIndex frame, const std::stop_token& stop) {
    Explanation result{.subject = set.frameTitle(frame), .isFrame = true, .time = set.frames.range(frame)};
    std::vector<std::pair<Nanos, ZoneIndex>> peers;
    for (ZoneIndex other = set.firstWhole; other < set.endOfWhole; ++other) {
        if (other != frame && trace.info.excerpt.value_or(kAllTime).contains(set.frames.range(other)))
            peers.emplace_back(set.frames.range(other).length(), other);
    }
    if (lacksPeers(result, peers.size())) return result;
    std::vector<Instance> typical;
    for (const ZoneIndex other : typicalOf(std::move(peers))) typical.push_back({.time = set.frames.range(other)});
    result.track = threadOfFrames(trace, result.time, typical, stop);
    if (result.track == TrackId::None) {
        result.obstacle = Obstacle::NoZones;
        return result;
    }
    for (Instance& instance : typical) instance.track = result.track;
    compare(trace, {result.track, result.time}, typical, result, stop);
    return result;
}

}  // namespace zs
