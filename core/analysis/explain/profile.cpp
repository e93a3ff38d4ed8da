#include "core/analysis/explain/profile.h"

#include <numeric>

#include "core/base/error.h"

namespace zs {
namespace {

/// Goes through one stint from its start to its end, and gives each stretch to the innermost zone.
class StintWalk {
public:
    StintWalk(Inquiry& inquiry, const Stint& stint, Profile& profile, Side side, Nanos instanceStart)
        : inquiry_(inquiry),
          trace_(inquiry.trace),
          stint_(stint),
          profile_(profile),
          side_(side),
          instanceStart_(instanceStart),
          waits_(waitsOf(inquiry, stint.track, stint.time)),
          now_(stint.time.start) {}

    void run() {
        const Track& track = trace_.track(stint_.track);
        if (stint_.zone) enter(0, stint_.zone, stint_.time);
        else
            enter(0, std::nullopt, stint_.time,
                  track.laneCount == 0 ? ZoneRun()
                                       : ZoneRun{LaneId{track.firstLane}, 0, trace_.lanes[track.firstLane].size()});
        inquiry_.steps += 8 + waits_.size();
        while (!open_.empty()) {
            throwIfStopped(inquiry_.stop);
            ZoneRun& rest = open_.back().children;
            const ZoneId id{rest.lane, rest.first};
            const Zone zone = rest.first < rest.last ? trace_.zone(id) : Zone{.start = kTimeLimit + 1};
            if (zone.start > open_.back().end || (zone.start == stint_.time.end && !stint_.zone)) {
                leave();
                continue;
            }
            ++rest.first;
            ++inquiry_.steps;
            spend(std::max(zone.start, now_));
            const auto [entry, isNew] = profile_.children.try_emplace(
                {open_.back().node, inquiry_.keyOf(zone.facts.site)}, profile_.nodes.size());
            if (isNew) profile_.nodes.push_back({.site = zone.facts.site, .parent = open_.back().node});
            if (!stint_.zone && zone.start < stint_.time.start && zone.end() > stint_.time.end)
                profile_.nodes[entry->second].surroundsStint = true;
            enter(entry->second, id, {now_, std::min(zone.end(), open_.back().end)});
        }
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
        if (ZoneRun& run = own.children; !stint_.zone && run.first < run.last && time.start == stint_.time.start)
            run.first = std::clamp(trace_.lane(run.lane).firstEndingFrom(time.start + 1), run.first, run.last);
        if (id && trace_.hasCpuTimes && trace_.track(stint_.track).schedule.empty() && trace_.known().contains(time)) {
            const Nanos duration = trace_.zone(*id).duration;
            if (duration == time.length()) own.offCpu = duration - trace_.runningTime(*id).value_or(duration);
            if (!open_.empty()) open_.back().offCpu -= own.offCpu;
        }
        open_.push_back(own);
        sumsOf(node).count += 1;
        note(Activity::Working, time);
    }

    void leave() {
        spend(open_.back().end);
        const Open& own = open_.back();
        const Nanos offCpu = std::clamp<Nanos>(own.offCpu, 0, own.working);
        Profile::Sums& sums = sumsOf(own.node);
        sums.self[raw(Activity::Working)] += static_cast<double>(own.working - offCpu);
        sums.self[raw(Activity::OffCpu)] += static_cast<double>(offCpu);
        if (offCpu > 0) note(Activity::OffCpu, {own.end - offCpu, own.end});
        open_.pop_back();
    }

    void spend(Nanos until) {
        Open& own = open_.back();
        own.working += until - now_;
        for (; wait_ < waits_.size() && waits_[wait_].time.start < until; ++wait_) {
            WaitSpan part = waits_[wait_];
            part.time = {std::max(part.time.start, now_), std::min(part.time.end, until)};
            own.working -= part.time.length();
            own.offCpu -= part.time.length();
            sumsOf(own.node).self[raw(part.activity)] += static_cast<double>(part.time.length());
            note(part.activity, part.time);
            if (part.time.length() > 0) profile_.waits[raw(side_)].push_back({part, own.node, instanceStart_});
            if (waits_[wait_].time.end > until) break;
        }
        now_ = until;
    }

    void note(Activity activity, TimeRange time) {
        Profile::Example& example = profile_.nodes[open_.back().node].examples[raw(activity)];
        if (side_ == Side::Slow && time.length() > example.time.length())
            example = {stint_.track, open_.back().zone, time};
    }

    Profile::Sums& sumsOf(std::size_t node) { return profile_.nodes[node].sums[raw(side_)]; }

    Inquiry& inquiry_;
    const Trace& trace_;
    const Stint& stint_;
    Profile& profile_;
    Side side_;
    Nanos instanceStart_;
    std::vector<WaitSpan> waits_;
    std::size_t wait_ = 0;
    Nanos now_;
    std::vector<Open> open_;
};

}  // namespace

void Profile::add(Inquiry& inquiry, const Stint& stint, Side side, Nanos instanceStart) {
    stints[raw(side)].push_back(stint);
    StintWalk(inquiry, stint, *this, side, instanceStart).run();
}

void Profile::finish() {
    for (const std::size_t side : {0, 1}) {
        std::ranges::stable_sort(waits[side], {}, &Wait::node);
        for (std::size_t index = nodes.size(); index-- > 0;) {
            Sums& sums = nodes[index].sums[side];
            sums.total = std::accumulate(sums.self.begin(), sums.self.end(), sums.total);
            if (index > 0) nodes[nodes[index].parent].sums[side].total += sums.total;
        }
    }
}

}  // namespace zs
