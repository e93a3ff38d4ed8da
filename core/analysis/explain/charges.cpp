#include "core/analysis/explain/charges.h"

#include <cmath>

#include "core/analysis/explain/leads.h"
#include "core/analysis/explain/own_time.h"

namespace zs {
namespace {

/// How a profile's typical side is to be read.
struct Scale {
    double weight = 0;  // makes one instance of its sums; 0 if there is no typical side
    double stretch = 1;  // of its times
    std::size_t instances = 0;
};

/// From the top down. A node that ran a different number of times is charged for that at its typical cost, and what
/// is under it is then expected in proportion. So no time is charged twice.
std::vector<Charge> compareSides(const Trace& trace, const std::shared_ptr<const Profile>& profile,
                                 const Scale& scale) {
    const std::vector<Profile::Node>& nodes = profile->nodes;
    std::vector<Charge> charges;
    std::vector<double> weights(nodes.size(), -1);  // negative once a node has been charged whole
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const Profile::Node& node = nodes[index];
        const double inherited = index == 0 ? scale.weight : weights[node.parent];
        if (inherited < 0 || trace.isOutsidePart(node.site)) continue;
        const auto charge = [&](Cause cause, double excess, double actual, double expected) {
            charges.push_back({profile, index, cause, excess, actual, expected, weights[index]});
        };
        const double count = node.slow().count;
        const double expected = node.typical().count * inherited;
        const double expectedTime = node.typical().total * inherited * scale.stretch;
        const bool isCounted = index > 0 && scale.weight > 0 && !node.surroundsStint;
        if (isCounted &&
            (count == 0 || expected < 0.5 * std::min(1.0, nodes[node.parent].typical().count * inherited) ||
             expected == 0)) {
            charge(count == 0 ? Cause::MoreOften : Cause::Unusual, node.slow().total - expectedTime, count, expected);
            continue;
        }
        weights[index] = inherited;
        if (isCounted && std::abs(count - expected) >= 0.5) {
            weights[index] = count / node.typical().count;
            charge(Cause::MoreOften, expectedTime * (count / expected - 1), count, expected);
        }
        const Cause work = scale.weight == 0 ? Cause::Time : index == 0 ? Cause::OwnCode : Cause::Longer;
        for (const Cause cause : {work, Cause::NoCore, Cause::Asleep, Cause::Lock, Cause::Blocked, Cause::OffCpu}) {
            const double usual = node.typical().self[raw(activityOf(cause))] * weights[index] * scale.stretch;
            const double own = node.slow().self[raw(activityOf(cause))];
            if (own > 0 || usual > 0) charge(cause, own - usual, own, usual);
        }
    }
    return charges;
}

/// On a slower core all work takes longer by the same factor, and that much is the core's doing.
void chargeSlowCore(const Trace& trace, const Profile& profile, std::vector<Charge>& charges) {
    const std::optional<double> own = frequencyDuring(trace, profile.stints[raw(Side::Slow)]);
    const std::optional<double> usual = own ? frequencyDuring(trace, profile.stints[raw(Side::Typical)]) : std::nullopt;
    if (!own || !usual || *own > 0.85 * *usual) return;
    for (std::size_t index = 0, count = charges.size(); index < count; ++index) {
        Charge slowed = charges[index];
        if ((slowed.cause != Cause::Longer && slowed.cause != Cause::OwnCode) || slowed.excess <= 0) continue;
        slowed.excess = std::min(slowed.excess, slowed.expected * (*usual / *own - 1));
        slowed.cause = Cause::SlowCore;
        slowed.actual = *own;
        slowed.expected = *usual;
        charges[index].excess -= slowed.excess;
        charges.push_back(std::move(slowed));
    }
}

std::span<const Profile::Wait> waitsOfNode(const Profile& profile, Side side, std::size_t node) {
    return std::ranges::equal_range(profile.waits[raw(side)], node, {}, &Profile::Wait::node);
}

/// Follows waits from thread to thread.
class Pursuit {
public:
    Pursuit(Inquiry& inquiry, bool compares) : inquiry_(inquiry), trace_(inquiry.trace), compares_(compares) {}

    /// Waits that lost less than `least` are left as they are.
    std::vector<Charge> chargesOf(const std::shared_ptr<const Profile>& profile, const Scale& scale, double least) {
        constexpr std::size_t kLongestChain = 64;
        std::vector<Charge> charges = compareSides(trace_, profile, scale);
        if (scale.weight > 0) chargeSlowCore(trace_, *profile, charges);
        const std::size_t depth = waiting_.size();
        for (std::size_t index = 0, count = charges.size(); index < count && depth < kLongestChain; ++index) {
            const Cause cause = charges[index].cause;
            if (charges[index].excess < least ||
                (cause != Cause::Asleep && cause != Cause::Lock && cause != Cause::Blocked && cause != Cause::Unusual))
                continue;
            for (Charge& further : follow(charges[index], scale, least)) charges.push_back(std::move(further));
        }
        return charges;
    }

private:
    struct Behind {
        Stint stint;
        Profile::Wait wait;
    };

