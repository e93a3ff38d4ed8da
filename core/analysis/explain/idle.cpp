#include "core/analysis/explain/idle.h"

#include <absl/strings/ascii.h>

#include "core/analysis/explain/leads.h"

namespace zs {
namespace {

constexpr std::size_t kPeersToRead = 2000;

enum class Idling : std::uint8_t { No, Perhaps, Surely };

/// A wait for jobs may be for new ones, or for those that the thread has handed out.
Idling idlingByName(std::string_view name) {
    const std::string lower = absl::AsciiStrToLower(std::string(name.substr(0, 80)));
    const auto has = [&](const char* word) { return lower.find(word) != std::string::npos; };
    if (has("idle") || has("epoll") || has("pollonce")) return Idling::Surely;
    const bool may = has("poll") || lower == "park" || lower == "wait" ||
                     (has("wait") && (has("work") || has("job") || has("task") || has("event") || has("message")));
    return may ? Idling::Perhaps : Idling::No;
}

/// The innermost zone, from `zone` down, that takes three quarters of it.
ZoneId coreOf(const Trace& trace, ZoneId zone) {
    const Nanos most = trace.zone(zone).duration / 4 * 3;
    for (ZoneRun inside = trace.childrenOf(zone); inside.first < inside.last; inside = trace.childrenOf(zone)) {
        const ZoneId longest{inside.lane, trace.lane(inside.lane).longestOf(inside.first, inside.last)};
        if (trace.zone(longest).duration < most) break;
        zone = longest;
    }
    return zone;
}

/// Whether the thread did something before it in the same turn of its loop. A zone that runs once is the loop itself.
bool followsWork(const Inquiry& inquiry, ZoneId zone) {
    const Trace& trace = inquiry.trace;
    for (std::optional<ZoneId> parent = trace.parentOf(zone); parent; zone = *parent, parent = trace.parentOf(zone)) {
        const SiteId site = trace.zone(*parent).facts.site;
        if (trace.names.totals(site).count <= kFewestPeers && inquiry.families.of(site) == nullptr) return false;
        if (trace.childrenOf(*parent).first < zone.index) return true;
    }
    return false;
}

/// Whether the thread that ended a sleep had been woken by the sleeper, during `time`.
bool isAnswer(const Trace& trace, const WaitSpan& wait, TimeRange time) {
    for (const Stint& work : workBehind(trace, wait, time.start)) {
        const Schedule& runs = trace.track(work.track).schedule;
        for (std::size_t index = runs.firstRunFrom(time.start);
             index < runs.size() && runs[index].ready() <= wait.time.start; ++index) {
            const Run run = runs[index];
            if (run.waker != SystemThreadId::None && run.ready() >= time.start &&
                trace.systemThreads[raw(run.waker)].track == wait.thread)
                return true;
        }
    }
    return false;
}

}  // namespace

bool waitsForWork(Inquiry& inquiry, ZoneId zone) {
    const Trace& trace = inquiry.trace;
    const ZoneId core = coreOf(trace, zone);
    const Zone own = trace.zone(core);
    const std::optional<Nanos> running = trace.runningTime(core);
    const Idling idling = idlingByName(trace.name(own.facts.site));
    const bool isNamedSo = idling != Idling::No;
    if ((running ? *running > own.duration / 4 : !isNamedSo) || own.childTime > own.duration / 4 ||
        (idling != Idling::Surely && followsWork(inquiry, core)))
        return false;

    const TrackId thread = trace.trackOf(core);
    const ZoneRun inside = trace.childrenOf(core);
    Nanos heldUp = 0;
    for (const WaitSpan& wait : waitsOf(inquiry, thread, own.range())) {
        const bool isAsleep = wait.activity == Activity::Asleep;
        const Run before = isAsleep ? trace.track(thread).schedule[wait.subject - 1] : Run();
        const bool isMidway =
            inside.first < inside.last && trace.zone({inside.lane, inside.first}).end() <= wait.time.start;
        // Work that is handed to a waiting thread comes by a flow too.
        const bool isPlain = isAsleep ? !trace.strings[before.endState].starts_with('D') &&
                                            !isAnswer(trace, wait, trace.zone(zone).range())
                                      : wait.activity == Activity::Blocked && isNamedSo;
        if (!isPlain || isMidway) heldUp += wait.time.length();
    }
    if (heldUp > own.duration / 4) return false;
    const std::vector<ZoneId> typical = inquiry.peersOf(own.facts.site, kPeersToRead).typical();
    if (isNamedSo || typical.empty()) return isNamedSo;
    return trace.runningTime(typical.front()).value_or(kTimeLimit) < trace.zone(typical.front()).duration / 2;
}

}  // namespace zs
