#include "core/model/trace.h"

#include <absl/container/inlined_vector.h>

#include "core/base/search.h"

namespace zs {
namespace {

template <class T, class Count>
std::uint64_t sumOver(const std::vector<T>& items, Count count) {
    std::uint64_t sum = 0;
    for (const T& item : items) sum += count(item);
    return sum;
}

template <class Wanted>
std::optional<SampleSetId> firstSet(const std::vector<SampleSet>& sets, Wanted wanted) {
    const auto found = std::ranges::find_if(sets, wanted);
    return found == sets.end() ? std::nullopt : std::optional(static_cast<SampleSetId>(found - sets.begin()));
}

}  // namespace

std::optional<ZoneId> Trace::parentOf(ZoneId id) const {
    if (lane(id.lane).depth() == 0) return std::nullopt;
    const auto above = static_cast<LaneId>(raw(id.lane) - 1);
    const Lane& parents = lane(above);
    const ZoneIndex after = partitionPoint(0U, parents.size(), [&](ZoneIndex i) {
        return parents.blockAround(i).firstChild(i % kBlockZones) <= id.index;
    });
    return ZoneId{above, std::max(after, 1U) - 1};
}

ZoneRun Trace::childrenOf(ZoneId id) const {
    const std::size_t below = raw(id.lane) + 1;
    if (below == lanes.size() || lanes[below].depth() == 0) return {};
    const Lane& own = lane(id.lane);
    const ZoneIndex last = id.index + 1 < own.size() ? own.zone(id.index + 1).firstChild : lanes[below].size();
    return {static_cast<LaneId>(below), std::min(own.zone(id.index).firstChild, last), last};
}

ZoneRun Trace::childrenOf(ZoneRun parents) const {
    ZoneRun run = childrenOf(ZoneId{parents.lane, parents.first});
    run.last = std::max(run.first, childrenOf(ZoneId{parents.lane, parents.last - 1}).last);
    return run;
}

[[gnu::flatten]] void Trace::forEachLaneAt(TrackId id, Nanos from, Nanos time, const LaneVisitor& visit) const {
    // The next question is mostly about a time nearby. An answer for another lane or trace only costs time.
    thread_local std::array<std::uint32_t, 512> lastAnswers{};
    bool isUnderZone = false;
    for (std::uint32_t number = track(id).firstLane; number < track(id).firstLane + track(id).laneCount; ++number) {
        const Lane& own = lanes[number];
        if (own.depth() > 0 && !isUnderZone) continue;
        const auto startsBefore = [&](std::uint32_t i) { return own.blockSummary(i).start < from; };
        std::uint32_t& blocks = lastAnswers[number % lastAnswers.size()];
        blocks = searchNear(0U, own.blockCount(), blocks, startsBefore);
        ZoneIndex after = std::min(blocks * kBlockZones, own.size());
        std::optional<TimeRange> last;
        if (blocks > 0 && own.blockSummary(blocks - 1).end >= std::min(from, time)) {
            const ZoneBlock zones = own.block(blocks - 1);
            const ZoneIndex i =
                partitionPoint(1U, zones.size(), [&](ZoneIndex each) { return zones.start(each) < from; }) - 1;
            after = (blocks - 1) * kBlockZones + i + 1;
            if (zones.start(i) + zones.duration(i) >= time) last = {zones.start(i), zones.start(i) + zones.duration(i)};
        }
        visit(LaneId{number}, after, last);
        isUnderZone =
            last || (after < own.size() && from <= time && own.blockAround(after).start(after % kBlockZones) == time);
    }
}

std::optional<ZoneId> Trace::innermostAt(TrackId id, Nanos time, Tie tie) const {
    const bool isInEarlier = tie.isKnown() && tie.begins() == 0;
    absl::InlinedVector<std::pair<Nanos, ZoneId>, 32> open;
    forEachLaneAt(id, isInEarlier ? time : time + 1, time,
                  [&](LaneId own, ZoneIndex after, std::optional<TimeRange> last) {
                      if (last) open.emplace_back(last->start, ZoneId{own, after - 1});
                  });
    std::sort(open.begin(), open.end());
    if (isInEarlier) {
        for (unsigned ended = tie.ends(); ended > 0 && !open.empty() && zone(open.back().second).end() == time; --ended)
            open.pop_back();
    } else if (tie.isKnown()) {
        const auto earlier = std::ranges::count_if(open, [&](const auto& entry) { return entry.first < time; });
        open.resize(std::min<std::size_t>(open.size(), earlier + tie.begins()));
    }
    return open.empty() ? std::nullopt : std::optional(open.back().second);
}

Nanos Trace::lastEdgeBefore(TrackId id, Nanos time) const {
    Nanos last = -kTimeLimit;
    for (const Lane& own : std::span(lanes).subspan(track(id).firstLane, track(id).laneCount)) {
        const ZoneIndex after = own.firstStartingFrom(time);
        if (after == 0) continue;
        const TimeRange range = own.zone(after - 1).range();
        last = std::max(last, range.end < time ? range.end : range.start);
    }
    return last;
}

std::optional<ZoneId> Trace::zoneAround(FlowEnd end) const {
    if (!end.isInstant()) return end.zone();
    const Message instant = messages[end.instant()];
    return track(instant.thread).kind == TrackKind::Async ? std::nullopt
                                                          : innermostAt(instant.thread, instant.time, instant.tie);
}

bool Trace::isSummary(TrackId id) const {
    const Track& own = track(id);
    if (own.laneCount == 0) return false;
    const SiteKind kind = site(lanes[own.firstLane].blockSummary(0).longestSite).kind;
    return kind == SiteKind::Summary ? own.zoneCount == 1 : kind == SiteKind::Gpu && own.kind != TrackKind::Gpu;
}

TrackId Trace::threadOf(LaneId laneId, NoteId noteId) const {
    const TrackId origin = note(noteId).thread;
    return origin == TrackId::None ? lane(laneId).track() : origin;
}

std::optional<Nanos> Trace::runningTime(LaneId laneId, const ZoneBlock& zones, ZoneIndex i) const {
    const Track& thread = track(lane(laneId).track());
    if (thread.kind != TrackKind::Thread || zones.unfinished(i)) return std::nullopt;
    if (zones.cpuTime(i) != kUnknownTime) return std::min(zones.cpuTime(i), zones.duration(i));
    return thread.schedule.runningTime({zones.start(i), zones.start(i) + zones.duration(i)});
}

bool Trace::hasTimes() const {
    return !callTotals() && (sampleSets.empty() || !lanes.empty() || !cpus.empty() || !counters.empty() ||
                             std::ranges::any_of(sampleSets, &SampleSet::hasTimes));
}

bool Trace::isProfile() const {
    const bool hasMain = mainSamples().has_value();
    return !sampleSets.empty() && std::ranges::none_of(tracks, [&](const Track& own) {
        const bool isAside =
            own.isFrameTimeline() || (hasMain && own.kind == TrackKind::Custom && own.parent != TrackId::None);
        return own.hasCpuZones() && own.zoneCount > 0 && !isAside;
    });
}

void Trace::requireTimes(std::string_view what) const {
    if (!hasTimes()) throw Error(std::string(what).append(": ").append(kOnlyTotals));
}

std::optional<SampleSetId> Trace::callTotals() const { return firstSet(sampleSets, &SampleSet::countsCalls); }

std::optional<SampleSetId> Trace::mainSamples() const {
    return firstSet(sampleSets, [](const SampleSet& set) { return !set.areWaits && !set.countsCalls; });
}

const SampleList* Trace::timedSamples(const Track& thread, bool waits) const {
    const auto found = std::ranges::find_if(thread.samples, [&](const SampleList& list) {
        const SampleSet& set = sampleSet(list.set);
        return set.hasTimes && set.areWaits == waits && set.unit != SampleUnit::Bytes;
    });
    return found == thread.samples.end() ? nullptr : &*found;
}

TrackId Trace::owningThread(TrackId id) const {
    while (id != TrackId::None && track(id).kind != TrackKind::Thread) id = track(id).parent;
    return id;
}

std::size_t Trace::processCount() const {
    return static_cast<std::size_t>(std::ranges::count_if(processes, &Process::isReal));
}

std::size_t Trace::threadCount() const {
    return static_cast<std::size_t>(std::ranges::count(tracks, TrackKind::Thread, &Track::kind));
}

std::uint64_t Trace::counterPointCount() const {
    return sumOver(counters, [](const Counter& counter) { return counter.points.size(); });
}

std::uint64_t Trace::frameCount() const {
    return sumOver(frameSets, [](const FrameSet& set) { return set.frames.size(); });
}

std::uint64_t Trace::cpuSliceCount() const {
    return sumOver(cpus, [](const Cpu& cpu) { return cpu.slices.size(); });
}

std::uint64_t Trace::sampleCount() const {
    const auto count = [](const SampleList& list) { return list.samples.size() - list.calls.size(); };
    return sumOver(tracks, [&](const Track& own) { return sumOver(own.samples, count); });
}

std::uint64_t Trace::callChainCount() const {
    const auto count = [](const SampleList& list) { return list.calls.size(); };
    return sumOver(tracks, [&](const Track& own) { return sumOver(own.samples, count); });
}

std::uint64_t Trace::allocationCount() const {
    return sumOver(memoryPools, [](const MemoryPool& pool) { return pool.allocations.size(); });
}

}  // namespace zs
