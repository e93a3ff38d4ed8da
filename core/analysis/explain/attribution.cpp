#include "core/analysis/explain/attribution.h"

#include <cmath>

namespace zs {
namespace {

/// The charges of one cause.
struct Share {
    [[nodiscard]] const Charge& main() const {
        const auto byExcess = [](const Charge* charge) { return charge->excess; };
        return excess > 0 ? *std::ranges::max(charges, {}, byExcess) : *std::ranges::min(charges, {}, byExcess);
    }

    double excess = 0;
    std::vector<const Charge*> charges;
};

/// A name is one cause wherever it is called from, and so is each kind of wait; but not on another thread.
std::vector<Share> sharesOf(const Inquiry& inquiry, const std::vector<Charge>& charges, bool compares) {
    std::map<std::tuple<Cause, StringId, TrackId>, Share> shares;
    for (const Charge& charge : charges) {
        const bool isByName = (activityOf(charge.cause) == Activity::Working && charge.cause != Cause::SlowCore) ||
                              (!compares && charge.cause != Cause::NoCore);
        Share& share = shares[{charge.cause, isByName ? inquiry.keyOf(charge.own().site) : StringId::Empty,
                               charge.chain.empty() ? TrackId::None : charge.chain.back().track}];
        share.excess += charge.excess;
        share.charges.push_back(&charge);
    }
    std::vector<Share> list;
    list.reserve(shares.size());
    for (auto& entry : shares) list.push_back(std::move(entry.second));
    return list;
}

void addWaitEvidence(const Trace& trace, const Share& share, ExcessPart& part) {
    std::array<std::vector<WaitSpan>, kActivities> waits;
    std::array<double, kActivities> times{};
    const Charge& main = share.main();
    for (const Charge* charge : part.cause == Cause::NoCore ? share.charges : std::vector{&main}) {
        for (const Profile::Wait& wait : waitsIn(*charge)) {
            waits[raw(wait.span.activity)].push_back(wait.span);
            times[raw(wait.span.activity)] += static_cast<double>(wait.span.time.length());
        }
    }
    const auto most = static_cast<std::size_t>(std::ranges::max_element(times) - times.begin());
    if (part.cause == Cause::Unusual) {
        if (2 * times[most] <= main.own().slow().total || most == raw(Activity::Outside)) return;
        part.mainWait = static_cast<Activity>(most);
    }
    part.wait = evidenceFor(trace, waits[most]);
}

SiteId mainCalleeOf(const Profile& profile, std::size_t caller) {
    const double half = profile.nodes[caller].slow().total / 2;
    std::size_t deepest = caller;
    for (std::size_t index = caller + 1; index < profile.nodes.size(); ++index) {
        if (profile.nodes[index].parent == deepest && profile.nodes[index].slow().total > half) deepest = index;
    }
    return deepest == caller ? SiteId::None : profile.nodes[deepest].site;
}

ExcessPart partOf(const Inquiry& inquiry, const Stint& whole, const Share& share, bool inDepth) {
    constexpr std::size_t kMostCallers = 3;
    const Trace& trace = inquiry.trace;
    const Charge& main = share.main();
    const std::vector<Profile::Node>& nodes = main.profile->nodes;
    const Activity activity = activityOf(main.cause);
    const Profile::Example& example = main.own().examples[raw(activity)];
    const bool isShown = example.time.length() >= 0;
    ExcessPart part{.cause = main.cause,
                    .excess = std::llround(share.excess),
                    .site = main.node > 0 && example.zone ? trace.zone(*example.zone).facts.site : main.own().site,
                    .chain = main.chain,
                    .behind = main.behind,
                    .track = isShown ? example.track : whole.track,
                    .zone = isShown ? example.zone : whole.zone,
                    .time = isShown ? example.time : whole.time};
    for (std::size_t node = main.own().parent; node > 0 && part.callers.size() < kMostCallers;
         node = nodes[node].parent) {
        const std::optional<ZoneId> zone = nodes[node].examples[raw(Activity::Working)].zone;
        const SiteId site = zone ? trace.zone(*zone).facts.site : nodes[node].site;
        if (site != (part.callers.empty() ? part.site : part.callers.back())) part.callers.push_back(site);
    }
    for (const Charge* charge : main.cause == Cause::SlowCore ? std::vector{&main} : share.charges) {
        part.actual += charge->actual;
        part.expected += charge->expected;
        part.calls += static_cast<std::uint64_t>(charge->own().slow().count);
    }
    // The work may be behind several of the subject's waits, and each charge repeats its own.
    std::set<std::pair<TrackId, Nanos>> waits;
    for (const Charge* charge : share.charges) {
        if (!charge->chain.empty() && waits.emplace(charge->chain[0].track, charge->chain[0].waited).second &&
            charge->chain[0].track == main.chain[0].track && charge->chain[0].waited != main.chain[0].waited)
            part.chain[0].waited += charge->chain[0].waited;
    }
    if (activity == Activity::OffCpu && part.zone) part.time = trace.zone(*part.zone).range();
    if (!isShown || share.excess <= 0) return part;
    addWaitEvidence(trace, share, part);
    if (main.cause == Cause::Unusual) part.mainCallee = mainCalleeOf(*main.profile, main.node);
    if (part.zone && !part.chain.empty()) part.origin = inquiry.conventions.originOf(*part.zone);
    if (inDepth && (main.cause == Cause::Longer || main.cause == Cause::OwnCode || main.cause == Cause::Time ||
                    main.cause == Cause::Unusual))
        part.ownTime = ownTimeOf(inquiry, *main.profile, main.own().site, std::max(main.weight, 0.0));
    return part;
}

ExcessPart outsidePart(const Stint& whole, TimeRange known, Nanos excess) {
    const TimeRange before{whole.time.start, std::clamp(known.start, whole.time.start, whole.time.end)};
    const TimeRange after{std::clamp(known.end, whole.time.start, whole.time.end), whole.time.end};
    const Nanos outside = before.length() + after.length();
    const TimeRange longer = before.length() > after.length() ? before : after;
    return {.cause = Cause::Outside,
            .excess = excess,
            .actual = static_cast<double>(outside),
            .track = whole.track,
            .zone = whole.zone,
            .time = outside == 0 ? whole.time : longer};
}

}  // namespace

std::vector<ExcessPart> partsOf(const Inquiry& inquiry, const std::vector<Charge>& charges, const Stint& whole,
                                Nanos excess, bool inDepth) {
    constexpr std::size_t kMostParts = 10;
    constexpr std::size_t kMostInDepth = 3;
    const Trace& trace = inquiry.trace;
    const bool compares = charges.empty() || !charges.front().profile->stints[raw(Side::Typical)].empty();
    std::vector<Share> shares = sharesOf(inquiry, charges, compares);
    // A part sees only some of an instance that crosses its edge. What it finds in excess is there, but what it does
    // not find may lie outside.
    const TimeRange known = trace.info.excerpt.value_or(kAllTime);
    const auto isLeftOut = [&](const Profile::Node& node) {
        return node.slow().count > 0 && trace.isOutsidePart(node.site);
    };
    const bool isCut = !known.contains(whole.time) ||
                       (!charges.empty() && std::ranges::any_of(charges.front().profile->nodes, isLeftOut));
    if (isCut) std::erase_if(shares, [](const Share& share) { return share.excess <= 0; });
    std::ranges::stable_sort(shares, std::greater(), [](const Share& share) { return std::abs(share.excess); });
    const double largest =
        std::max(shares.empty() ? 0 : std::abs(shares.front().excess), isCut ? static_cast<double>(excess) : 0);
    const double least = std::max(1.0, largest / 100);

    std::vector<ExcessPart> parts;
    Nanos rest = excess;
    for (const Share& share : shares) {
        if (parts.size() == kMostParts || std::abs(share.excess) < least) break;
        rest -= parts.emplace_back(partOf(inquiry, whole, share, inDepth && parts.size() < kMostInDepth)).excess;
    }
    if (std::abs(rest) <= std::ssize(parts) && !parts.empty())
        parts.front().excess += std::exchange(rest, 0);  // only rounding
    if (isCut && rest != 0) parts.push_back(outsidePart(whole, known, std::exchange(rest, 0)));
    std::ranges::stable_sort(parts, std::greater(), &ExcessPart::excess);
    if (rest != 0) parts.push_back({.excess = rest, .track = whole.track, .zone = whole.zone, .time = whole.time});
    return parts;
}

}  // namespace zs
