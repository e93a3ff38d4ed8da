#include "core/analysis/explain/waits.h"

#include <algorithm>

namespace zs {
namespace {

/// A flow that was sent while its target's thread showed nothing new may be what that thread waited for. It is, unless
/// the thread was on the CPU; where the file does not say, if the thread was in no zone or went on at once.
std::optional<WaitSpan> waitFor(const Trace& trace, const Flow& flow) {
    const TrackId thread = trace.trackOf(flow.to);
    const TrackId source = trace.trackOf(flow.from);
    if (flow.isLink || source == thread || trace.track(source).kind == TrackKind::Async) return std::nullopt;
    const Zone target = trace.zone(flow.to.zone());
    const Nanos arrival = flow.fromTime <= target.start ? target.start : std::min(flow.toTime, target.end());
    const TimeRange time{std::max(trace.lastEdgeBefore(thread, arrival), trace.bounds.start), arrival};
    if (flow.fromTime <= time.start || flow.fromTime > arrival) return std::nullopt;
    if (const std::optional<ZoneId> around = trace.innermostAt(thread, time.start + (time.length() + 1) / 2)) {
        const std::optional<Nanos> running = trace.runningTime(*around);
        if (running ? trace.zone(*around).duration - *running < time.length() / 2
                    : arrival - flow.fromTime > time.length() / 4)
            return std::nullopt;
    }
    // The source's work began with the outermost zone that it was in.
    const Track& other = trace.track(source);
    const Lane* const top = other.laneCount > 0 ? &trace.lanes[other.firstLane] : nullptr;
    const ZoneIndex first = top != nullptr ? top->firstEndingFrom(time.start + 1) : 0;
    const Nanos since =
        top != nullptr && first < top->size() ? std::min(top->zone(first).start, time.start) : time.start;
    return WaitSpan{time, Activity::Blocked, thread, 0, source, {since, flow.fromTime}};
}

void addFlowWaits(const Trace& trace, TrackId thread, TimeRange range, std::vector<WaitSpan>& waits) {
    const Track& track = trace.track(thread);
    const std::size_t before = waits.size();
    for (std::uint32_t number = track.firstLane; number < track.firstLane + track.laneCount; ++number) {
        const Lane& lane = trace.lanes[number];
        const std::size_t last = trace.flows.firstTo(ZoneId{LaneId{number}, lane.firstStartingFrom(range.end + 1) + 1});
        for (std::size_t index = trace.flows.firstTo(ZoneId{LaneId{number}, lane.firstEndingFrom(range.start)});
             index < last; ++index) {
            const Flow flow = trace.flows.byTarget(index);
            if (flow.toTime <= range.start) continue;
            if (const auto wait = waitFor(trace, flow)) waits.push_back(*wait);
        }
    }
    // Of several that end one wait, the last to be sent held it up.
    std::ranges::sort(std::span(waits).subspan(before), {},
                      [](const WaitSpan& wait) { return std::pair(wait.time.end, -wait.work.end); });
}

/// Those that say what they are for, in order of their starts.
std::vector<WaitSpan> statedWaits(const Inquiry& inquiry, TrackId thread, TimeRange range) {
    const Trace& trace = inquiry.trace;
    std::vector<WaitSpan> waits;
    for (std::size_t lock = 0; lock < trace.locks.size(); ++lock) {
        for (const LockUser& user : trace.locks[lock].users) {
            if (user.thread != thread) continue;
            forEachSpanIn(user.contention, range, [&](std::uint32_t state, TimeRange span) {
                if (state == raw(LockState::Waiting)) waits.push_back({span, Activity::Locked, thread, lock});
            });
        }
    }
    const std::span<const KnownWait> known = inquiry.conventions.waitsOn(thread);
    const auto endOf = [](const KnownWait& wait) { return wait.time.end; };
    for (auto wait = std::ranges::upper_bound(known, range.start, {}, endOf);
         wait != known.end() && wait->time.start < range.end; ++wait)
        waits.push_back({wait->time,
                         wait->isLock ? Activity::Locked : Activity::Blocked,
                         thread,
                         0,
                         wait->source,
                         {wait->since, wait->time.end}});
    if (known.empty() && trace.flows.size() > 0 && trace.track(thread).schedule.empty())
        addFlowWaits(trace, thread, range, waits);
    std::ranges::stable_sort(waits, {}, [](const WaitSpan& wait) { return wait.time.start; });
    return waits;
}

}  // namespace

std::vector<WaitSpan> waitsOf(const Inquiry& inquiry, TrackId thread, TimeRange range) {
    const TimeRange known = inquiry.trace.info.excerpt.value_or(kAllTime);
    if (!known.contains(range)) {
        const TimeRange inside{std::clamp(known.start, range.start, range.end),
                               std::clamp(known.end, range.start, range.end)};
        std::vector<WaitSpan> waits = inside.length() > 0 ? waitsOf(inquiry, thread, inside) : std::vector<WaitSpan>();
        if (range.start < inside.start) waits.insert(waits.begin(), {{range.start, inside.start}, Activity::Outside});
        if (inside.end < range.end) waits.push_back({{inside.end, range.end}, Activity::Outside});
        return waits;
    }
    const std::vector<WaitSpan> stated = statedWaits(inquiry, thread, range);
    auto next = stated.begin();
    std::vector<WaitSpan> waits;
    const auto push = [&](WaitSpan wait) {
        wait.time = wait.time.cutTo({waits.empty() ? range.start : waits.back().time.end, range.end});
        if (wait.time.length() > 0) waits.push_back(wait);
    };
    const auto add = [&](const WaitSpan& wait) {
        for (; next != stated.end() && next->time.start < wait.time.end; ++next) {
            push({{wait.time.start, next->time.start}, wait.activity, thread, wait.subject});
            push(*next);
        }
        push(wait);
    };
    const Schedule& schedule = inquiry.trace.track(thread).schedule;
    // Before a thread's first run and after its last, nothing is known.
    for (std::size_t index = std::max<std::size_t>(schedule.firstRunFrom(range.start), 1); index < schedule.size();
         ++index) {
        const Nanos left = schedule.timeOf(index - 1).end;
        if (left >= range.end) break;
        const Run run = schedule[index];
        add({{left, run.ready()}, Activity::Asleep, thread, index});
        add({{run.ready(), run.time.start}, Activity::Ready, thread, index});
    }
    std::for_each(next, stated.end(), push);
    return waits;
}

}  // namespace zs
