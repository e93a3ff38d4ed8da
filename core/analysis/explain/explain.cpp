#include "core/analysis/explain/explain.h"

#include <algorithm>

#include "core/analysis/explain/path.h"
#include "core/analysis/scan.h"

namespace zs {
namespace {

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

std::vector<Stint> stintsOf(const FrameSet& set, ZoneIndex frame, TrackId thread) {
    const TimeRange time = set.timeOf(frame);
    if (set.facts.empty() || set.facts[frame].thread == TrackId::None) return {{thread, time}};
    const FrameFacts& facts = set.facts[frame];
    if (facts.secondThread == TrackId::None) return {{facts.thread, time}};
    return {{facts.thread, {time.start, facts.handedOver}}, {facts.secondThread, {facts.handedOver, time.end}}};
}

}  // namespace

Explainer::Frames& Explainer::framesOf(const FrameSet& set) {
    const auto found = frames_.find(&set);
    return found != frames_.end() ? found->second : frames_[&set] = {rankFrames(inquiry.trace, set)};
}

bool Explainer::isSlow(const FrameSet& set, ZoneIndex frame) {
    const Nanos time = set.timeOf(frame).length();
    if (const FrameFacts* const facts = set.facts.empty() ? nullptr : &set.facts[frame];
        facts != nullptr && (facts->isLate || facts->deadline > 0))
        return facts->isLate.value_or(time > facts->deadline);
    const Ranking<ZoneIndex>& ranking = framesOf(set).ranking;
    return ranking.count > kFewestPeers && time > ranking.slowAbove();
}

/// Files do not say which thread marks the frames. It is the one whose zones fill a frame, and grow when it does.
TrackId Explainer::threadOf(const FrameSet& set, ZoneIndex frame) {
    constexpr std::size_t kMostThreads = 16;
    if (!set.facts.empty()) return set.facts[frame].thread;
    const Trace& trace = inquiry.trace;
    Frames& frames = framesOf(set);
    if (!frames.threads) {
        std::vector<ZoneIndex> typical = frames.ranking.typical();
        typical.resize(std::clamp<std::size_t>(typical.size(), 1, 5), frame);
        std::vector<std::pair<double, TrackId>>& threads = frames.threads.emplace();
        for (std::uint32_t id = 0; id < trace.tracks.size(); ++id) {
            throwIfStopped(inquiry.stop);
            const Track& track = trace.tracks[id];
            if (!track.hasCpuZones() || track.zoneCount == 0 || trace.isSummary(TrackId{id})) continue;
            threads.emplace_back(0, TrackId{id});
            for (const ZoneIndex other : typical)
                threads.back().first += fitOf(trace, track, set.timeOf(other)) / static_cast<double>(typical.size());
        }
        std::ranges::stable_sort(threads, std::greater(), [](const auto& entry) { return entry.first; });
        threads.resize(std::min(threads.size(), kMostThreads));
    }
    std::pair<double, TrackId> best{-1, TrackId::None};
    for (const auto& [usual, id] : *frames.threads) {
        // A thread that has little in typical frames is only busy at the same time.
        const double growth = std::max(0.0, fitOf(trace, trace.track(id), set.timeOf(frame)) - usual) *
                              (usual > frames.threads->front().first * 0.8 ? 1 : 0.01);
        const double score = (growth + usual) * (trace.track(id).kind == TrackKind::Thread ? 1 : 0.25);
        if (score > best.first) best = {score, id};
    }
    return best.second;
}

void Explainer::fillIn(Explanation& result, const Instance& slow, std::vector<Instance> typical) {
    // Instances with very many zones inside are averaged over fewer.
    constexpr std::uint64_t kMostSteps = 200'000;
    const auto profile = std::make_shared<Profile>();
    std::size_t instances = 0;
    if (typical.empty()) {
        result.obstacle = Obstacle::TooFewPeers;
    } else {
        result.typical = typical.front().back().time.end - typical.front().front().time.start;
        Typical& known = typical_[{typical.front().front().track, typical.front().front().time.start}];
        if (known.instances != typical) {
            known = {std::move(typical)};
            for (const std::uint64_t before = inquiry.steps;
                 known.added < known.instances.size() && inquiry.steps - before < kMostSteps; ++known.added) {
                const Instance& instance = known.instances[known.added];
                for (const Stint& stint : instance)
                    known.profile.add(inquiry, stint, Side::Typical, instance.front().time.start);
            }
        }
        *profile = known.profile;
        instances = known.added;
        inquiry.steps += profile->nodes.size() * 4 + profile->waits[raw(Side::Typical)].size() / 4;
    }
    for (const Stint& stint : slow) profile->add(inquiry, stint, Side::Slow, result.time.start);
    profile->finish();
    result.parts = partsOf(inquiry, chargesOf(inquiry, profile, instances, result.typical),
                           {slow.front().track, result.time, slow.front().zone}, result.excess(), inDepth);
    if (inDepth) result.path = criticalPath(inquiry, slow);
}

Explainer::Instance Explainer::instanceOf(ZoneId zone) const {
    const std::vector<Startup>& startups = inquiry.conventions.startups;
    const auto startup = std::ranges::find(startups, zone, &Startup::zone);
    const TimeRange time = inquiry.trace.zone(zone).range();
    return startup != startups.end() ? Instance{{startup->thread, time}}
                                     : Instance{{inquiry.trace.trackOf(zone), time, zone}};
}

Explanation Explainer::breakDown(ZoneId id) {
    const Instance own = instanceOf(id);
    Explanation result{.subject = std::string(inquiry.trace.nameOf(id)), .track = own[0].track, .time = own[0].time};
    fillIn(result, own, {});
    return result;
}

Explanation Explainer::explain(ZoneId id) {
    constexpr std::size_t kPeersToRead = 200'000;
    const Trace& trace = inquiry.trace;
    const Zone zone = trace.zone(id);
    Explanation result{
        .subject = std::string(trace.name(zone.facts.site)), .track = trace.trackOf(id), .time = zone.range()};
    if (zone.unfinished || trace.isOutsidePart(zone.facts.site)) {
        result.obstacle = zone.unfinished ? Obstacle::Unfinished : Obstacle::OutsidePart;
        return result;
    }
    const Ranking<ZoneId>& peers = inquiry.peersOf(zone.facts.site, kPeersToRead);
    std::vector<Instance> typical;
    for (const ZoneId other : peers.typical(std::pair(zone.duration, id))) typical.push_back(instanceOf(other));
    result.peers = peers.count - (peers.count > 0 && trace.known().contains(zone.range()) ? 1 : 0);
    result.isSlow = !typical.empty() && zone.duration > peers.slowAbove();
    result.track = instanceOf(id).front().track;
    fillIn(result, instanceOf(id), std::move(typical));
    return result;
}

Explanation Explainer::explain(const FrameSet& set, ZoneIndex frame) {
    Explanation result{.subject = set.frameTitle(frame),
                       .isFrame = true,
                       .track = threadOf(set, frame),
                       .time = set.timeOf(frame),
                       .isSlow = isSlow(set, frame)};
    if (!set.facts.empty()) {
        result.deadline = set.facts[frame].deadline;
        result.verdict = set.facts[frame].verdict;
    }
    const Ranking<ZoneIndex>& peers = framesOf(set).ranking;
    const std::pair own(result.time.length(), frame);
    result.peers = peers.count - (std::ranges::binary_search(peers.sorted, own) ? 1 : 0);
    if (result.track == TrackId::None) {
        result.obstacle = Obstacle::NoZones;
        return result;
    }
    std::vector<Instance> typical;
    for (const ZoneIndex other : peers.typical(own)) typical.push_back(stintsOf(set, other, result.track));
    fillIn(result, stintsOf(set, frame, result.track), std::move(typical));
    return result;
}

}  // namespace zs
