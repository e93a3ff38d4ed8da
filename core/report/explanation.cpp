#include "core/report/explanation.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <ranges>

#include "core/analysis/shorten.h"
#include "core/base/text.h"
#include "core/model/labels.h"

namespace zs::report {
namespace {

constexpr Language kEnglish;

/// With its process, if that is not the waiter's.
std::string nameOfAwaited(const Trace& trace, const Hop& hop) {
    const ProcessId process = trace.track(hop.track).process;
    const std::string own = trackName(trace, hop.track);
    const bool isForeign = process != trace.track(hop.waiter).process &&
                           trace.process(process).name != StringId::Empty &&
                           trace.track(hop.track).kind == TrackKind::Thread && processName(trace, process) != own;
    return isForeign ? fmt::format("{} ({})", own, processName(trace, process)) : own;
}

std::string rounded(double count) {
    return formatNumber(count < 100 ? std::round(count * 10) / 10 : std::round(count));
}

}  // namespace

Wording::Wording(const Trace& trace) : Wording(trace, kEnglish) {}

std::string_view causeKey(Cause cause) {
    static constexpr std::array kKeys{"longer",  "more_often", "unusual", "own_code", "no_core",   "asleep", "lock",
                                      "off_cpu", "outside",    "rest",    "waited",   "slow_core", "time"};
    return kKeys.at(raw(cause));
}

std::string Wording::time(double nanos) const { return formatDuration(std::llround(nanos), unit_); }

std::string Wording::name(SiteId site) const { return normalizeName(trace_.name(site)); }

std::string Wording::whyNot(const Explanation& result) const {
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

std::string Wording::deadline(const Explanation& result) const {
    std::string text = result.deadline > 0 ? tr("Its deadline was {}.", formatDuration(result.deadline, unit_)) : "";
    if (!result.verdict.empty()) appendItem(text, " ", tr("The system says: {}.", result.verdict));
    return text;
}

std::string Wording::caveat(const Explanation& result) const {
    if (result.obstacle == Obstacle::TooFewPeers) return tr("This is where all its time went.");
    if (result.obstacle != Obstacle::None || result.isSlow) return {};
    return result.deadline > 0 && result.time.length() <= result.deadline
               ? tr("It met its deadline, so these are only the differences.")
               : tr("It does not stand out from the others, so these are differences, and no cause.");
}

std::string Wording::advice(const Explanation& result) const {
    if (result.parts.empty() || !(result.isSlow || result.obstacle == Obstacle::TooFewPeers)) return {};
    const ExcessPart& part = result.parts.front();
    if (part.behind && !part.behind->zone)
        return tr("To see what {} was doing, give it zones or record stack samples.",
                  trackName(trace_, part.behind->chain.back().track));
    if (part.behind) return {};
    const auto* const sleep = std::get_if<SleepEvidence>(&part.wait);
    const auto* const core = std::get_if<CoreEvidence>(&part.wait);
    const auto* const lock = std::get_if<LockEvidence>(&part.wait);
    if (part.cause == Cause::OffCpu || part.mainWait == Activity::OffCpu)
        return tr("To see what it waited for, record context switches and wake-ups, or add flows.");
    if (sleep != nullptr && !sleep->waker)
        return tr(
            "The trace does not tell what ended the sleep. Record wake-ups (sched_waking) and interrupts for the whole "
            "system.");
    if (core != nullptr && core->rivals.empty() && part.cause == Cause::NoCore)
        return tr("To see who had the cores, record context switches for the whole system.");
    if (lock != nullptr && !lock->holder && !lock->isHeldOutsidePart)
        return tr("To see who held the lock, instrument it in every thread.");
    const bool isWork = part.cause == Cause::Longer || part.cause == Cause::OwnCode || part.cause == Cause::Time;
    if (!isWork || !part.ownTime.functions.empty() || part.ownTime.allocations || part.ownTime.pageFaults ||
        !trace_.track(part.track).hasCpuZones() || (part.zone && trace_.track(part.track).kind != TrackKind::Thread) ||
        part.origin)
        return {};
    const bool knowsRunning =
        part.zone ? trace_.runningTime(*part.zone).has_value() : !trace_.track(part.track).schedule.empty();
    return knowsRunning ? tr("To see which code took the time, add zones inside it or record stack samples.")
                        : tr("The trace does not tell whether it ran or waited meanwhile. Record context switches and "
                             "stack samples.");
}

std::string Wording::title(const Explanation& result, const ExcessPart& part) const {
    const std::string own = name(part.site);
    const auto inside = [&](const char* what) -> std::string {
        return part.site == SiteId::None ? what : tr("{} in {}", what, own);
    };
    const bool isMore = part.excess > 0;
    const auto plain = [&]() -> std::string {
        switch (part.cause) {
            case Cause::Longer: return isMore ? tr("{} ran longer", own) : tr("{} ran shorter", own);
            case Cause::MoreOften:
                return isMore             ? tr("{} ran more often", own)
                       : part.actual == 0 ? tr("{} did not run", own)
                                          : tr("{} ran less often", own);
            case Cause::Unusual: return tr("{} is not normally there", own);
            case Cause::OwnCode:
                if (result.isFrame || !part.chain.empty())
                    return isMore ? tr("More time outside any zone") : tr("Less time outside any zone");
                return isMore ? tr("Its own code ran longer") : tr("Its own code ran shorter");
            case Cause::Time:
                return part.site != SiteId::None ? own : part.zone ? tr("Its own code") : tr("Outside any zone");
            case Cause::NoCore: return inside(isMore ? tr("Waited for a core") : tr("Waited less for a core"));
            case Cause::Asleep: return inside(isMore ? tr("Slept") : tr("Slept less"));
            case Cause::Lock: return inside(isMore ? tr("Waited for a lock") : tr("Waited less for locks"));
            case Cause::Blocked: return inside(isMore ? tr("Waited") : tr("Waited less"));
            case Cause::OffCpu: return inside(isMore ? tr("Off the CPU") : tr("Less time off the CPU"));
            case Cause::SlowCore: return tr("The core ran slower");
            case Cause::Outside: return tr("Outside the part that was saved");
            default: return result.obstacle == Obstacle::None ? tr("Smaller differences") : tr("Smaller parts");
        }
    };
    return part.chain.empty() ? plain() : tr("{}, on {}", plain(), trackName(trace_, part.chain.back().track));
}

std::string Wording::chain(const ExcessPart& part) const {
    std::vector<Hop> hops = part.chain;
    if (part.behind) hops.insert(hops.end(), part.behind->chain.begin(), part.behind->chain.end());
    std::string text;
    for (const Hop& hop : hops) {
        std::string what = nameOfAwaited(trace_, hop);
        if (hop.lock)
            what = *hop.lock == StringId::Empty ? tr("a lock held by {}", what)
                                                : tr("{}, held by {}", trace_.strings[*hop.lock], what);
        text = text.empty() ? tr("waited {} for {}", formatDuration(hop.waited, unit_), what)
                            : tr("{}, which waited for {}", text, what);
    }
    const auto ran = [&](SiteId site, double actual, double usual) {
        const std::string words = tr("{}, which ran {} for {}", text, name(site), time(actual));
        return usual > 0 ? tr("{} (usually {})", words, time(usual)) : words;
    };
    if (part.behind && part.behind->zone)
        return ran(trace_.zone(*part.behind->zone).facts.site, static_cast<double>(part.behind->time),
                   static_cast<double>(part.behind->usual));
    const bool endsInWork =
        !hops.empty() && part.site != SiteId::None && (part.cause == Cause::Longer || part.cause == Cause::Time);
    return endsInWork ? ran(part.site, part.actual, part.expected) : text;
}

std::string Wording::rivals(const CoreEvidence& core) const {
    constexpr std::size_t kMostNamed = 3;
    std::string list;
    Nanos idle = core.waited;
    Nanos others = 0;
    const auto add = [&](std::string_view who, Nanos had) {
        if (had > core.waited / 200)
            appendItem(list, ", ",
                       fmt::format("{} {} ({})", who, formatDuration(had, unit_), formatPercent(had, core.waited)));
    };
    for (std::size_t index = 0; index < core.rivals.size(); ++index) {
        const CoreEvidence::Rival& rival = core.rivals[index];
        idle -= rival.time;
        if (index < kMostNamed) add(systemThreadTitle(trace_, rival.thread), rival.time);
        else others += rival.time;
    }
    add(tr("others"), others);
    if (core.rivals.empty()) return tr("the trace shows no other thread on that core");
    if (idle > core.waited / 200) appendItem(list, ", ", tr("and to no thread for {}", formatDuration(idle, unit_)));
    return tr("of the {} that it waited, the core went to {}", formatDuration(core.waited, unit_), list);
}

std::string Wording::wait(const WaitEvidence& evidence) const {
    if (const auto* lock = std::get_if<LockEvidence>(&evidence)) {
        const std::string own(lock->name == StringId::Empty ? tr("a lock") : trace_.strings[lock->name]);
        if (lock->isHeldOutsidePart) return tr("{}, held by a thread outside the part", own);
        return lock->holder ? tr("{}, held by {}", own, trackName(trace_, *lock->holder)) : own;
    }
    if (const auto* core = std::get_if<CoreEvidence>(&evidence)) return rivals(*core);
    const auto* sleep = std::get_if<SleepEvidence>(&evidence);
    if (sleep == nullptr) return {};
    std::string text = sleep->isForDisk ? tr("waiting for the disk")
                       : !sleep->waker  ? ""
                       : *sleep->waker == SystemThreadId::None
                           ? tr("woken by a timer or an interrupt")
                           : tr("woken by {}", systemThreadTitle(trace_, *sleep->waker));
    if (sleep->blockedIn != StringId::Empty)
        appendItem(text, ", ", tr("blocked in {}", trace_.strings[sleep->blockedIn]));
    else if (sleep->reason != StringId::Empty && !trace_.strings[sleep->reason].starts_with("Sleeping"))
        appendItem(text, ", ", trace_.strings[sleep->reason]);
    return text;
}

std::vector<std::string> Wording::ownTime(const ExcessPart& part) const {
    const auto versus = [&](const std::string& actual, const Amounts& amounts, const std::string& usual) {
        return amounts.expected > 0 ? tr("{} (usually {})", actual, usual) : actual;
    };
    const auto counted = [&](const Amounts& amounts, std::string_view noun) {
        return versus(tr.counted(static_cast<std::uint64_t>(amounts.actual), noun), amounts, rounded(amounts.expected));
    };
    const OwnTime& own = part.ownTime;
    std::string functions;
    for (const auto& [function, times] : own.functions)
        appendItem(
            functions, ", ",
            versus(normalizeName(trace_.strings[function]) + " " + time(times.actual), times, time(times.expected)));
    return {functions.empty() ? "" : tr("by the samples: {}", functions),
            own.allocations ? counted(*own.allocations, translatable("allocation")) : "",
            own.bytes ? versus(tr("{} allocated", formatBytes(own.bytes->actual)), *own.bytes,
                               formatBytes(own.bytes->expected))
                      : "",
            own.pageFaults ? counted(*own.pageFaults, translatable("page fault")) : ""};
}

std::vector<std::string> Wording::clauses(const ExcessPart& part) const {
    constexpr std::array kWaits{"",
                                translatable("mostly waiting for a core"),
                                translatable("mostly asleep"),
                                translatable("mostly waiting for a lock"),
                                translatable("mostly waiting"),
                                translatable("mostly off the CPU")};
    const std::string times = tr("{} instead of {}", time(part.actual), time(part.expected));
    const std::string calls = tr.counted(part.calls, "time");
    std::vector<std::string> all{chain(part)};
    const bool isTold = !all[0].empty() && !part.behind;  // the chain ends in its times
    if (part.mainCallee != SiteId::None) all.push_back(tr("mostly {}", name(part.mainCallee)));
    if (part.mainWait) all.emplace_back(tr(kWaits.at(raw(*part.mainWait))));
    if (!part.behind) all.push_back(wait(part.wait));
    switch (part.cause) {
        case Cause::Longer: all.push_back(isTold ? "" : tr("self time {}", times)); break;
        case Cause::MoreOften:
            all.push_back(tr("{} instead of {}", tr.counted(static_cast<std::uint64_t>(part.actual), "time"),
                             rounded(part.expected)));
            break;
        case Cause::Time:
        case Cause::Unusual: all.push_back(part.calls > 1 && part.site != SiteId::None ? calls : ""); break;
        case Cause::SlowCore:
            all.push_back(tr("{:.0f} MHz instead of {:.0f}", part.actual / 1000, part.expected / 1000));
            break;
        case Cause::Outside:
            all.insert(all.end(), {part.actual > 0 ? tr("{} of it lies there", time(part.actual)) : "",
                                   tr("the whole trace can tell more")});
            break;
        case Cause::Rest: break;
        default: all.push_back(part.expected > 0 ? times : "");
    }
    std::ranges::move(ownTime(part), std::back_inserter(all));
    const auto pathOf = [&](const std::vector<SiteId>& innermostFirst) {
        std::string path;
        for (const auto site : std::views::reverse(innermostFirst)) appendItem(path, " › ", name(site));
        return path;
    };
    if (!part.callers.empty() && part.cause != Cause::SlowCore) all.push_back(tr("in {}", pathOf(part.callers)));
    std::vector<SiteId> origins;
    for (std::optional<ZoneId> zone = part.origin; zone && origins.size() < 4; zone = trace_.parentOf(*zone))
        origins.push_back(trace_.zone(*zone).facts.site);
    if (part.origin)
        all.push_back(tr("started by {}, on {}", pathOf(origins), trackName(trace_, trace_.trackOf(*part.origin))));
    std::erase(all, "");
    return all;
}

std::string Wording::detail(const ExcessPart& part) const {
    std::string text;
    for (const std::string& clause : clauses(part)) appendItem(text, "; ", clause);
    return text;
}

std::string Wording::cause(const Hitches::Group& group) const {
    using enum Hitches::Kind;
    const std::string& own = group.name;
    const auto inside = [&](const char* what) -> std::string { return own.empty() ? what : tr("{} in {}", what, own); };
    switch (group.kind) {
        case Work: return own.empty() ? tr("time outside any zone") : own;
        case Wait: return inside(tr("a wait"));
        case Sleep: return inside(tr("a sleep"));
        case Disk: return inside(tr("the disk"));
        case Lock: return own.empty() ? tr("a lock") : tr("the lock {}", own);
        case NoCore: return tr("no free core");
        case SlowCore: return tr("a slower core");
        case Outside: return tr("outside the part");
        default: return tr("cause not known");
    }
}

std::string Wording::summary(const Hitches& hitches) const {
    constexpr std::size_t kMostNamed = 4;
    if (hitches.count == 0)
        return hitches.frames ? tr("No frame was slow.") : tr("No zone stands out from the others of its name.");
    std::string causes;
    std::size_t others = hitches.count - hitches.unexamined;
    for (const Hitches::Group& group : std::span(hitches.groups).first(std::min(hitches.groups.size(), kMostNamed))) {
        appendItem(causes, ", ", fmt::format("{} {}", formatCount(group.count), cause(group)));
        others -= group.count;
    }
    if (others > 0) appendItem(causes, ", ", tr("{} of other causes", formatCount(others)));
    if (hitches.unexamined > 0)
        appendItem(causes, ", ", tr("{} milder, not examined", formatCount(hitches.unexamined)));
    return tr("{}: {}",
              hitches.frames ? tr.counted(hitches.count, "slow frame") : tr.counted(hitches.count, "slow zone"),
              causes);
}

}  // namespace zs::report
