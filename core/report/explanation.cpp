#include "core/report/explanation.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "core/analysis/shorten.h"
#include "core/base/text.h"
#include "core/model/labels.h"

namespace zs::report {
namespace {

/// Those that are not empty, with semicolons between them.
std::string clauses(std::initializer_list<std::string_view> all) {
    std::string text;
    for (const std::string_view clause : all) {
        if (!clause.empty()) appendItem(text, "; ", clause);
    }
    return text;
}

std::string waitText(const Trace& trace, const WaitEvidence& evidence) {
    if (const auto* lock = std::get_if<LockEvidence>(&evidence)) {
        const std::string name(trace.strings[lock->name]);
        if (lock->isHeldOutsidePart) return name + ", held by a thread outside the part";
        return name + (lock->holder ? ", held by " + trackName(trace, *lock->holder) : "") +
               (lock->holderIn ? fmt::format(" in {}", trace.name(*lock->holderIn)) : "");
    }
    if (const auto* sleep = std::get_if<SleepEvidence>(&evidence)) {
        return clauses({!sleep->waker                           ? ""
                        : *sleep->waker == SystemThreadId::None ? "woken by a timer or an interrupt"
                                                                : "woken by " + systemThreadTitle(trace, *sleep->waker),
                        sleep->blockedIn != StringId::Empty
                            ? fmt::format("blocked in {}", trace.strings[sleep->blockedIn])
                            : std::string(trace.strings[sleep->reason])});
    }
    const auto* core = std::get_if<CoreEvidence>(&evidence);
    if (core == nullptr) return {};
    return fmt::format("{} {} on core {}", core->wasPreempted ? "pre-empted by" : "behind",
                       systemThreadTitle(trace, core->occupant), core->cpu);
}

std::string mainWaitText(const Trace& trace, const ExcessPart& part) {
    constexpr std::array kWaits{"", "waiting for a core", "asleep", "waiting for a lock", "off the CPU"};
    if (!part.mainWait) return {};
    const std::string who = waitText(trace, part.wait);
    return fmt::format("mostly {}{}{}", kWaits.at(raw(*part.mainWait)), who.empty() ? "" : ": ", who);
}

}  // namespace

std::string whyNotExplained(const Explanation& result) {
    switch (result.obstacle) {
        case Obstacle::Unfinished: return "This zone never ended, so its time is not known.";
        case Obstacle::OutsidePart:
            return "This stands for zones outside the part that was saved. The whole trace has them.";
        case Obstacle::TooFewPeers:
            return fmt::format("There are too few instances to compare: it takes {} other {}, and the trace has {}.",
                               kFewestPeers, result.isFrame ? "frames" : "zones", result.peers);
        case Obstacle::NoZones: return "The trace has no zones to say what happened in a frame.";
        default: return {};
    }
}

std::string partTitle(const Trace& trace, const Explanation& result, const ExcessPart& part) {
    const std::string name = normalizeName(trace.name(part.site));
    const std::string inside = part.site == SiteId::None ? "" : " in " + name;
    const bool isMore = part.excess > 0;
    switch (part.cause) {
        case Cause::Longer: return name + (isMore ? " ran longer" : " ran shorter");
        case Cause::MoreOften:
            return name + (isMore ? " ran more often" : part.actual == 0 ? " did not run" : " ran less often");
        case Cause::Unusual: return name + " is not normally there";
        case Cause::OwnCode:
            if (result.isFrame) return isMore ? "More time outside any zone" : "Less time outside any zone";
            return isMore ? "Its own code ran longer" : "Its own code ran shorter";
        case Cause::NoCore: return (isMore ? "Waited for a core" : "Waited less for a core") + inside;
        case Cause::Asleep: return (isMore ? "Slept" : "Slept less") + inside;
        case Cause::Lock: return (isMore ? "Waited for a lock" : "Waited less for locks") + inside;
        case Cause::OffCpu: return (isMore ? "Off the CPU" : "Less time off the CPU") + inside;
        case Cause::Outside: return "Outside the part that was saved";
        default: return "Smaller differences";
    }
}

std::string partDetail(const Trace& trace, const ExcessPart& part, TimeUnit unit) {
    const std::string under =
        part.caller == SiteId::None || part.caller == part.site ? "" : "in " + normalizeName(trace.name(part.caller));
    const std::string actual = formatDuration(std::llround(part.actual), unit);
    const std::string times = actual + " instead of " + formatDuration(std::llround(part.expected), unit);
    switch (part.cause) {
        case Cause::Longer: return clauses({"self time " + times, under});
        case Cause::MoreOften:
            return clauses({formatCount(static_cast<std::uint64_t>(part.actual), "time") + " instead of " +
                                formatNumber(std::round(part.expected * 10) / 10),
                            under});
        case Cause::Unusual: return clauses({under, mainWaitText(trace, part)});
        case Cause::Outside:
            return clauses({part.actual > 0 ? actual + " of it lies there" : "", "the whole trace can tell more"});
        case Cause::Rest: return {};
        default: return clauses({waitText(trace, part.wait), times});
    }
}

}  // namespace zs::report
