#include "core/builder/edge_pairing.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

namespace zs {
namespace {

bool anyEndNamesABegin(const StagedTrack& track) {
    if (!track.hasNamedEnds) return false;
    absl::flat_hash_map<SiteId, StagedEvent::Kind> firstSeenAs;
    bool found = false;
    track.edges.forEach([&](const StagedEvent& event) {
        found = firstSeenAs.try_emplace(event.facts.site, event.kind).first->second != event.kind;
        return !found;
    });
    return found;
}

}  // namespace

void EdgePairing::pair(const StagedTrack& track, Intervals& out, Problems& problems) {
    const bool namesMatter = anyEndNamesABegin(track);
    const auto take = [&](const StagedEvent& event) {
        if (event.kind == StagedEvent::Kind::Begin) begin(event, out);
        else if (!end(event, namesMatter && event.facts.site != SiteId::None, out))
            problems.report(problem::kStrayEnd, event.offset);
        return true;
    };
    if (track.edges.inTimeOrder()) {
        track.edges.forEach(take);
    } else {
        BigVector<StagedEvent> events;
        events.reserve(track.edges.size());
        track.edges.forEach([&](const StagedEvent& event) {
            events.push_back(event);
            return true;
        });
        stableSortBy(events, &StagedEvent::time);
        std::ranges::for_each(events, take);
    }

    for (const Open& open : stack_) {
        innermostOf_[raw(open.begin.facts.site)] = 0;
        if (open.closed) continue;
        problems.report(problem::kUnfinishedZone, open.begin.offset);
        out.set(open.slot,
                {.start = open.begin.time,
                 .duration = traceEnd_ - open.begin.time,
                 .facts = open.begin.facts,
                 .unfinished = true},
                static_cast<std::uint32_t>(&open - stack_.data()));
    }
    stack_.clear();
}

void EdgePairing::begin(const StagedEvent& event, Intervals& out) {
    std::uint32_t& innermost = innermostOf_[raw(event.facts.site)];
    stack_.push_back({.begin = event, .slot = out.reserve(), .outerNamesake = innermost});
    innermost = static_cast<std::uint32_t>(stack_.size());
}

bool EdgePairing::end(const StagedEvent& event, bool byName, Intervals& out) {
    const auto place = byName ? innermostOf_[raw(event.facts.site)] : static_cast<std::uint32_t>(stack_.size());
    if (place == 0) return false;
    Open& open = stack_[place - 1];
    Zone zone{.start = open.begin.time, .duration = event.time - open.begin.time, .facts = open.begin.facts};
    if (open.begin.cpuTime >= 0 && event.cpuTime >= open.begin.cpuTime)
        zone.cpuTime = event.cpuTime - open.begin.cpuTime;
    if (event.facts.args != ArgsId::None) zone.facts.args = mergeArgs_(zone.facts.args, event.facts.args);
    if (zone.facts.note == NoteId::None) zone.facts.note = event.facts.note;
    out.set(open.slot, zone, place - 1);

    innermostOf_[raw(zone.facts.site)] = open.outerNamesake;
    open.closed = true;
    while (!stack_.empty() && stack_.back().closed) stack_.pop_back();
    return true;
}

}  // namespace zs
