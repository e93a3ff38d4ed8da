#include "core/analysis/explain/attribution.h"

#include <algorithm>
#include <cmath>
#include <map>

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

/// The first wait that takes more than half of the time under a node, if there is one.
const WaitSpan* mainWaitUnder(const Profile& profile, std::size_t top) {
    std::vector<bool> isUnder(profile.nodes.size());
    for (std::size_t index = top; index < profile.nodes.size(); ++index) {
        const Profile::Node& node = profile.nodes[index];
        isUnder[index] = index == top || isUnder[node.parent];
        for (const Activity wait : {Activity::Ready, Activity::Asleep, Activity::Locked, Activity::OffCpu}) {
            if (isUnder[index] && node.slow.self[raw(wait)] * 2 > profile.nodes[top].slow.total)
                return &node.examples[raw(wait)].span;
        }
    }
    return nullptr;
}

ExcessPart partOf(const Trace& trace, const Profile& profile, const Instance& slow, const Share& share) {
    const Profile::Node& node = profile.nodes[share.node()];
    const Activity activity = activityOf(share.cause);
    const Profile::Example& example = node.examples[raw(activity)];
    const bool isShown = example.span.time.length() >= 0;
    ExcessPart part{.cause = share.cause,
                    .excess = std::llround(share.excess),
                    .site = node.site,
                    .caller = profile.nodes[node.parent].site,
                    .actual = share.actual,
                    .expected = share.expected,
                    .zone = isShown ? example.zone : slow.zone,
                    .time = isShown ? example.span.time : slow.time};
    if (activity == Activity::OffCpu && part.zone) part.time = trace.zone(*part.zone).range();
    if (isShown && share.excess > 0) part.wait = evidenceFor(trace, slow.track, example.span);
    if (const WaitSpan* wait = share.cause == Cause::Unusual ? mainWaitUnder(profile, share.node()) : nullptr) {
        part.mainWait = wait->activity;
        part.wait = evidenceFor(trace, slow.track, *wait);
    }
    return part;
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
        rest -= parts.emplace_back(partOf(trace, profile, slow, share)).excess;
    }
    if (std::abs(rest) <= std::ssize(parts) && !parts.empty())
        parts.front().excess += std::exchange(rest, 0);  // only rounding
    if (isCut && rest != 0) {
        const TimeRange before{slow.time.start, std::clamp(known.start, slow.time.start, slow.time.end)};
        const TimeRange after{std::clamp(known.end, slow.time.start, slow.time.end), slow.time.end};
        const Nanos outside = before.length() + after.length();
        parts.push_back({.cause = Cause::Outside,
                         .excess = std::exchange(rest, 0),
                         .actual = static_cast<double>(outside),
                         .zone = slow.zone,
                         .time = outside == 0                       ? slow.time
                                 : before.length() > after.length() ? before
                                                                    : after});
    }
    std::ranges::stable_sort(parts, std::greater(), &ExcessPart::excess);
    if (rest != 0) parts.push_back({.excess = rest, .zone = slow.zone, .time = slow.time});
    return parts;
}

}  // namespace zs
