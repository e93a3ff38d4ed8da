#include "core/analysis/explain/profile.h"

#include <numeric>

#include "core/base/error.h"

namespace zs {
namespace {

/// Goes through one instance from its start to its end, and gives each stretch to the innermost zone.
class InstanceWalk {
public:
    InstanceWalk(const Trace& trace, const Instance& instance, Profile& profile, Profile::Sums Profile::Node::* side)
        : trace_(trace),
          instance_(instance),
          profile_(profile),
          side_(side),
          waits_(waitsOf(trace, instance.track, instance.time)),
          now_(instance.time.start) {}

    std::uint64_t run(const std::stop_token& stop) {
        const Track& track = trace_.track(instance_.track);
        if (instance_.zone) enter(0, instance_.zone, instance_.time);
        else
            enter(0, std::nullopt, instance_.time,
                  track.laneCount == 0 ? ZoneRun()
                                       : ZoneRun{LaneId{track.firstLane}, 0, trace_.lanes[track.firstLane].size()});
        std::uint64_t zones = 0;
        while (!open_.empty()) {
            throwIfStopped(stop);
            ZoneRun& rest = open_.back().children;
            const ZoneId id{rest.lane, rest.first};
            const Zone zone = rest.first < rest.last ? trace_.zone(id) : Zone{.start = kTimeLimit + 1};
            if (zone.start > open_.back().end || (zone.start == instance_.time.end && !instance_.zone)) {
                leave();
                continue;
            }
            ++rest.first;
            ++zones;
            spend(std::max(zone.start, now_));
            const auto [entry, isNew] = profile_.children.try_emplace(
                {open_.back().node, trace_.site(zone.facts.site).name}, profile_.nodes.size());
            if (isNew) profile_.nodes.push_back({.site = zone.facts.site, .parent = open_.back().node});
            enter(entry->second, id, {now_, std::min(zone.end(), open_.back().end)});
        }
        return zones;
    }

private:
    struct Open {
        std::size_t node;
        std::optional<ZoneId> zone;
        Nanos end;
        ZoneRun children;
        Nanos working = 0;
        Nanos offCpu = 0;  // as the zone states it, less what its children have taken
    };

    void enter(std::size_t node, std::optional<ZoneId> id, TimeRange time, ZoneRun children = {}) {
        Open own{.node = node, .zone = id, .end = time.end, .children = id ? trace_.childrenOf(*id) : children};
        // A zone that began before a frame has children that are none of the frame's.
        if (ZoneRun& run = own.children; !instance_.zone && run.first < run.last && time.start == instance_.time.start)
            run.first = std::clamp(trace_.lane(run.lane).firstEndingFrom(time.start + 1), run.first, run.last);
        if (id && trace_.hasCpuTimes && trace_.track(instance_.track).schedule.empty() &&
            trace_.known().contains(time)) {
            const Nanos duration = trace_.zone(*id).duration;
            if (duration == time.length()) own.offCpu = duration - trace_.runningTime(*id).value_or(duration);
            if (!open_.empty()) open_.back().offCpu -= own.offCpu;
        }
        open_.push_back(own);
        (profile_.nodes[node].*side_).count += 1;
        note(Activity::Working, {time, Activity::Working});
    }

    void leave() {
        spend(open_.back().end);
        const Open& own = open_.back();
        const Nanos offCpu = std::clamp<Nanos>(own.offCpu, 0, own.working);
        Profile::Sums& sums = profile_.nodes[own.node].*side_;
        sums.self[raw(Activity::Working)] += static_cast<double>(own.working - offCpu);
        sums.self[raw(Activity::OffCpu)] += static_cast<double>(offCpu);
        if (offCpu > 0) note(Activity::OffCpu, {{own.end - offCpu, own.end}, Activity::OffCpu});
        open_.pop_back();
    }

    void spend(Nanos until) {
        Open& own = open_.back();
        own.working += until - now_;
        for (; wait_ < waits_.size() && waits_[wait_].time.start < until; ++wait_) {
            WaitSpan part = waits_[wait_];
            part.time = {std::max(part.time.start, now_), std::min(part.time.end, until)};
            own.working -= part.time.length();
            (profile_.nodes[own.node].*side_).self[raw(part.activity)] += static_cast<double>(part.time.length());
            note(part.activity, part);
            if (waits_[wait_].time.end > until) break;
        }
        now_ = until;
    }

    void note(Activity activity, const WaitSpan& span) {
        Profile::Example& example = profile_.nodes[open_.back().node].examples[raw(activity)];
        if (side_ == &Profile::Node::slow && span.time.length() > example.span.time.length())
            example = {open_.back().zone, span};
    }

    const Trace& trace_;
    const Instance& instance_;
    Profile& profile_;
    Profile::Sums Profile::Node::* side_;
    std::vector<WaitSpan> waits_;
    std::size_t wait_ = 0;
    Nanos now_;
    std::vector<Open> open_;
};

}  // namespace

std::uint64_t Profile::add(const Trace& trace, const Instance& instance, Sums Node::* side,
                           const std::stop_token& stop) {
    return InstanceWalk(trace, instance, *this, side).run(stop);
}

void Profile::finish() {
    for (std::size_t index = nodes.size(); index-- > 0;) {
        for (const auto side : {&Node::slow, &Node::typical}) {
            Sums& sums = nodes[index].*side;
            sums.total = std::accumulate(sums.self.begin(), sums.self.end(), sums.total);
            if (index > 0) (nodes[nodes[index].parent].*side).total += sums.total;
        }
    }
}

}  // namespace zs
