#include "core/analysis/bulk.h"

#include <functional>
#include <ranges>

#include "core/base/search.h"

namespace zs {
namespace {

/// Events of one kind and one track, in time order.
struct EventList {
    std::size_t size = 0;
    std::function<TimeRange(std::size_t)> timeOf;
    const Lane* lane = nullptr;

    [[nodiscard]] IndexRange startingIn(TimeRange range) const {
        return indexesIn(range, size, [&](std::size_t index) { return timeOf(index).start; });
    }
};

std::vector<EventList> eventListsOf(const Trace& trace) {
    std::vector<EventList> lists;
    const auto addLane = [&](const Lane& lane) {
        lists.push_back({lane.size(),
                         [&lane](std::size_t index) {
                             const Zone zone = lane.zone(static_cast<ZoneIndex>(index));
                             return TimeRange{zone.start, zone.unfinished ? zone.start : zone.end()};
                         },
                         &lane});
    };
    const auto addMoments = [&](const auto& rows) {
        lists.push_back(
            {rows.size(), [&rows](std::size_t index) { return TimeRange{rows[index].time, rows[index].time}; }});
    };
    for (const Lane& lane : trace.lanes) addLane(lane);
    for (const Cpu& cpu : trace.cpus) addLane(cpu.slices.lane());
    for (const Counter& counter : trace.counters) addMoments(counter.points);
    addMoments(trace.messages);
    std::erase_if(lists, [](const EventList& list) { return list.size == 0; });
    return lists;
}

/// The event at `place` of `count` that are spread evenly. In a long lane a summary stands in for it, since each zone
/// would be another page to read from a file.
TimeRange sampleOf(const EventList& list, std::size_t place, std::size_t count) {
    const auto indexAmong = [&](std::size_t size) { return count == 1 ? 0 : place * (size - 1) / (count - 1); };
    if (list.lane != nullptr && place > 0 && place + 1 < count) {
        for (const auto& level : std::views::reverse(list.lane->levels())) {
            if (level.size() < count) continue;
            const Nanos start = level[indexAmong(level.size())].start;
            return {start, start};
        }
    }
    return list.timeOf(indexAmong(list.size));
}

/// An event, and how many it stands for.
struct Witness {
    TimeRange time;
    double weight = 1;
};

/// In time order. Events at one moment count as one, since a clock that was not set gives many.
std::vector<Witness> witnessesOf(const std::vector<EventList>& lists) {
    const std::size_t most = std::clamp<std::size_t>(20'000 / std::max<std::size_t>(lists.size(), 1), 3, 128);
    std::vector<Witness> witnesses;
    for (const EventList& list : lists) {
        const std::size_t count = std::min(list.size, most);
        for (std::size_t place = 0; place < count; ++place) {
            const bool isEnd = place == 0 || place + 1 == count;
            witnesses.push_back({sampleOf(list, place, count),
                                 isEnd ? 1 : static_cast<double>(list.size - 2) / static_cast<double>(count - 2)});
        }
    }
    const auto startOf = [](const Witness& witness) { return witness.time.start; };
    std::ranges::sort(witnesses, {}, [&](const Witness& each) { return std::pair(startOf(each), -each.time.end); });
    const auto repeats = std::ranges::unique(witnesses, {}, startOf);
    witnesses.erase(repeats.begin(), repeats.end());
    return witnesses;
}

/// The time from which events start that are not strays, to that at which the last may.
TimeRange reachOf(const std::vector<Witness>& witnesses) {
    constexpr double kStrayShare = 0.02;
    double total = 0;
    for (const Witness& witness : witnesses) total += witness.weight;
    const double light = std::max(1.0, total * kStrayShare);
    std::size_t first = 0;
    std::size_t last = witnesses.size() - 1;
    for (double left = light; first + 1 < last && (left -= witnesses[first].weight) >= 0;) ++first;
    for (double left = light; first + 1 < last && (left -= witnesses[last].weight) >= 0;) --last;

    // The middle takes in whatever is no more than its own length away. Few events say little, so they reach further.
    const double lengths = std::max(1.0, 2000 / total);
    TimeRange kept{witnesses[first].time.start, witnesses[last].time.start};
    for (std::size_t index = first; index <= last; ++index) kept.end = std::max(kept.end, witnesses[index].time.end);
    const auto reach = static_cast<Nanos>(std::min<double>(lengths * static_cast<double>(kept.length()), kTimeLimit));
    const TimeRange around{kept.start - reach, kept.end + reach};
    // A zone from before that lasts into it belongs to it, unless it began absurdly early.
    const auto isNear = [&](const Witness& witness) {
        constexpr Nanos kAbsurd = 10'000;
        return (witness.time.length() / kAbsurd > reach ? witness.time.start : witness.time.end) >= around.start;
    };
    const auto earliest = std::ranges::find_if(witnesses, isNear);
    return {earliest == witnesses.begin() ? -kTimeLimit : std::min(around.start, earliest->time.start),
            witnesses.back().time.start <= around.end ? kTimeLimit : around.end};
}

}  // namespace

Bulk findBulk(const Trace& trace) {
    const std::vector<EventList> lists = eventListsOf(trace);
    const std::vector<Witness> witnesses = witnessesOf(lists);
    const TimeRange reach = witnesses.size() < 4 ? kAllTime : reachOf(witnesses);
    if (reach == kAllTime) return {trace.bounds};

    Bulk bulk{{kTimeLimit, -kTimeLimit}, {0, -kTimeLimit}, {0, kTimeLimit}};
    for (const EventList& list : lists) {
        const auto [first, last] = list.startingIn(reach);
        bulk.before.count += first;
        bulk.after.count += list.size - last;
        if (first > 0) bulk.before.nearest = std::max(bulk.before.nearest, list.timeOf(first - 1).start);
        if (last < list.size) bulk.after.nearest = std::min(bulk.after.nearest, list.timeOf(last).start);
        if (first < last)
            bulk.time = {std::min(bulk.time.start, list.timeOf(first).start),
                         std::max(bulk.time.end, list.timeOf(last - 1).end)};
    }
    if (bulk.before.count == 0) bulk.time.start = trace.bounds.start;
    if (bulk.after.count == 0) bulk.time.end = trace.bounds.end;
    return bulk;
}

}  // namespace zs
