#include "ui/spot.h"

namespace zs::ui {
namespace {

std::optional<TimeRange> spanOf(const Strip* strip, std::size_t index) {
    if (strip == nullptr || index >= strip->size()) return std::nullopt;
    return strip->range(static_cast<ZoneIndex>(index));
}

template <class Rows>
std::optional<TimeRange> momentOf(const Rows& rows, std::size_t index) {
    return index < rows.size() ? std::optional(TimeRange{rows[index].time, rows[index].time}) : std::nullopt;
}

std::optional<TimeRange> timeOfState(const Trace& trace, const Spot& spot) {
    const Schedule& runs = trace.track(spot.thread).schedule;
    const std::size_t next = spot.index;
    if (spot.kind == Spot::Kind::Running) return spanOf(&runs.running, next);
    if (next > runs.size() || (spot.kind == Spot::Kind::Ready ? next == runs.size() : next == 0)) return std::nullopt;
    const Nanos woken = next < runs.size() ? runs[next].ready() : trace.known().end;
    const TimeRange time = spot.kind == Spot::Kind::Ready ? TimeRange{woken, runs.timeOf(next).start}
                                                          : TimeRange{runs.timeOf(next - 1).end, woken};
    return time.length() > 0 ? std::optional(time) : std::nullopt;
}

}  // namespace

const Strip* lockStatesOf(const Trace& trace, std::uint32_t lock, TrackId thread) {
    if (lock >= trace.locks.size()) return nullptr;
    const std::vector<LockUser>& users = trace.locks[lock].users;
    const auto user = std::ranges::find(users, thread, &LockUser::thread);
    return user == users.end() ? nullptr : &user->states;
}

std::optional<TimeRange> timeOf(const Trace& trace, const Spot& spot) {
    if (spot.thread != TrackId::None && raw(spot.thread) >= trace.tracks.size()) return std::nullopt;
    switch (spot.kind) {
        case Spot::Kind::CoreSlice:
            return spanOf(spot.subject < trace.cpus.size() ? &trace.cpus[spot.subject].slices : nullptr, spot.index);
        case Spot::Kind::Lock: return spanOf(lockStatesOf(trace, spot.subject, spot.thread), spot.index);
        case Spot::Kind::CounterPoint:
            if (spot.subject >= trace.counters.size()) return std::nullopt;
            return momentOf(trace.counters[spot.subject].points, spot.index);
        case Spot::Kind::Sample: {
            const SampleList* const list = trace.timedSamples(trace.track(spot.thread));
            return list == nullptr ? std::nullopt : momentOf(list->samples, spot.index);
        }
        case Spot::Kind::Flow: {
            if (spot.index >= trace.flows.size()) return std::nullopt;
            const Flow flow = trace.flows[spot.index];
            return TimeRange{std::min(flow.fromTime, flow.toTime), std::max(flow.fromTime, flow.toTime)};
        }
        default: return timeOfState(trace, spot);
    }
}

std::optional<Spot> neighbourOf(const Trace& trace, Spot spot, bool forward) {
    constexpr std::size_t kStates = 3;
    // A run may have no wait before it, and no time in which it was ready.
    for (std::size_t tries = spot.isState() ? kStates : 1; tries > 0; --tries) {
        const std::size_t place = spot.isState() ? spot.index * kStates + raw(spot.kind) : spot.index;
        if (!forward && place == 0) break;
        const std::size_t next = forward ? place + 1 : place - 1;
        spot.index = spot.isState() ? next / kStates : next;
        if (spot.isState()) spot.kind = static_cast<Spot::Kind>(next % kStates);
        if (timeOf(trace, spot)) return spot;
    }
    return std::nullopt;
}

std::optional<Spot> stateAt(const Trace& trace, TrackId thread, Nanos time) {
    const std::size_t next = trace.track(thread).schedule.firstRunFrom(time);
    for (const Spot::Kind kind : {Spot::Kind::Running, Spot::Kind::Ready, Spot::Kind::Waiting}) {
        const Spot spot{kind, thread, 0, next};
        if (const std::optional<TimeRange> span = timeOf(trace, spot); span && span->contains(time)) return spot;
    }
    return std::nullopt;
}

std::optional<Spot> coreSliceAt(const Trace& trace, std::uint32_t cpu, Nanos time) {
    const std::optional<ZoneIndex> index = cpu < trace.cpus.size() ? trace.cpus[cpu].slices.at(time) : std::nullopt;
    return index ? std::optional(Spot{Spot::Kind::CoreSlice, TrackId::None, cpu, *index}) : std::nullopt;
}

std::optional<Spot> lockStateAt(const Trace& trace, std::uint32_t lock, TrackId thread, Nanos time) {
    const Strip* const states = lockStatesOf(trace, lock, thread);
    const std::optional<ZoneIndex> index = states != nullptr ? states->at(time) : std::nullopt;
    return index ? std::optional(Spot{Spot::Kind::Lock, thread, lock, *index}) : std::nullopt;
}

std::optional<Spot> runAt(const Trace& trace, SystemThreadId thread, Nanos time) {
    const TrackId track = trace.systemThreads[raw(thread)].track;
    if (const std::optional<Spot> state = track != TrackId::None ? stateAt(trace, track, time) : std::nullopt)
        return state;
    for (std::uint32_t cpu = 0; cpu < trace.cpus.size(); ++cpu) {
        const std::optional<Spot> slice = coreSliceAt(trace, cpu, time);
        if (slice && trace.cpus[cpu].slices.key(static_cast<ZoneIndex>(slice->index)) == raw(thread)) return slice;
    }
    return std::nullopt;
}

std::optional<Spot> spotOf(const Trace& trace, const Flow& flow) {
    for (std::size_t index = trace.flows.firstFrom(flow.from);
         index < trace.flows.size() && trace.flows[index].from == flow.from; ++index) {
        if (trace.flows[index].to == flow.to) return Spot{Spot::Kind::Flow, TrackId::None, 0, index};
    }
    return std::nullopt;
}

}  // namespace zs::ui
