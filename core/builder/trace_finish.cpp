#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <numeric>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/builder/derived.h"
#include "core/builder/edge_pairing.h"
#include "core/builder/nesting.h"
#include "core/builder/sampled_zones.h"
#include "core/builder/strands.h"
#include "core/builder/trace_builder.h"
#include "core/io/parallel.h"
#include "core/model/walk.h"

// The half of TraceBuilder that turns what was added into lanes and indexes.
namespace zs {

void TraceBuilder::addDerivedZones(const std::stop_token& stop) {
    for (const auto& [name, table] : trace_.tables.all()) {
        table->forEachIn(kAllTime, [this, &schema = table->schema()](const Cells& row) {
            const TimeRange time = schema.timeOf(row);
            if (time != kAllTime) cover(time.start, time.end == kTimeLimit ? time.start : time.end);
        });
    }
    if (bounds_.start <= bounds_.end) trace_.bounds = bounds_;
    stageAsyncZones();
    addSampledZones(*this, stop);
}

void TraceBuilder::stageAsyncZones() {
    struct Rows {
        RowAllocator allocator;
        std::vector<StrandId> strands;
    };
    const AsyncZones all(std::move(asyncEdges_), trace_);
    const auto trackOf = [&](const AsyncEdge& root) {
        return asyncTrack(root.process,
                          root.trackName != StringId::Empty ? root.trackName : trace_.site(root.facts.site).name);
    };
    absl::flat_hash_map<TrackId, Rows> nesting;
    all.forEachTree([&](const AsyncEdge& root, std::span<const StagedEvent> edges) {
        if (const TrackId track = trackOf(root); edges.size() > 1 && edges[1].kind == StagedEvent::Kind::Begin)
            nesting[track];
    });
    all.forEachTree([&](const AsyncEdge& root, std::span<const StagedEvent> edges) {
        const TrackId track = trackOf(root);
        const bool ends =
            std::ranges::count(edges, StagedEvent::Kind::End, &StagedEvent::kind) * 2 == std::ssize(edges);
        const auto rows = nesting.find(track);
        if (rows == nesting.end()) {
            if (!ends) trace_.problems.report(problem::kUnfinishedZone, root.offset);
            return stage(track, {.kind = ends ? StagedEvent::Kind::Whole : StagedEvent::Kind::Unfinished,
                                 .time = root.time,
                                 .duration = edges.back().time - root.time,
                                 .facts = root.facts,
                                 .offset = root.offset});
        }
        // Each row of whole trees is a strand.
        const std::size_t row = rows->second.allocator.place({root.time, ends ? edges.back().time : kTimeLimit + 1});
        std::vector<StrandId>& strands = rows->second.strands;
        limit::require(limit::kOverlaps, row + 1);
        if (row == strands.size()) attach(strands.emplace_back(addStrand()), track);
        for (const StagedEvent& edge : edges) stage(strands[row], edge);
    });
}

Trace TraceBuilder::build(const std::stop_token& stop, GrowingNameIndex* index) {
    BigVector<MessageIndex> arrivals;
    parallelFor(3, [&](std::size_t part, std::size_t /*worker*/) {
        if (part == 1) arrivals = sortMessages();
        else if (part == 2) buildCounters();
        else buildLanes(stop);
    });
    parallelFor(2, [&](std::size_t part, std::size_t /*worker*/) {
        if (part == 0) return bindFlows(std::exchange(flowPoints_, {}), arrivals, trace_);
        trace_.names = index != nullptr ? index->update(trace_.lanes, trace_.notes, trace_.sites.size(), sharedBytes_)
                                        : NameIndex(trace_.lanes, trace_.notes, trace_.sites.size(), stop);
    });
    throwIfStopped(stop);
    const auto settle = []<class Leaf>(Leaf& leaf, Role) {
        if constexpr (std::derived_from<Leaf, PackedTable>) leaf.settle();
    };
    walk(trace_, settle);
    return std::move(trace_);
}

void TraceBuilder::buildLanes(const std::stop_token& stop) {
    struct Worker {
        std::optional<EdgePairing> pairing;
        Problems problems;
    };
    std::mutex argsMutex;
    const MergeArgs mergeArgs = [&](ArgsId first, ArgsId second) {
        const std::lock_guard lock(argsMutex);
        return trace_.args.merge(first, second);
    };
    std::vector<Worker> workers(workerCount());
    parallelFor(strandsOf_.size(), [&](std::size_t index, std::size_t number) {
        Worker& worker = workers[number];
        Intervals intervals;
        std::vector<Intervals::List> strands;
        for (const StrandId strand : strandsOf_[index]) {
            if (const auto times = threadTimes_.find(strand); times != threadTimes_.end()) {
                Table<ThreadTime>& all = trace_.tracks[index].threadTimes;
                if (all.empty()) std::swap(all, times->second);
                for (const ThreadTime time : times->second) all.push(time);
                all.settle();
            }
            const StagedTrack staged = std::move(staged_[raw(strand)]);
            intervals.items.reserve(staged.wholes.size() + staged.edges.size());
            if (staged.edges.size() > 0) {
                if (!worker.pairing) worker.pairing.emplace(trace_.sites.size(), trace_.bounds.end, mergeArgs);
                worker.pairing->pair(staged, intervals, worker.problems);
            }
            addAndSort(staged.wholes, trace_.bounds.end, intervals);
            if (!intervals.items.empty()) strands.push_back(std::exchange(intervals.items, {}));
        }
        const auto track = static_cast<TrackId>(index);
        const TrackKind kind = trace_.track(track).kind;
        const bool nests = kind == TrackKind::Async
                               ? strandsOf_[index].size() > 1
                               : kind != TrackKind::Sections && !trace_.track(track).isFrameTimeline();
        if (kind == TrackKind::Custom) strands = shareRows(std::move(strands), intervals);
        else if (kind != TrackKind::Async) strands = interleave(std::move(strands));
        for (Intervals::List& strand : strands) {
            intervals.items = std::move(strand);
            std::ranges::move(nests ? nestZones(intervals, blocks_, track, stop) : packZones(intervals, blocks_, track),
                              std::back_inserter(lanes_[index]));
        }
    });

    for (const Worker& worker : workers) trace_.problems.merge(worker.problems);
    staged_ = std::vector<StagedTrack>();
    trace_.lanes.reserve(
        std::transform_reduce(lanes_.begin(), lanes_.end(), std::size_t{0}, std::plus(), std::ranges::size));
    for (std::size_t index = 0; index < lanes_.size(); ++index) {
        Track& track = trace_.tracks[index];
        track.firstLane = static_cast<std::uint32_t>(trace_.lanes.size());
        track.laneCount = static_cast<std::uint32_t>(lanes_[index].size());
        for (Lane& lane : std::exchange(lanes_[index], {})) {
            assert(raw(lane.track()) == index && lane.size() > 0);
            track.zoneCount += lane.size();
            trace_.lanes.push_back(std::move(lane));
        }
        if (track.hasCpuZones()) trace_.zoneCount += track.zoneCount;
        if (track.kind == TrackKind::Gpu) trace_.gpuZoneCount += track.zoneCount;
        trace_.hasSchedules = trace_.hasSchedules || !track.schedule.empty();
    }
}

BigVector<MessageIndex> TraceBuilder::sortMessages() {
    Table<Message>& messages = trace_.messages;
    BigVector<MessageIndex> arrivals = messages.settle();
    // A snapshot starts with those that its tracks list already.
    MessageIndex listed = 0;
    for (const Track& track : trace_.tracks) listed += static_cast<MessageIndex>(track.messages.size());
    for (MessageIndex index = listed; index < messages.size(); ++index)
        trace_.tracks[raw(messages.get<&Message::thread>(index))].messages.push(index);
    return arrivals;
}

void TraceBuilder::buildCounters() {
    parallelFor(counterPoints_.size(), [&](std::size_t index, std::size_t) {
        BigVector<SeriesPoint> points = std::move(counterPoints_[index]);
        stableSortBy(points, &SeriesPoint::time);
        for (const SeriesPoint& point : points) trace_.counters[index].points.append(point);
    });
}

}  // namespace zs
