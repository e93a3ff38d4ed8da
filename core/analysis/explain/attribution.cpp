#include "core/analysis/explain/attribution.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/analysis/shorten.h"
#include "core/base/units.h"

namespace zs {
namespace {

struct Share {
    Cause cause = Cause::Rest;
    double excess = 0;
    double actual = 0;  // a count of calls for MoreOften, and otherwise a time
    double expected = 0;
    std::pair<double, std::size_t> mostLost{-INFINITY, 0};  // by one node, and that node
    std::pair<double, std::size_t> mostSaved{INFINITY, 0};

    [[nodiscard]] std::size_t node() const { return excess > 0 ? mostLost.second : mostSaved.second; }
};

Activity activityOf(Cause cause) {
    switch (cause) {
        case Cause::NoCore: return Activity::Ready;
        case Cause::Asleep: return Activity::Asleep;
        case Cause::Lock: return Activity::Locked;
        case Cause::OffCpu: return Activity::OffCpu;
        default: return Activity::Working;
    }
}

/// From the top down. A node that ran a different number of times is charged for that at its typical cost, and what
/// is under it is then expected in proportion. So no time is charged twice.
std::vector<Share> sharesOf(const Trace& trace, const Profile& profile, double typical) {
    const std::vector<Profile::Node>& nodes = profile.nodes;
    const Profile::Sums& all = nodes[0].typical;
    const double stretch = all.total > 0 ? typical * all.count / all.total : 1;
    std::map<std::pair<Cause, StringId>, Share> shares;
    const auto charge = [&](Cause cause, std::size_t node, double excess, double actual, double expected) {
        // A name is one cause wherever it is called from, and so is each kind of wait.
        Share& share = shares[{
            cause, activityOf(cause) == Activity::Working ? trace.site(nodes[node].site).name : StringId::Empty}];
        share.cause = cause;
        share.excess += excess;
        share.actual += actual;
        share.expected += expected;
        share.mostLost = std::max(share.mostLost, {excess, node});
        share.mostSaved = std::min(share.mostSaved, {excess, node});
    };
    // What the typical side's sums are multiplied by; 0 once a node has been charged whole.
    std::vector<double> weights(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const Profile::Node& node = nodes[index];
        const double inherited = index == 0 ? 1 / all.count : weights[node.parent];
        if (inherited == 0 || trace.isOutsidePart(node.site)) continue;
        const double expected = node.typical.count * inherited;
        const double expectedTime = node.typical.total * inherited * stretch;
        if (node.slow.count == 0 ||
            (index > 0 && node.typical.count < nodes[node.parent].typical.count / 2 && expected < 0.5)) {
            charge(node.slow.count == 0 ? Cause::MoreOften : Cause::Unusual, index, node.slow.total - expectedTime,
                   node.slow.count, expected);
            continue;
        }
        weights[index] = inherited;
        if (std::abs(node.slow.count - expected) >= 0.5) {
            weights[index] = node.slow.count / node.typical.count;
            charge(Cause::MoreOften, index, expectedTime * (node.slow.count / expected - 1), node.slow.count, expected);
        }
        for (const Cause cause :
             {index == 0 ? Cause::OwnCode : Cause::Longer, Cause::NoCore, Cause::Asleep, Cause::Lock, Cause::OffCpu}) {
            const double usual = node.typical.self[raw(activityOf(cause))] * weights[index] * stretch;
            const double own = node.slow.self[raw(activityOf(cause))];
            if (own > 0 || usual > 0) charge(cause, index, own - usual, own, usual);
        }
    }
    std::vector<Share> list;
    list.reserve(shares.size());
    for (const auto& entry : shares) list.push_back(entry.second);
    return list;
}

/// For something that is not normally there: what it was mostly doing, if that was waiting.
std::string mainWaitUnder(const Trace& trace, const Profile& profile, const Instance& slow, std::size_t top) {
    constexpr std::array<std::string_view, raw(Activity::Outside)> kWords{"", "waiting for a core", "asleep",
                                                                          "waiting for a lock", "off the CPU"};
    std::vector<bool> isUnder(profile.nodes.size());
    for (std::size_t index = top; index < profile.nodes.size(); ++index) {
        const Profile::Node& node = profile.nodes[index];
        isUnder[index] = index == top || isUnder[node.parent];
        for (std::size_t activity = 1; isUnder[index] && activity < kWords.size(); ++activity) {
            if (node.slow.self[activity] * 2 <= profile.nodes[top].slow.total) continue;
            const std::string who =
                activity == raw(Activity::OffCpu) ? "" : describeWait(trace, slow.track, node.examples[activity].span);
            return fmt::format("mostly {}{}{}", kWords[activity], who.empty() ? "" : ": ", who);
        }
    }
    return {};
}

ExcessPart describe(const Trace& trace, const Profile& profile, const Instance& slow, const Share& share) {
    const Profile::Node& node = profile.nodes[share.node()];
    const Activity activity = activityOf(share.cause);
    const Profile::Example& example = node.examples[raw(activity)];
    const bool isShown = example.span.time.length() >= 0;
    const bool gains = share.excess > 0;
    ExcessPart part{.cause = share.cause,
                    .excess = std::llround(share.excess),
                    .site = node.site,
                    .zone = isShown ? example.zone : slow.zone,
                    .time = isShown ? example.span.time : slow.time};
    if (activity == Activity::OffCpu && part.zone) part.time = trace.zone(*part.zone).range();

    const std::string name = normalizeName(trace.name(node.site));
    const SiteId caller = profile.nodes[node.parent].site;
    const std::string under =
        caller == SiteId::None || caller == node.site ? "" : "in " + normalizeName(trace.name(caller));
    const std::string inside = share.node() == 0 ? "" : fmt::format(" in {}", name);
    const auto times = [&] {
        return fmt::format("{} instead of {}", formatDuration(std::llround(share.actual)),
                           formatDuration(std::llround(share.expected)));
    };
    const auto say = [&](std::string title, std::initializer_list<std::string> details) {
        part.title = std::move(title);
        for (const std::string& detail : details)
            part.detail += detail.empty() || part.detail.empty() ? detail : "; " + detail;
        return part;
    };
    const auto wait = [&](std::string_view more, std::string_view less) {
        return say(
            fmt::format("{}{}", gains ? more : less, inside),
            {isShown && gains && activity != Activity::OffCpu ? describeWait(trace, slow.track, example.span) : "",
             times()});
    };
    switch (share.cause) {
        case Cause::Longer:
            return say(fmt::format("{} ran {}", name, gains ? "longer" : "shorter"), {"self time " + times(), under});
        case Cause::MoreOften:
            return say(fmt::format("{} {}", name,
                                   gains               ? "ran more often"
                                   : share.actual == 0 ? "did not run"
                                                       : "ran less often"),
                       {fmt::format("{} instead of {}", formatCount(static_cast<std::uint64_t>(share.actual), "time"),
                                    formatNumber(std::round(share.expected * 10) / 10)),
                        under});
        case Cause::Unusual:
            return say(fmt::format("{} is not normally there", name),
                       {under, mainWaitUnder(trace, profile, slow, share.node())});
        case Cause::OwnCode:
            return say(slow.zone ? fmt::format("Its own code ran {}", gains ? "longer" : "shorter")
                                 : fmt::format("{} time outside any zone", gains ? "More" : "Less"),
                       {times()});
        case Cause::NoCore: return wait("Waited for a core", "Waited less for a core");
        case Cause::Asleep: return wait("Slept", "Slept less");
        case Cause::Lock: return wait("Waited for a lock", "Waited less for locks");
        default: return wait("Off the CPU", "Less time off the CPU");
    }
}

}  // namespace

std::vector<ExcessPart> attributeExcess(const Trace& trace, const Profile& profile, const Instance& slow,
                                        Nanos typical) {
    constexpr std::size_t kMostParts = 10;
    std::vector<Share> shares = sharesOf(trace, profile, static_cast<double>(typical));
    // A part sees only some of an instance that crosses its edge. What it finds in excess is there, but what it does
    // not find may lie outside.
    const TimeRange known = trace.info.excerpt.value_or(kAllTime);
    const bool isCut = !known.contains(slow.time) || std::ranges::any_of(profile.nodes, [&](const Profile::Node& node) {
        return node.slow.count > 0 && trace.isOutsidePart(node.site);
    });
    if (isCut) std::erase_if(shares, [](const Share& share) { return share.excess <= 0; });
    std::ranges::stable_sort(shares, std::greater(), [](const Share& share) { return std::abs(share.excess); });
    const double largest = std::max(shares.empty() ? 0 : std::abs(shares.front().excess),
                                    isCut ? static_cast<double>(slow.time.length() - typical) : 0);
    const double least = std::max(1.0, largest / 100);

    std::vector<ExcessPart> parts;
    Nanos rest = slow.time.length() - typical;
    for (const Share& share : shares) {
        if (parts.size() == kMostParts || std::abs(share.excess) < least) break;
        rest -= parts.emplace_back(describe(trace, profile, slow, share)).excess;
    }
    if (std::abs(rest) <= std::ssize(parts) && !parts.empty())
        parts.front().excess += std::exchange(rest, 0);  // only rounding
    if (isCut && rest != 0) {
        const TimeRange before{slow.time.start, std::clamp(known.start, slow.time.start, slow.time.end)};
        const TimeRange after{std::clamp(known.end, slow.time.start, slow.time.end), slow.time.end};
        const Nanos outside = before.length() + after.length();
        parts.push_back({.cause = Cause::Outside,
                         .excess = std::exchange(rest, 0),
                         .title = "Outside the part that was saved",
                         .detail = (outside > 0 ? formatDuration(outside) + " of it lies there; " : "") +
                                   "the whole trace can tell more",
                         .zone = slow.zone,
                         .time = outside == 0                       ? slow.time
                                 : before.length() > after.length() ? before
                                                                    : after});
    }
    std::ranges::stable_sort(parts, std::greater(), &ExcessPart::excess);
    if (rest != 0)
        parts.push_back({.excess = rest, .title = "Smaller differences", .zone = slow.zone, .time = slow.time});
    return parts;
}

}  // namespace zs
