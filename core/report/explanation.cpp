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

std::string waitText(const Trace& trace, const WaitEvidence& evidence, const Language& tr) {
    if (const auto* lock = std::get_if<LockEvidence>(&evidence)) {
        const std::string name(trace.strings[lock->name]);
        if (lock->isHeldOutsidePart) return tr("{}, held by a thread outside the part", name);
        const std::string held = lock->holder ? tr("{}, held by {}", name, trackName(trace, *lock->holder)) : name;
        return lock->holderIn ? tr("{} in {}", held, trace.name(*lock->holderIn)) : held;
    }
    if (const auto* sleep = std::get_if<SleepEvidence>(&evidence)) {
        return clauses({!sleep->waker ? ""
                        : *sleep->waker == SystemThreadId::None
                            ? tr("woken by a timer or an interrupt")
                            : tr("woken by {}", systemThreadTitle(trace, *sleep->waker)),
                        sleep->blockedIn != StringId::Empty ? tr("blocked in {}", trace.strings[sleep->blockedIn])
                                                            : std::string(trace.strings[sleep->reason])});
    }
    const auto* core = std::get_if<CoreEvidence>(&evidence);
    if (core == nullptr) return {};
    const std::string occupant = systemThreadTitle(trace, core->occupant);
    return core->wasPreempted ? tr("pre-empted by {} on core {}", occupant, core->cpu)
                              : tr("behind {} on core {}", occupant, core->cpu);
}

std::string mainWaitText(const Trace& trace, const ExcessPart& part, const Language& tr) {
    constexpr std::array kWaits{"", translatable("mostly waiting for a core"), translatable("mostly asleep"),
                                translatable("mostly waiting for a lock"), translatable("mostly off the CPU")};
    if (!part.mainWait) return {};
    const std::string who = waitText(trace, part.wait, tr);
    return fmt::format("{}{}{}", tr(kWaits.at(raw(*part.mainWait))), who.empty() ? "" : ": ", who);
}

}  // namespace

std::string whyNotExplained(const Explanation& result, const Language& tr) {
    switch (result.obstacle) {
        case Obstacle::Unfinished: return tr("This zone never ended, so its time is not known.");
        case Obstacle::OutsidePart:
            return tr("This stands for zones outside the part that was saved. The whole trace has them.");
        case Obstacle::TooFewPeers:
            return tr("There are too few instances to compare: it takes {} other {}, and the trace has {}.",
                      kFewestPeers, result.isFrame ? tr("frames") : tr("zones"), result.peers);
        case Obstacle::NoZones: return tr("The trace has no zones to say what happened in a frame.");
        default: return {};
    }
}

std::string partTitle(const Trace& trace, const Explanation& result, const ExcessPart& part, const Language& tr) {
    const std::string name = normalizeName(trace.name(part.site));
    const auto inside = [&](const char* what) -> std::string {
        return part.site == SiteId::None ? what : tr("{} in {}", what, name);
    };
    const bool isMore = part.excess > 0;
    switch (part.cause) {
        case Cause::Longer: return isMore ? tr("{} ran longer", name) : tr("{} ran shorter", name);
        case Cause::MoreOften:
            return isMore             ? tr("{} ran more often", name)
                   : part.actual == 0 ? tr("{} did not run", name)
                                      : tr("{} ran less often", name);
        case Cause::Unusual: return tr("{} is not normally there", name);
        case Cause::OwnCode:
            if (result.isFrame) return isMore ? tr("More time outside any zone") : tr("Less time outside any zone");
            return isMore ? tr("Its own code ran longer") : tr("Its own code ran shorter");
        case Cause::NoCore: return inside(isMore ? tr("Waited for a core") : tr("Waited less for a core"));
        case Cause::Asleep: return inside(isMore ? tr("Slept") : tr("Slept less"));
        case Cause::Lock: return inside(isMore ? tr("Waited for a lock") : tr("Waited less for locks"));
        case Cause::OffCpu: return inside(isMore ? tr("Off the CPU") : tr("Less time off the CPU"));
        case Cause::Outside: return tr("Outside the part that was saved");
        default: return tr("Smaller differences");
    }
}

std::string partDetail(const Trace& trace, const ExcessPart& part, TimeUnit unit, const Language& tr) {
    const std::string under = part.caller == SiteId::None || part.caller == part.site
                                  ? ""
                                  : tr("in {}", normalizeName(trace.name(part.caller)));
    const std::string actual = formatDuration(std::llround(part.actual), unit);
    const std::string times = tr("{} instead of {}", actual, formatDuration(std::llround(part.expected), unit));
    switch (part.cause) {
        case Cause::Longer: return clauses({tr("self time {}", times), under});
        case Cause::MoreOften:
            return clauses({tr("{} instead of {}", tr.counted(static_cast<std::uint64_t>(part.actual), "time"),
                               formatNumber(std::round(part.expected * 10) / 10)),
                            under});
        case Cause::Unusual: return clauses({under, mainWaitText(trace, part, tr)});
        case Cause::Outside:
            return clauses(
                {part.actual > 0 ? tr("{} of it lies there", actual) : "", tr("the whole trace can tell more")});
        case Cause::Rest: return {};
        default: return clauses({waitText(trace, part.wait, tr), times});
    }
}

}  // namespace zs::report
