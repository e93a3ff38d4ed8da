#include "core/analysis/recursion.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/io/parallel.h"

namespace zs {
namespace {

/// The lane that holds the outermost ancestors of a lane's zones.
LaneId topOf(const Trace& trace, LaneId lane) { return LaneId{raw(lane) - trace.lane(lane).depth()}; }

/// Lanes that lie one under the other, both ends included.
struct LaneSpan {
    LaneId top;
    LaneId bottom;
};

/// Sites that count as the same share a key. Key 0 and place 0 are for the sites that were not asked for.
struct SiteKey {
    std::uint32_t key = 0;
    std::uint32_t place = 0;
};

/// Goes through some lanes depth first, and keeps count of the zones of each key that are open.
class NestingWalk {
public:
    NestingWalk(const Trace& trace, std::span<const SiteKey> keys, std::size_t places, TimeRange range)
        : nested(places), trace_(trace), keys_(keys), range_(range), open_(places) {}

    void run(LaneSpan lanes, const std::stop_token& stop) {
        std::vector<Cursor> cursors;
        for (std::uint32_t id = raw(lanes.top); id <= raw(lanes.bottom); ++id) {
            const Lane& lane = trace_.lanes[id];
            cursors.push_back({LaneId{id}, lane.firstEndingFrom(range_.start), lane.firstStartingFrom(range_.end + 1)});
            load(cursors.back());
        }
        for (Cursor* own = cursors.data();;) {
            // The zone that is open above has all the children before those of the next.
            if (own->next < own->last && (own == cursors.data() || own->next < own[-1].nextChild)) {
                enter(*own);
                if (++own->next % kBlockZones == 0) throwIfStopped(stop);
                load(*own);
                if (own != &cursors.back()) ++own;
                else leave(*own);
            } else if (own != cursors.data()) {
                leave(*--own);
            } else {
                return;
            }
        }
    }

    std::vector<NestedTime> nested;  ///< By place.

private:
    struct Cursor {
        LaneId lane;
        ZoneIndex next;
        ZoneIndex last;
        ZoneIndex nextChild = 0;
        std::uint32_t openSite = 0;
        std::uint32_t openLabel = 0;
        std::optional<ZoneBlock> block;
    };

    void load(Cursor& cursor) const {
        cursor.nextChild = UINT32_MAX;
        if (cursor.next >= cursor.last) return;
        if (!cursor.block || cursor.next % kBlockZones == 0)
            cursor.block.emplace(trace_.lane(cursor.lane).block(cursor.next / kBlockZones));
        cursor.nextChild = cursor.block->firstChild(cursor.next % kBlockZones);
    }

    void enter(Cursor& cursor) {
        const ZoneBlock& zones = *cursor.block;
        const ZoneIndex i = cursor.next % kBlockZones;
        const auto take = [&](SiteId site) -> std::uint32_t {
            const auto [key, place] = keys_[raw(site)];
            if (key == 0 || (zones.has(ZoneBlock::Unfinished) && zones.unfinished(i)) ||
                (!isWhole_ && !range_.contains({zones.start(i), zones.start(i) + zones.duration(i)})))
                return 0;
            if (open_[key]++ == 0) return key;
            NestedTime& sums = nested[place];
            sums.time = addDurations(sums.time, zones.duration(i));
            if (trace_.hasRunningTime())
                sums.running = addDurations(sums.running, trace_.runningTime(cursor.lane, zones, i).value_or(0));
            return key;
        };
        cursor.openSite = take(zones.site(i));
        cursor.openLabel = zones.has(ZoneBlock::Note) ? take(trace_.note(zones.note(i)).label) : 0;
    }

    /// Nobody reads the count of key 0.
    void leave(const Cursor& cursor) {
        --open_[cursor.openSite];
        --open_[cursor.openLabel];
    }

    const Trace& trace_;
    std::span<const SiteKey> keys_;
    TimeRange range_;
    bool isWhole_ = range_.contains(trace_.bounds);
    std::vector<std::uint32_t> open_;  // by key
};

/// The lanes in which the sites of one key lie above each other.
std::vector<LaneSpan> lanesToWalk(const Trace& trace, const std::map<std::uint32_t, std::vector<SiteId>>& sitesOfKey,
                                  const std::set<TrackId>& hidden) {
    std::map<LaneId, LaneSpan> byTop;
    for (const auto& [key, sites] : sitesOfKey) {
        const std::vector<BlockRun> runs = trace.names.blocksOf(sites);
        for (std::size_t index = 1; index < runs.size(); ++index) {
            const LaneSpan pair{runs[index - 1].lane, runs[index].lane};
            if (pair.top == pair.bottom || topOf(trace, pair.bottom) > pair.top ||
                hidden.contains(trace.lane(pair.top).track()))
                continue;
            LaneSpan& span = byTop.try_emplace(topOf(trace, pair.top), pair).first->second;
            span = {std::min(span.top, pair.top), std::max(span.bottom, pair.bottom)};
        }
    }
    std::vector<LaneSpan> spans;
    spans.reserve(byTop.size());
    for (const auto& entry : byTop) spans.push_back(entry.second);
    return spans;
}

}  // namespace

std::vector<NestedTime> nestedTimes(const Trace& trace, std::span<const SiteId> sites, SameBy sameBy, TimeRange range,
                                    const std::set<TrackId>& hidden, const std::stop_token& stop) {
    std::vector<SiteKey> keys(trace.sites.size());
    std::map<std::uint32_t, std::vector<SiteId>> sitesOfKey;
    absl::flat_hash_map<std::pair<StringId, SiteKind>, std::uint32_t> keyOfName;
    for (std::uint32_t place = 1; place <= sites.size(); ++place) {
        const SiteId id = sites[place - 1];
        const Site& site = trace.site(id);
        const std::uint32_t key = sameBy == SameBy::Site ? place
                                  : sameBy == SameBy::Anything
                                      ? 1
                                      : keyOfName.try_emplace({site.name, site.kind}, place).first->second;
        if (id != SiteId::None) keys[raw(id)] = {key, place};
        if (sameBy != SameBy::Site || trace.names.totals(id).count > 1) sitesOfKey[key].push_back(id);
    }

    std::vector<NestedTime> all(sites.size());
    if (const auto& stored = trace.statistics.nested; stored && range.contains(trace.bounds) && hidden.empty() &&
                                                      (sameBy == SameBy::Site || sitesOfKey.size() == sites.size())) {
        for (const auto& [site, time] : *stored) {
            if (keys[raw(site)].place != 0) all[keys[raw(site)].place - 1] = time;
        }
        return all;
    }

    const std::vector<LaneSpan> spans = lanesToWalk(trace, sitesOfKey, hidden);
    std::vector<std::optional<NestingWalk>> walks(workerCount());
    parallelFor(spans.size(), [&](std::size_t index, std::size_t worker) {
        if (!walks[worker]) walks[worker].emplace(trace, keys, sites.size() + 1, range);
        walks[worker]->run(spans[index], stop);
    });
    for (const std::optional<NestingWalk>& walk : walks) {
        for (std::size_t index = 0; walk && index < all.size(); ++index) {
            all[index].time = addDurations(all[index].time, walk->nested[index + 1].time);
            all[index].running = addDurations(all[index].running, walk->nested[index + 1].running);
        }
    }
    return all;
}

}  // namespace zs