    /// The work behind some waits, in which no time of a track is twice.
    [[nodiscard]] std::vector<Behind> behind(std::vector<Profile::Wait> waits) const {
        std::ranges::stable_sort(
            waits, {}, [](const Profile::Wait& wait) { return std::pair(wait.instanceStart, wait.span.time.start); });
        std::map<std::pair<Nanos, TrackId>, Nanos> taken;
        std::vector<Behind> all;
        for (const Profile::Wait& wait : waits) {
            // Work that began late or ran long before the wait still made it longer, but is no part of its time.
            for (Stint stint : workBehind(trace_, wait.span, compares_ ? wait.instanceStart : wait.span.time.start)) {
                Nanos& until = taken.try_emplace({wait.instanceStart, stint.track}, -kTimeLimit).first->second;
                stint.time.start = std::max(stint.time.start, until);
                if (stint.time.length() <= 0 || std::ranges::count(waiting_, stint.track) > 0) continue;
                until = stint.time.end;
                all.push_back({stint, wait});
            }
        }
        return all;
    }

    /// Where typical instances do not wait, each outermost zone that has peers is held against their median.
    void addMedians(Profile& profile, const Stint& stint, std::uint32_t lane) {
        constexpr std::size_t kPeersToRead = 2000;
        const Track& track = trace_.track(stint.track);
        for (; lane < track.firstLane + track.laneCount; ++lane) {
            const Lane& zones = trace_.lanes[lane];
            ZoneIndex index = zones.firstEndingFrom(stint.time.start + 1);
            const ZoneIndex last = zones.firstStartingFrom(stint.time.end);
            const auto typicalOf = [&](ZoneIndex own) {
                return inquiry_.peersOf(zones.zone(own).facts.site, kPeersToRead)
                    .typical(std::pair(zones.zone(own).duration, ZoneId{LaneId{lane}, own}));
            };
            // A thread's main loop has none, but what is in it may.
            if (index + 1 == last && zones.zone(index).range().contains(stint.time) && typicalOf(index).empty())
                continue;
            for (; index < last; ++index) {
                const std::vector<ZoneId> typical = typicalOf(index);
                if (typical.empty()) continue;
                const TimeRange time = trace_.zone(typical.front()).range();
                profile.add(inquiry_, {trace_.trackOf(typical.front()), time}, Side::Typical, time.start);
            }
            return;
        }
    }

    /// Adds the typical side, and says how to read it.
    Scale addTypical(Profile& profile, const Charge& charge, const Scale& outer) {
        std::vector<Profile::Wait> waits;
        if (charge.cause != Cause::Unusual) {
            std::ranges::copy_if(
                waitsOfNode(*charge.profile, Side::Typical, charge.node), std::back_inserter(waits),
                [&](const Profile::Wait& wait) { return wait.span.activity == activityOf(charge.cause); });
        }
        const std::vector<Behind> typical = behind(std::move(waits));
        std::set<Nanos> instances;
        for (const Behind& each : typical) instances.insert(each.wait.instanceStart);
        // A holder's other turns with a lock need not be like this one.
        if (charge.cause == Cause::Lock || instances.empty() || 2 * instances.size() < outer.instances) {
            for (const Stint& stint : std::vector(profile.stints[raw(Side::Slow)]))
                addMedians(profile, stint, trace_.track(stint.track).firstLane);
            return {1, 1, 1};
        }
        for (const Behind& each : typical) profile.add(inquiry_, each.stint, Side::Typical, each.wait.instanceStart);
        const double all = static_cast<double>(std::max(outer.instances, instances.size()));
        return {charge.weight * all / static_cast<double>(instances.size()), outer.stretch, instances.size()};
    }

    [[nodiscard]] std::map<TrackId, Hop> hopsTo(std::span<const Behind> work) const {
        std::map<TrackId, Hop> hops;
        for (const auto& [stint, wait] : work) {
            Hop& hop = hops.try_emplace(stint.track, Hop{wait.span.thread, stint.track}).first->second;
            hop.waited += std::max<Nanos>(stint.time.cutTo(wait.span.time).length(), 0);
            if (wait.span.activity == Activity::Locked)
                hop.lock = wait.span.source == TrackId::None ? trace_.locks[wait.span.subject].name : StringId::Empty;
        }
        return hops;
    }

