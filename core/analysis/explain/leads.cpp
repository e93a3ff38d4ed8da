#include "core/analysis/explain/leads.h"

#include <absl/strings/match.h>

#include "core/base/search.h"

namespace zs {
namespace {

/// Whether the zone, the kernel or the stack of the wait says that the thread asked to sleep for some time.
bool isTimed(const Trace& trace, const WaitSpan& wait, const Run& before) {
    const auto namesSleep = [&](StringId function) {
        return trace.strings[function].find("nanosleep") != std::string_view::npos;
    };
    if (namesSleep(before.blockedIn)) return true;
    const std::optional<ZoneId> zone = trace.innermostAt(wait.thread, wait.time.start + wait.time.length() / 2);
    if (zone && absl::EndsWithIgnoreCase(std::string(trace.nameOf(*zone)), "sleep")) return true;
    const SampleList* const stacks = trace.timedSamples(trace.track(wait.thread), true);
    if (stacks == nullptr) return false;
    const IndexRange rows =
        indexesIn(before.time, stacks->samples.size(), [&](std::size_t row) { return stacks->samples[row].time; });
    return !rows.empty() && std::ranges::any_of(trace.stacks.unwind(stacks->samples[rows.last - 1].stack), namesSleep,
                                                &StackFrame::function);
}

/// The kernel names as the waker whoever was on the core, also when a timer or a device interrupted it.
SleepEvidence sleepEvidence(const Trace& trace, const WaitSpan& wait) {
    const Schedule& runs = trace.track(wait.thread).schedule;
    const Run before = runs[wait.subject - 1];
    const Run after = runs[wait.subject];
    SleepEvidence sleep{before.blockedIn, before.endReason, SystemThreadId::None, before.waitedForIo == true};
    if (sleep.isForDisk || after.wokenInInterrupt || after.wokenFromIdle || isTimed(trace, wait, before)) return sleep;
    // In a recording of the whole system, a wake-up that no thread made came while a core was idle.
    if (after.waker == SystemThreadId::None && trace.info.wholeSystem && after.delay > 0) return sleep;
    sleep.waker.reset();
    if (after.waker == SystemThreadId::None) return sleep;

    // A timer rings on the core where it was set, and a device ends most waits that no signal can.
    const TrackId waker = trace.systemThreads[raw(after.waker)].track;
    const bool isStranger = waker == TrackId::None || (trace.track(waker).process != trace.track(wait.thread).process &&
                                                       !trace.innermostAt(waker, after.ready()));
    const Cpu* const core = before.cpu < trace.cpus.size() ? &trace.cpus[before.cpu] : nullptr;
    const std::optional<ZoneIndex> slice = core != nullptr ? core->slices.at(after.ready()) : std::nullopt;
    const bool mayBeTimer = isStranger && slice && core->slices.key(*slice) == raw(after.waker);
    const bool mayBeDevice = trace.strings[before.endState].starts_with('D') && !before.waitedForIo;
    if (!mayBeTimer && !mayBeDevice) sleep.waker = after.waker;
    return sleep;
}

/// In order of their starts.
std::vector<Stint> holdersOf(const Trace& trace, const WaitSpan& wait) {
    std::vector<Stint> holders;
    for (const LockUser& user : trace.locks[wait.subject].users) {
        if (user.thread == wait.thread) continue;
        forEachSpanIn(user.states, wait.time, [&](std::uint32_t state, TimeRange span) {
            if (state == raw(LockState::Waiting)) return;
            const bool goesOn =
                !holders.empty() && holders.back().track == user.thread && holders.back().time.end == span.start;
            if (goesOn) holders.back().time.end = span.end;
            else holders.push_back({user.thread, span});
        });
    }
    std::ranges::stable_sort(holders, {}, [](const Stint& holder) { return holder.time.start; });
    return holders;
}

LockEvidence lockEvidence(const Trace& trace, const WaitSpan& wait) {
    if (wait.source != TrackId::None) return {.holder = wait.source};
    std::map<TrackId, Nanos> held;
    Nanos byOthers = wait.time.length();
    for (const Stint& holder : holdersOf(trace, wait)) {
        held[holder.track] += holder.time.cutTo(wait.time).length();
        byOthers -= holder.time.cutTo(wait.time).length();
    }
    const auto most = std::ranges::max_element(held, {}, [](const auto& entry) { return entry.second; });
    const StringId name = trace.locks[wait.subject].name;
    // A part lacks the threads that were left out, and those had the lock for the rest of the wait.
    if (trace.info.excerpt && (most == held.end() || byOthers > most->second))
        return {.name = name, .isHeldOutsidePart = true};
    return {name, most == held.end() ? std::nullopt : std::optional(most->first)};
}

CoreEvidence coreEvidence(const Trace& trace, std::span<const WaitSpan> waits) {
    CoreEvidence core;
    std::map<std::uint32_t, Nanos> ran;
    for (const WaitSpan& wait : waits) {
        const Schedule& runs = trace.track(wait.thread).schedule;
        const Run before = runs[wait.subject - 1];
        const Run after = runs[wait.subject];
        const std::uint16_t cpu = after.ready() == before.time.end ? before.cpu : after.cpu;
        core.waited += wait.time.length();
        if (cpu < trace.cpus.size())
            forEachSpanIn(trace.cpus[cpu].slices, wait.time,
                          [&](std::uint32_t other, TimeRange span) { ran[other] += span.cutTo(wait.time).length(); });
    }
    std::vector<std::pair<std::uint32_t, Nanos>> threads(ran.begin(), ran.end());
    std::ranges::stable_sort(threads, std::greater(), [](const auto& entry) { return entry.second; });
    std::map<std::int64_t, std::size_t> placeOfProcess;
    for (const auto& [id, time] : threads) {
        const SystemThread& thread = trace.systemThreads[id];
        const bool isOther =
            thread.pid && (thread.track == TrackId::None
                               ? !thread.own
                               : trace.track(thread.track).process != trace.track(waits.front().thread).process);
        const std::size_t place =
            isOther ? placeOfProcess.try_emplace(*thread.pid, core.rivals.size()).first->second : core.rivals.size();
        if (place == core.rivals.size()) core.rivals.push_back({SystemThreadId{id}});
        core.rivals[place].time += time;
    }
    std::ranges::stable_sort(core.rivals, std::greater(), &CoreEvidence::Rival::time);
    return core;
}

/// When a thread that was not asleep at `time` last woke; otherwise that time.
Nanos awakeSince(const Schedule& runs, Nanos time, Nanos earliest) {
    std::size_t index = runs.firstRunFrom(time);
    if (index == runs.size()) return time;
    Run run = runs[index];
    while (index > 0 && run.ready() > earliest && runs.timeOf(index - 1).end == run.ready()) run = runs[--index];
    return std::min(time, run.ready());
}

}  // namespace

WaitEvidence evidenceFor(const Trace& trace, std::span<const WaitSpan> waits) {
    if (waits.empty()) return {};
    const WaitSpan& longest =
        *std::ranges::max_element(waits, {}, [](const WaitSpan& wait) { return wait.time.length(); });
    switch (longest.activity) {
        case Activity::Locked: return lockEvidence(trace, longest);
        case Activity::Asleep: return sleepEvidence(trace, longest);
        case Activity::Ready: return coreEvidence(trace, waits);
        default: return {};
    }
}

std::vector<Stint> workBehind(const Trace& trace, const WaitSpan& wait, Nanos earliest) {
    std::vector<Stint> work;
    if (wait.source != TrackId::None) {
        work.push_back({wait.source, wait.work});
    } else if (wait.activity == Activity::Locked) {
        work = holdersOf(trace, wait);
    } else if (wait.activity == Activity::Asleep) {
        const SystemThreadId waker = sleepEvidence(trace, wait).waker.value_or(SystemThreadId::None);
        const TrackId track = waker == SystemThreadId::None ? TrackId::None : trace.systemThreads[raw(waker)].track;
        if (track != TrackId::None)
            work.push_back(
                {track, {awakeSince(trace.track(track).schedule, wait.time.start, earliest), wait.time.end}});
    }
    std::erase_if(work, [&](Stint& stint) {
        stint.time = stint.time.cutTo({earliest, wait.time.end});
        earliest = std::max(earliest, stint.time.end);
        return stint.time.length() <= 0 || stint.track == wait.thread;
    });
    return work;
}

}  // namespace zs
