#include "core/analysis/matches.h"

#include <algorithm>

#include "core/io/parallel.h"

namespace zs {
namespace {

/// Reads one lane's part of a set, zone by zone.
struct MemberCursor {
    ZoneBlocks rest;
    std::uint64_t members = 0;
    std::optional<ZoneBlock> block;
    LaneId lane{};
    ZoneIndex index = 0;
    Nanos start = 0;

    bool advance(const Trace& trace) {
        if (members == 0) {
            if (rest.empty()) return false;
            lane = rest.front().first.lane;
            members = rest.front().members;
            block.emplace(trace.lane(lane).blockAround(rest.front().first.index));
            rest = rest.subspan(1);
        }
        index = static_cast<ZoneIndex>(std::countr_zero(members));
        members &= members - 1;
        start = block->start(index);
        return true;
    }
};

/// Takes from the front of `blocks` all whose lanes have the key of the first.
template <class KeyOf>
ZoneBlocks takeAlike(ZoneBlocks& blocks, KeyOf keyOf) {
    const auto key = [&](const ZoneSet::Block& block) { return keyOf(block.first.lane); };
    const ZoneBlocks alike(blocks.begin(), std::ranges::upper_bound(blocks, key(blocks.front()), {}, key));
    blocks = blocks.subspan(alike.size());
    return alike;
}

/// Calls `work(some blocks, worker)` on all cores. Each worker gets its blocks in order.
void shareOut(const ZoneSet& zones, const std::function<void(ZoneBlocks, std::size_t)>& work) {
    constexpr std::size_t kBlocksEach = 4096;
    const ZoneBlocks blocks = zones.blocks();
    parallelFor((blocks.size() + kBlocksEach - 1) / kBlocksEach, [&](std::size_t share, std::size_t worker) {
        work(blocks.subspan(share * kBlocksEach, std::min(kBlocksEach, blocks.size() - share * kBlocksEach)), worker);
    });
}

}  // namespace

void forEachByStart(const Trace& trace, ZoneBlocks blocks, const std::stop_token& stop,
                    const std::function<void(LaneId, const ZoneBlock&, ZoneIndex)>& visit) {
    std::vector<MemberCursor> cursors;
    while (!blocks.empty()) cursors.emplace_back(MemberCursor{takeAlike(blocks, std::identity())}).advance(trace);
    std::vector<MemberCursor*> heap;
    heap.reserve(cursors.size());
    for (MemberCursor& cursor : cursors) heap.push_back(&cursor);
    const auto later = [](const MemberCursor* a, const MemberCursor* b) {
        return std::pair(a->start, a) > std::pair(b->start, b);
    };
    std::ranges::make_heap(heap, later);
    while (!heap.empty()) {
        throwIfStopped(stop);
        std::ranges::pop_heap(heap, later);
        MemberCursor& cursor = *heap.back();
        visit(cursor.lane, *cursor.block, cursor.index);
        if (cursor.advance(trace)) std::ranges::push_heap(heap, later);
        else heap.pop_back();
    }
}

Distribution distributionOf(const Trace& trace, const ZoneSet& zones, Metric metric, const std::stop_token& stop) {
    ValueTally tally;
    forEachMatch(trace, zones.blocks(), metric, stop,
                 [&](const Match& match, const ZoneBlock&, ZoneIndex) { tally.add(match.value); });
    return Distribution::of(tally.finish());
}

Nanos totalOf(const Trace& trace, const ZoneSet& zones, Metric metric, Nanos sum, const std::stop_token& stop) {
    if (metric == Metric::Self) return sum;
    const auto topOfLane = [&](LaneId lane) { return raw(lane) - trace.lane(lane).depth(); };
    const auto isOneLane = [](ZoneBlocks stack) { return stack.front().first.lane == stack.back().first.lane; };
    std::vector<ZoneBlocks> stacks;
    for (ZoneBlocks rest = zones.blocks(); !rest.empty();) stacks.push_back(takeAlike(rest, topOfLane));
    if (std::ranges::all_of(stacks, isOneLane)) return sum;

    std::vector<Nanos> totals(stacks.size());
    parallelFor(stacks.size(), [&](std::size_t index, std::size_t /*worker*/) {
        Nanos until = -kTimeLimit;
        Nanos total = 0;
        forEachByStart(trace, stacks[index], stop, [&](LaneId lane, const ZoneBlock& block, ZoneIndex i) {
            if (block.start(i) < until) return;
            total = addDurations(total, valueOf(trace, metric, lane, block, i).value_or(0));
            until = block.start(i) + block.duration(i);
        });
        totals[index] = total;
    });
    Nanos total = 0;
    for (const Nanos own : totals) total = addDurations(total, own);
    return total;
}

void Leaders::trim() {
    if (kept_.size() <= most_) return;
    const auto last = kept_.begin() + static_cast<std::ptrdiff_t>(most_);
    std::nth_element(kept_.begin(), last, kept_.end());
    limit_ = last->key;
    kept_.erase(last, kept_.end());
}

std::vector<Match> Leaders::finish() {
    trim();
    std::sort(kept_.begin(), kept_.end());
    std::vector<Match> matches(kept_.size());
    std::ranges::transform(kept_, matches.begin(), &Entry::match);
    return matches;
}

std::vector<Match> firstMatches(const Trace& trace, const ZoneSet& zones, Metric metric, MatchOrder order,
                                std::size_t most, const std::stop_token& stop) {
    using enum MatchOrder::By;
    std::vector<Leaders> workers(workerCount(), Leaders(most));
    shareOut(zones, [&](ZoneBlocks blocks, std::size_t worker) {
        Leaders& leaders = workers[worker];
        for (const ZoneSet::Block& block : blocks) {
            const Lane& lane = trace.lane(block.first.lane);
            // No value is more than the zone's duration.
            if (order.by == Value && order.descending && metric != Metric::Running &&
                !leaders.wants(-lane.blockSummary(block.first.index / kBlockZones).longest))
                continue;
            forEachMatch(trace, {&block, 1}, metric, stop, [&](const Match& match, const ZoneBlock& own, ZoneIndex i) {
                const Nanos key = order.by == Value   ? match.value
                                  : order.by == Start ? own.start(i)
                                                      : raw(lane.track());
                leaders.offer(order.descending ? -key : key, match);
            });
        }
    });
    for (const Leaders& other : std::span(workers).subspan(1)) workers.front().merge(other);
    return workers.front().finish();
}

}  // namespace zs
