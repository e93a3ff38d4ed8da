#include "core/analysis/explain/hitches.h"

#include "core/analysis/explain/outliers.h"
#include "core/analysis/shorten.h"

namespace zs {
namespace {

bool canCompare(const FrameSet& set) {
    const bool hasDeadlines = !set.facts.empty() && (set.facts[0].deadline > 0 || set.facts[0].isLate);
    return hasDeadlines || set.endOfWhole > set.firstWhole + kFewestPeers;
}

class Grouping {
public:
    Grouping(Explainer& explainer, Hitches& hitches)
        : inquiry_(explainer.inquiry), hitches_(hitches), stepsBefore_(inquiry_.steps) {}

    /// Whether there is time for another.
    [[nodiscard]] bool goesOn() const {
        constexpr std::uint64_t kMostSteps = 6'000'000;
        return inquiry_.steps - stepsBefore_ < kMostSteps;
    }

    /// The worst must come first.
    void add(Explanation result, std::optional<ZoneId> zone, ZoneIndex frame) {
        inquiry_.steps += 200;
        const Nanos cost = std::max<Nanos>(result.excess(), 0);
        if (!result.parts.empty() && (result.parts[0].cause == Cause::Rest || result.parts[0].excess <= 0))
            result.parts.clear();
        const auto [entry, isNew] = places_.try_emplace(keyOf(result), hitches_.groups.size());
        if (isNew) hitches_.groups.push_back({entry->first.first, entry->first.second, std::move(result), zone, frame});
        Hitches::Group& group = hitches_.groups[entry->second];
        ++group.count;
        group.cost = addDurations(group.cost, cost);
    }

private:
    using Key = std::pair<Hitches::Kind, std::string>;

    [[nodiscard]] Key keyOf(const Explanation& result) const {
        using enum Hitches::Kind;
        const Trace& trace = inquiry_.trace;
        if (result.parts.empty()) return {Unknown, {}};
        const ExcessPart& part = result.parts[0];
        if (part.cause == Cause::SlowCore) return {SlowCore, {}};
        if (part.cause == Cause::Outside) return {Outside, {}};
        if (part.cause == Cause::NoCore) return {NoCore, {}};
        if (const auto* const lock = std::get_if<LockEvidence>(&part.wait))
            return {Lock, std::string(trace.strings[lock->name])};
        // A wait comes down to the work that it was for.
        const bool isForWork = part.behind && part.behind->zone && part.cause != Cause::Unusual;
        const std::optional<ZoneId> zone = isForWork ? part.behind->zone : part.zone;
        const SiteId site = zone && (isForWork || part.site == SiteId::None) ? trace.zone(*zone).facts.site : part.site;
        const auto* const sleep = std::get_if<SleepEvidence>(&part.wait);
        return {isForWork || activityOf(part.cause) == Activity::Working ? Work
                : sleep == nullptr                                       ? Wait
                : sleep->isForDisk                                       ? Disk
                                                                         : Sleep,
                normalizeName(inquiry_.families.nameOf(trace, site))};
    }

    Inquiry& inquiry_;
    Hitches& hitches_;
    std::uint64_t stepsBefore_;
    std::map<Key, std::size_t> places_;
};

void addFrames(Explainer& explainer, TimeRange range, Hitches& hitches) {
    const FrameSet& set = *hitches.frames;
    std::vector<ZoneIndex> slow;
    for (ZoneIndex frame = set.firstWhole; frame < set.endOfWhole; ++frame) {
        if (range.contains(set.timeOf(frame)) && explainer.isSlow(set, frame)) slow.push_back(frame);
    }
    std::ranges::stable_sort(slow, std::greater(), [&](ZoneIndex frame) { return set.timeOf(frame).length(); });
    hitches.count = slow.size();
    Grouping grouping(explainer, hitches);
    for (const ZoneIndex frame : slow) {
        if (grouping.goesOn()) grouping.add(explainer.explain(set, frame), std::nullopt, frame);
        else ++hitches.unexamined;
    }
}

void addZones(Explainer& explainer, TimeRange range, const std::set<TrackId>& hidden, Hitches& hitches) {
    constexpr std::size_t kMostOutliers = 100;
    const Trace& trace = explainer.inquiry.trace;
    // Async zones, and tracks of a program's own making, span work and are none.
    std::set<TrackId> leftOut = hidden;
    const auto isWork = [](const Track& track) {
        return track.zoneCount > 0 && (track.kind == TrackKind::Thread || track.kind == TrackKind::Gpu);
    };
    const bool hasWork = std::ranges::any_of(trace.tracks, isWork);
    for (std::uint32_t id = 0; hasWork && id < trace.tracks.size(); ++id) {
        if (trace.tracks[id].zoneCount > 0 && !isWork(trace.tracks[id])) leftOut.insert(TrackId{id});
    }
    std::vector<Outlier> outliers = findOutliers(explainer.inquiry, kMostOutliers, range, leftOut);
    const Nanos least = outliers.empty() ? 0 : outliers.front().excess / 20;
    std::erase_if(outliers, [&](const Outlier& each) { return each.excess < least; });
    // The outermost first, since it takes in the others.
    std::ranges::stable_sort(outliers, std::greater(),
                             [&](const Outlier& each) { return trace.zone(each.zone).duration; });
    std::vector<Stint> counted;
    const auto isCounted = [&](TrackId track, TimeRange time) {
        return std::ranges::any_of(counted, [&](const Stint& known) {
            return known.track == track && known.time.cutTo(time).length() > time.length() / 2;
        });
    };
    std::vector<std::pair<Explanation, ZoneId>> slow;
    Grouping grouping(explainer, hitches);
    for (const Outlier& outlier : outliers) {
        if (isCounted(trace.trackOf(outlier.zone), trace.zone(outlier.zone).range())) continue;
        if (!grouping.goesOn()) {
            ++hitches.unexamined;
            continue;
        }
        Explanation result = explainer.explain(outlier.zone);
        if (!result.isSlow || result.parts.empty()) continue;
        const ExcessPart& cause = result.parts[0];
        const bool isNew = !isCounted(cause.track, cause.time);
        counted.push_back({result.track, result.time});
        for (const Hop& hop : cause.behind ? cause.behind->chain : cause.chain)
            counted.push_back({hop.track, result.time});
        if (isNew) slow.emplace_back(std::move(result), outlier.zone);
    }
    std::ranges::stable_sort(slow, std::greater(), [](const auto& entry) { return entry.first.excess(); });
    hitches.count = slow.size() + hitches.unexamined;
    for (auto& [result, zone] : slow) grouping.add(std::move(result), zone, 0);
}

}  // namespace

std::shared_ptr<const FrameSet> mainFrames(const Trace& trace, const Conventions& conventions) {
    const std::vector<std::shared_ptr<const FrameSet>> sets = allFrameSets(trace, conventions);
    for (const std::shared_ptr<const FrameSet>& set : sets) {
        if (canCompare(*set)) return set;
    }
    return sets.empty() ? nullptr : sets.front();
}

Hitches findHitches(Explainer& explainer, std::shared_ptr<const FrameSet> frames, TimeRange range,
                    const std::set<TrackId>& hidden) {
    Hitches hitches{frames && canCompare(*frames) ? std::move(frames) : nullptr};
    const bool wasInDepth = std::exchange(explainer.inDepth, false);
    if (hitches.frames) addFrames(explainer, range, hitches);
    else addZones(explainer, range, hidden, hitches);
    explainer.inDepth = wasInDepth;
    std::ranges::stable_sort(hitches.groups, std::greater(), &Hitches::Group::cost);
    return hitches;
}

}  // namespace zs
