#include "core/builder/nesting.h"

#include <algorithm>

#include "core/base/error.h"

namespace zs {
namespace {

/// Each stack is tried for every zone, so further overlaps go to plain rows, which cost a logarithm.
constexpr std::size_t kMaxStacks = 16;

constexpr auto kBefore = [](const auto& a, const auto& b) { return Intervals::Interval::before(a, b); };

void closeEnded(StackWriter& stack, Nanos time, std::size_t enclosing) {
    while (stack.depth() > 0) {
        const Nanos end = stack.innermost().end();
        if (end > time || (end == time && (stack.depth() <= enclosing || stack.innermost().unfinished))) return;
        stack.close();
    }
}

/// The stack whose open zone holds `zone` most tightly, or else the first empty one.
StackWriter* placeFor(std::vector<StackWriter>& stacks, const Zone& zone, std::size_t enclosing) {
    StackWriter* holder = nullptr;
    StackWriter* empty = nullptr;
    for (StackWriter& stack : stacks) {
        closeEnded(stack, zone.start, enclosing);
        if (stack.depth() == 0) {
            if (empty == nullptr) empty = &stack;
        } else if (stack.innermost().end() >= zone.end() &&
                   (holder == nullptr || stack.innermost().start > holder->innermost().start)) {
            holder = &stack;
        }
    }
    return holder != nullptr ? holder : empty;
}

/// Scope timers write each zone just after all that is inside it. That order is turned round in linear time: a zone's
/// place is that of its first descendant, plus the number of its ancestors. False if the zones do not nest after all.
bool putParentsFirst(Intervals::List& items) {
    if (items.size() > UINT32_MAX) return false;
    BigVector<std::uint32_t> firsts(items.size());
    for (std::uint32_t index = 0; index < items.size(); ++index) {
        std::uint32_t first = index;
        while (first > 0 && items[first - 1].start >= items[index].start) first = firsts[first - 1];
        firsts[index] = first;
    }
    std::vector<std::uint32_t> open;
    for (auto index = static_cast<std::uint32_t>(items.size()); index > 0; --index) {
        while (!open.empty() && open.back() >= index) open.pop_back();
        open.push_back(firsts[index - 1]);
        firsts[index - 1] += static_cast<std::uint32_t>(open.size() - 1);
    }
    Intervals::List sorted(items.size());
    for (std::size_t index = 0; index < items.size(); ++index) sorted[firsts[index]] = items[index];
    if (!std::ranges::is_sorted(sorted, kBefore)) return false;
    items = std::move(sorted);
    return true;
}

}  // namespace

void addAndSort(const Staging& wholes, Nanos traceEnd, Intervals& intervals) {
    if (wholes.size() == 0) return;
    const auto first = static_cast<std::ptrdiff_t>(intervals.items.size());
    bool endsInOrder = true;
    Nanos lastEnd = -kTimeLimit;
    wholes.forEach([&](const StagedEvent& event) {
        const bool unfinished = event.kind == StagedEvent::Kind::Unfinished;
        const Zone zone{.start = event.time,
                        .duration = unfinished ? traceEnd - event.time : event.duration,
                        .cpuTime = event.cpuTime,
                        .facts = event.facts,
                        .unfinished = unfinished};
        endsInOrder = endsInOrder && zone.end() >= lastEnd;
        lastEnd = zone.end();
        intervals.set(intervals.reserve(), zone);
        return true;
    });
    // Of two zones with the same times, a scope timer writes the parent last, and other writers first.
    if (endsInOrder && !wholes.inTimeOrder()) {
        if (first == 0 && putParentsFirst(intervals.items)) return;
        std::reverse(intervals.items.begin() + first, intervals.items.end());
    }
    stableSort(intervals.items, kBefore);
}

Nester::Nester(const Nester& other, BlockStore& store)
    : store_(&store), track_(other.track_), overflow_(other.overflow_, store) {
    for (const StackWriter& stack : other.stacks_) stacks_.emplace_back(stack, store);
}

void Nester::add(const Zone& zone, std::size_t enclosing) {
    StackWriter* stack = placeFor(stacks_, zone, enclosing);
    if (stack == nullptr && stacks_.size() < kMaxStacks) stack = &stacks_.emplace_back(*store_, track_);
    if (stack == nullptr) return overflow_.append(zone);
    Zone& opened = stack->open(zone.start, zone.facts);
    opened.duration = zone.duration;
    opened.cpuTime = zone.cpuTime;
    opened.unfinished = zone.unfinished;
}

std::vector<Lane> Nester::finish() {
    std::vector<Lane> lanes;
    for (StackWriter& stack : stacks_) stack.finish(lanes);
    overflow_.finish(lanes);
    return lanes;
}

std::vector<Lane> nestZones(const Intervals& intervals, BlockStore& store, TrackId track, const std::stop_token& stop) {
    Nester nester(store, track);
    for (const Intervals::Interval& interval : intervals.items) {
        throwIfStopped(stop);
        nester.add(intervals.zone(interval), intervals.enclosing(interval));
    }
    return nester.finish();
}

std::vector<Lane> packZones(const Intervals& intervals, BlockStore& store, TrackId track) {
    RowWriter rows(store, track);
    for (const Intervals::Interval& interval : intervals.items) rows.append(intervals.zone(interval));
    std::vector<Lane> lanes;
    rows.finish(lanes);
    return lanes;
}

}  // namespace zs