    /// Takes from a charge what other threads are to blame for, and returns that.
    std::vector<Charge> follow(Charge& charge, const Scale& outer, double least) {
        const std::vector<Behind> work = behind(waitsIn(charge));
        if (work.empty()) return {};
        std::map<TrackId, Hop> hops = hopsTo(work);
        double waited = 0;
        for (const auto& entry : hops) waited += static_cast<double>(entry.second.waited);
        const double lost = std::min(charge.excess, waited);
        if (lost < least) return {};
        const auto profile = std::make_shared<Profile>();
        for (const Behind& each : work) profile->add(inquiry_, each.stint, Side::Slow, each.wait.instanceStart);
        waiting_.push_back(work.front().wait.span.thread);
        const Scale scale = compares_ ? addTypical(*profile, charge, outer) : Scale();
        profile->finish();
        std::vector<Charge> further = chargesOf(profile, scale, std::max(least, lost / 20));
        waiting_.pop_back();

        for (Charge& each : further) {
            const auto hop = hops.find(each.chain.empty() ? each.own().examples[raw(activityOf(each.cause))].track
                                                          : each.chain.front().waiter);
            each.chain.insert(each.chain.begin(), hop != hops.end() ? hop->second : hops.begin()->second);
        }
        if (lost > charge.excess / 2) charge.behind = mainWorkOf(further, lost);
        // Who holds a lock may take as long as it likes: the fault is that it is needed meanwhile.
        const bool isLock = std::ranges::all_of(hops, [](const auto& entry) { return entry.second.lock.has_value(); });
        std::erase_if(further, [&](const Charge& each) {
            const bool isWork = activityOf(each.cause) == Activity::Working && each.chain.size() == 1;
            return each.excess < (compares_ ? lost / 20 : least / 10) ||
                   (isWork && (isLock || (each.node == 0 && trace_.track(each.chain[0].track).schedule.empty())));
        });
        double found = 0;
        for (const Charge& each : further) found += each.excess;
        for (Charge& each : further) each.excess *= std::min(1.0, lost / found);
        charge.excess -= std::min(found, lost);
        return further;
    }

    /// The zone that was slower than usual by most of what was lost, or else the one that worked longest.
    static std::optional<WorkBehind> mainWorkOf(std::span<const Charge> charges, double lost) {
        std::optional<WorkBehind> best;
        std::pair<bool, double> most;
        for (const Charge& each : charges) {
            const bool isWhole = each.cause == Cause::Unusual;
            if (!isWhole && each.cause != Cause::Longer && each.cause != Cause::OwnCode && each.cause != Cause::Time)
                continue;
            const double time = isWhole ? each.own().slow().total : each.actual;
            const std::pair rank(each.excess > lost / 2, time);
            if (rank <= most) continue;
            most = rank;
            best = {each.chain, each.own().examples[raw(Activity::Working)].zone, std::llround(time),
                    isWhole ? 0 : std::llround(each.expected)};
        }
        return best;
    }

    Inquiry& inquiry_;
    const Trace& trace_;
    bool compares_;
    std::vector<TrackId> waiting_;  // the threads on the way here, which cannot be the cause of their own wait
};

}  // namespace

Activity activityOf(Cause cause) {
    switch (cause) {
        case Cause::NoCore: return Activity::Ready;
        case Cause::Asleep: return Activity::Asleep;
        case Cause::Lock: return Activity::Locked;
        case Cause::Blocked: return Activity::Blocked;
        case Cause::OffCpu: return Activity::OffCpu;
        default: return Activity::Working;
    }
}

std::vector<Profile::Wait> waitsIn(const Charge& charge) {
    const Profile& profile = *charge.profile;
    std::vector<Profile::Wait> waits;
    if (charge.cause != Cause::Unusual) {
        std::ranges::copy_if(waitsOfNode(profile, Side::Slow, charge.node), std::back_inserter(waits),
                             [&](const Profile::Wait& wait) { return wait.span.activity == activityOf(charge.cause); });
        return waits;
    }
    std::vector<bool> isUnder(profile.nodes.size());
    for (std::size_t index = charge.node; index < isUnder.size(); ++index)
        isUnder[index] = index == charge.node || isUnder[profile.nodes[index].parent];
    std::ranges::copy_if(profile.waits[raw(Side::Slow)], std::back_inserter(waits),
                         [&](const Profile::Wait& wait) { return isUnder[wait.node]; });
    return waits;
}

std::vector<Charge> chargesOf(Inquiry& inquiry, const std::shared_ptr<const Profile>& profile, std::size_t instances,
                              Nanos typical) {
    const Profile::Node& root = profile->nodes[0];
    const auto count = static_cast<double>(instances);
    const Scale scale{instances > 0 ? 1 / count : 0,
                      root.typical().total > 0 ? static_cast<double>(typical) * count / root.typical().total : 1,
                      instances};
    const double least =
        std::max({1.0, (root.slow().total - static_cast<double>(typical)) / 100, root.slow().total / 500});
    return Pursuit(inquiry, instances > 0).chargesOf(profile, scale, least);
}

}  // namespace zs
