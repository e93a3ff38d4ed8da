// What is measured of a set of zones. Values are read from the zones each time, since a list of them would be far
// larger than the zones themselves.
#pragma once

#include <stop_token>

#include "core/analysis/distribution.h"
#include "core/base/error.h"
#include "core/model/trace.h"
#include "core/model/zone_set.h"

namespace zs {

enum class Metric : std::uint8_t { Duration, Self, Running };

struct Match {
    ZoneId zone;
    Nanos value = 0;
};

/// Nothing if the file gives no running time for the zone.
inline std::optional<Nanos> valueOf(const Trace& trace, Metric metric, LaneId lane, const ZoneBlock& zones,
                                    ZoneIndex i) {
    if (metric == Metric::Running) return trace.runningTime(lane, zones, i);
    return zones.duration(i) - (metric == Metric::Self ? zones.childTime(i) : 0);
}

/// Calls `visit(match, its block, its index in that)`, in order of id.
template <class Visitor>
void forEachMatch(const Trace& trace, ZoneBlocks blocks, Metric metric, const std::stop_token& stop, Visitor visit) {
    for (const ZoneSet::Block& block : blocks) {
        throwIfStopped(stop);
        const LaneId lane = block.first.lane;
        const ZoneBlock zones = trace.lane(lane).blockAround(block.first.index);
        block.forEach([&](ZoneIndex i) {
            visit(Match{{lane, block.first.index + i}, valueOf(trace, metric, lane, zones, i).value_or(0)}, zones, i);
        });
    }
}

/// Calls `visit(lane, block, index in it)` in order of start, for outer zones first.
void forEachByStart(const Trace& trace, ZoneBlocks blocks, const std::stop_token& stop,
                    const std::function<void(LaneId, const ZoneBlock&, ZoneIndex)>& visit);

Distribution distributionOf(const Trace& trace, const ZoneSet& zones, Metric metric, const std::stop_token& stop = {});

/// The sum of the values, from `sum`, which counts them all. One inside another adds only to a sum of self times.
Nanos totalOf(const Trace& trace, const ZoneSet& zones, Metric metric, Nanos sum, const std::stop_token& stop = {});

/// Keeps the `most` of a stream of matches whose keys are least, and of equal keys those with the first ids.
class Leaders {
public:
    explicit Leaders(std::size_t most) : most_(most) {}

    /// Whether a match with this key, and a later id than all so far, could be kept.
    [[nodiscard]] bool wants(Nanos key) const { return key < limit_; }
    /// In order of id.
    void offer(Nanos key, const Match& match) {
        if (!wants(key)) return;
        kept_.push_back({key, match});
        if (kept_.size() >= 2 * most_) trim();
    }
    void merge(const Leaders& other) { kept_.insert(kept_.end(), other.kept_.begin(), other.kept_.end()); }
    /// In order.
    std::vector<Match> finish();

private:
    struct Entry {
        Nanos key;
        Match match;
        bool operator<(const Entry& other) const {
            return std::pair(key, match.zone) < std::pair(other.key, other.match.zone);
        }
    };
    void trim();

    std::size_t most_;
    Nanos limit_ = INT64_MAX;
    BigVector<Entry> kept_;
};

struct MatchOrder {
    enum class By : std::uint8_t { Value, Start, Track };
    By by = By::Value;
    bool descending = true;
};

/// The first `most` in that order.
std::vector<Match> firstMatches(const Trace& trace, const ZoneSet& zones, Metric metric, MatchOrder order,
                                std::size_t most, const std::stop_token& stop = {});

}  // namespace zs
