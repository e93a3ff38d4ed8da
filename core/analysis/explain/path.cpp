#include "core/analysis/explain/path.h"

#include "core/analysis/explain/leads.h"
#include "core/base/error.h"

namespace zs {
namespace {

struct PathWalk {
    void stay(TrackId track, TimeRange time) {
        if (time.length() <= 0) return;
        if (!legs.empty() && legs.back().track == track && legs.back().time.end == time.start)
            legs.back().time.end = time.end;
        else legs.push_back({track, time});
    }

    void walk(const Stint& stint) {
        constexpr std::size_t kLongestChain = 64;
        throwIfStopped(inquiry.stop);
        waiting.push_back(stint.track);
        Nanos now = stint.time.start;
        for (const WaitSpan& wait : waitsOf(inquiry, stint.track, stint.time)) {
            if (wait.time.length() < least || waiting.size() > kLongestChain) continue;
            for (const Stint& work : workBehind(inquiry.trace, wait, wait.time.start)) {
                if (std::ranges::count(waiting, work.track) > 0) continue;
                stay(stint.track, {now, work.time.start});
                walk(work);
                now = work.time.end;
            }
        }
        stay(stint.track, {now, stint.time.end});
        waiting.pop_back();
    }

    const Inquiry& inquiry;
    Nanos least;
    std::vector<TrackId> waiting;
    std::vector<Stint> legs;
};

std::optional<ZoneId> mainZoneOf(const Trace& trace, const Stint& leg) {
    std::optional<ZoneId> zone = trace.innermostAt(leg.track, leg.time.start + leg.time.length() / 2);
    while (zone && trace.zone(*zone).range().cutTo(leg.time).length() <= leg.time.length() / 2)
        zone = trace.parentOf(*zone);
    return zone;
}

}  // namespace

std::vector<Stint> criticalPath(const Inquiry& inquiry, std::span<const Stint> stints) {
    PathWalk path{inquiry, (stints.back().time.end - stints.front().time.start) / 500};
    for (const Stint& stint : stints) path.walk(stint);
    for (Stint& leg : path.legs) leg.zone = mainZoneOf(inquiry.trace, leg);
    return std::move(path.legs);
}

}  // namespace zs
