// What a part of a trace keeps: that which happens in its range, and that which this refers to. Nothing else, since
// people cut a part to send it.
#pragma once

#include <set>
#include <vector>

#include "core/base/search.h"
#include "core/model/trace.h"

namespace zs {

/// A part of a trace. What touches the range is kept whole, so that its times stay true.
struct Excerpt {
    TimeRange range = kAllTime;
    std::set<TrackId> hiddenTracks;
    std::set<CounterId> hiddenCounters;
    bool hidesCores = false;
    std::set<std::size_t> hiddenFrameSets;

    bool operator==(const Excerpt&) const = default;
};

IndexRange zonesTouching(const Lane& lane, TimeRange range);
/// The runs that touch `range`, or that end a wait which does.
IndexRange runsTouching(const Schedule& schedule, TimeRange range);
/// The points in `range`, and those next to it that say what the value was at its edges.
IndexRange pointsTouching(const Counter& counter, TimeRange range);

/// What an excerpt keeps, by id. An empty excerpt keeps all but the tracks of sampled stacks, which are made again.
class PartPlan {
public:
    PartPlan(const Trace& trace, const Excerpt& excerpt);

    [[nodiscard]] bool keeps(const Allocation& block) const;
    [[nodiscard]] bool keeps(const LockUser& user) const;

    bool isWhole;
    std::vector<bool> tracks;
    std::vector<bool> activeTracks;  ///< Something happens on them. The others are only referred to.
    std::vector<bool> processes;
    std::vector<bool> counters;
    std::vector<bool> systemThreads;

private:
    [[nodiscard]] bool isHidden(TrackId id) const { return excerpt_.hiddenTracks.contains(id); }
    [[nodiscard]] bool isActive(const Track& track) const;
    void keep(TrackId id);
    void keep(SystemThreadId id);
    void followTrack(const Track& track);
    void followResources();
    void followRows(const PackedTable& table);
    void chooseCounters();

    const Trace& trace_;
    const Excerpt& excerpt_;
};

}  // namespace zs
