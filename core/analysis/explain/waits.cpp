#include "core/analysis/explain/waits.h"

#include <algorithm>
#include <map>

namespace zs {
namespace {

TimeRange commonPart(TimeRange a, TimeRange b) { return {std::max(a.start, b.start), std::min(a.end, b.end)}; }

/// Calls `visit(key, part)` for each span of a strip that overlaps `range`.
template <class Visit>
void forEachSpanIn(const Strip& strip, TimeRange range, Visit visit) {
    for (ZoneIndex index = strip.lane().firstEndingFrom(range.start); index < strip.size(); ++index) {
        const Zone span = strip.lane().zone(index);
        if (span.start >= range.end) break;
        if (const TimeRange part = commonPart(span.range(), range); part.length() > 0)
            visit(raw(span.facts.site), part);
    }
}

std::vector<WaitSpan> lockWaits(const Trace& trace, TrackId thread, TimeRange range) {
    std::vector<WaitSpan> waits;
    for (std::size_t lock = 0; lock < trace.locks.size(); ++lock) {
        for (const LockUser& user : trace.locks[lock].users) {
            if (user.thread != thread) continue;
            forEachSpanIn(user.contention, range, [&](std::uint32_t state, TimeRange part) {
                if (state == raw(LockState::Waiting)) waits.push_back({part, Activity::Locked, lock});
            });
        }
    }
    std::ranges::sort(waits, {}, [](const WaitSpan& wait) { return wait.time.start; });
    return waits;
}

template <class Key>
std::optional<Key> largest(const std::map<Key, Nanos>& times) {
    const auto most = std::ranges::max_element(times, {}, [](const auto& entry) { return entry.second; });
    return most == times.end() ? std::nullopt : std::optional(most->first);
}

LockEvidence lockEvidence(const Trace& trace, TrackId thread, const WaitSpan& wait) {
    const Lock& lock = trace.locks[wait.subject];
    std::map<TrackId, Nanos> held;
    for (const LockUser& user : lock.users) {
        forEachSpanIn(user.states, wait.time, [&](std::uint32_t state, TimeRange part) {
            if (user.thread != thread && state != raw(LockState::Waiting)) held[user.thread] += part.length();
        });
    }
    const std::optional<TrackId> holder = largest(held);
    // A part lacks the threads that were left out, and those had the lock for the rest of the wait.
    Nanos byOthers = wait.time.length();
    for (const auto& entry : held) byOthers -= entry.second;
    if (trace.info.excerpt && (!holder || byOthers > held[*holder]))
        return {.name = lock.name, .isHeldOutsidePart = true};
    const auto zone = holder ? trace.innermostAt(*holder, wait.time.start + wait.time.length() / 2) : std::nullopt;
    return {lock.name, holder, zone ? std::optional(trace.zone(*zone).facts.site) : std::nullopt};
}

}  // namespace

std::vector<WaitSpan> waitsOf(const Trace& trace, TrackId thread, TimeRange range) {
    const TimeRange known = trace.info.excerpt.value_or(kAllTime);
    if (!known.contains(range)) {
        const TimeRange inside{std::clamp(known.start, range.start, range.end),
                               std::clamp(known.end, range.start, range.end)};
        std::vector<WaitSpan> waits = inside.length() > 0 ? waitsOf(trace, thread, inside) : std::vector<WaitSpan>();
        if (range.start < inside.start) waits.insert(waits.begin(), {{range.start, inside.start}, Activity::Outside});
        if (inside.end < range.end) waits.push_back({{inside.end, range.end}, Activity::Outside});
        return waits;
    }
    const std::vector<WaitSpan> locks = lockWaits(trace, thread, range);
    auto lock = locks.begin();
    std::vector<WaitSpan> waits;
    const auto push = [&](WaitSpan wait) {
        wait.time = commonPart(wait.time, {waits.empty() ? range.start : waits.back().time.end, range.end});
        if (wait.time.length() > 0) waits.push_back(wait);
    };
    const auto add = [&](const WaitSpan& wait) {
        for (; lock != locks.end() && lock->time.start < wait.time.end; ++lock) {
            push({{wait.time.start, lock->time.start}, wait.activity, wait.subject});
            push(*lock);
        }
        push(wait);
    };
    const Schedule& schedule = trace.track(thread).schedule;
    // Before a thread's first run and after its last, nothing is known.
    for (std::size_t next = std::max<std::size_t>(schedule.firstRunFrom(range.start), 1); next < schedule.size();
         ++next) {
        const Run run = schedule[next];
        const Nanos left = schedule[next - 1].time.end;
        if (left >= range.end) break;
        add({{left, run.ready()}, Activity::Asleep, next});
        add({{run.ready(), run.time.start}, Activity::Ready, next});
    }
    std::for_each(lock, locks.end(), push);
    return waits;
}

WaitEvidence evidenceFor(const Trace& trace, TrackId thread, const WaitSpan& wait) {
    if (wait.activity == Activity::Locked) return lockEvidence(trace, thread, wait);
    if (wait.activity != Activity::Asleep && wait.activity != Activity::Ready) return {};
    const Schedule& runs = trace.track(thread).schedule;
    const Run before = runs[wait.subject - 1];
    const Run after = runs[wait.subject];
    if (wait.activity == Activity::Asleep) {
        // In a recording of the whole system, a wake-up that no thread made came while a core was idle.
        const bool isKnown = after.waker != SystemThreadId::None || (trace.info.wholeSystem && after.delay > 0);
        return SleepEvidence{before.blockedIn, before.endReason, isKnown ? std::optional(after.waker) : std::nullopt};
    }
    const bool preempted = after.ready() == before.time.end;
    const std::uint16_t cpu = preempted ? before.cpu : after.cpu;
    std::map<std::uint32_t, Nanos> ran;
    if (cpu < trace.cpus.size())
        forEachSpanIn(trace.cpus[cpu].slices, wait.time,
                      [&](std::uint32_t other, TimeRange part) { ran[other] += part.length(); });
    const std::optional<std::uint32_t> other = largest(ran);
    if (!other) return {};
    return CoreEvidence{SystemThreadId{*other}, cpu, preempted};
}

}  // namespace zs
