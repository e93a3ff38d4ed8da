#include "core/builder/track_copy.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/builder/schedule_writer.h"
#include "core/builder/trace_builder.h"

namespace zs {
namespace {

/// One zone as long as the finished ones of `run` together, from where the first starts or up to where the last ends.
std::optional<Zone> standInFor(const Trace& trace, ZoneRun run, bool fromStart, const std::stop_token& stop) {
    const Lane& lane = trace.lane(run.lane);
    if (run.first < run.last && lane.zone(run.last - 1).unfinished) --run.last;
    if (run.first >= run.last) return std::nullopt;
    Zone sum;
    for (ZoneIndex index = run.first; index < run.last;) {
        throwIfStopped(stop);
        const ZoneBlock zones = lane.block(index / kBlockZones);
        for (ZoneIndex i = index % kBlockZones; i < zones.size() && index < run.last; ++i, ++index) {
            if (zones.unfinished(i)) continue;
            sum.duration += zones.duration(i);
            if (const auto running = trace.hasRunningTime() ? trace.runningTime(run.lane, zones, i) : std::nullopt)
                sum.cpuTime = std::max<Nanos>(sum.cpuTime, 0) + *running;
        }
    }
    if (sum.duration == 0) return std::nullopt;
    sum.start = fromStart ? lane.zone(run.first).start : lane.zone(run.last - 1).end() - sum.duration;
    sum.facts.site = lane.zone(run.first).facts.site;
    return sum;
}

/// What goes into one lane of the copy.
struct LaneContents {
    IndexRange zones;
    std::optional<Zone> before;
    std::optional<Zone> after;

    [[nodiscard]] ZoneIndex firstCopy() const { return before ? 1 : 0; }
    [[nodiscard]] ZoneIndex size() const {
        return firstCopy() + static_cast<ZoneIndex>(zones.last - zones.first) + (after ? 1 : 0);
    }
};

/// Only the first and the last of the parents can reach beyond the range.
LaneContents contentsOf(const Trace& trace, LaneId id, IndexRange parents, TimeRange range,
                        const std::stop_token& stop) {
    LaneContents contents{zonesTouching(trace.lane(id), range)};
    if (trace.lane(id).depth() == 0 || parents.empty()) return contents;
    const ZoneRun all = trace.childrenOf(
        ZoneRun{LaneId{raw(id) - 1}, static_cast<ZoneIndex>(parents.first), static_cast<ZoneIndex>(parents.last)});
    contents.before = standInFor(trace, {id, all.first, static_cast<ZoneIndex>(contents.zones.first)}, true, stop);
    contents.after = standInFor(trace, {id, static_cast<ZoneIndex>(contents.zones.last), all.last}, false, stop);
    return contents;
}

}  // namespace

SiteId standInSite(TraceBuilder& builder, SiteKind kind) {
    return builder.site(Site{.name = builder.intern(kOutsidePart), .color = Color::fromRgb(0x5A6070), .kind = kind});
}

void copyZones(const Trace& from, const Track& track, TimeRange range, IdMap& of, TraceBuilder& builder, TrackId to,
               std::span<CopiedLane> copied, const std::stop_token& stop) {
    std::vector<LaneContents> all;
    all.reserve(track.laneCount);
    for (std::uint32_t row = 0; row < track.laneCount; ++row)
        all.push_back(
            contentsOf(from, LaneId{track.firstLane + row}, row == 0 ? IndexRange() : all.back().zones, range, stop));

    std::vector<Lane> lanes;
    for (std::uint32_t row = 0; row < track.laneCount; ++row) {
        const LaneId id{track.firstLane + row};
        const Lane& lane = from.lane(id);
        const LaneContents& own = all[row];
        copied[raw(id)] = {own.zones, static_cast<std::uint32_t>(lanes.size()), own.firstCopy()};
        if (own.size() == 0) continue;
        const bool hasChildren = row + 1 < track.laneCount && from.lanes[raw(id) + 1].depth() > 0;
        const LaneContents children = hasChildren ? all[row + 1] : LaneContents();

        LaneWriter writer(builder.blocks(), to, lane.depth());
        const auto addStandIn = [&](std::optional<Zone> zone, ZoneIndex firstChild) {
            if (!zone) return;
            zone->facts.site = standInSite(builder, from.site(zone->facts.site).kind);
            zone->start = of(zone->start);
            zone->firstChild = firstChild;
            writer.append(*zone);
        };
        addStandIn(own.before, 0);
        for (auto index = static_cast<ZoneIndex>(own.zones.first); index < own.zones.last; ++index) {
            throwIfStopped(stop);
            Zone zone = lane.zone(index);
            if (!range.contains(zone.range())) zone.cpuTime = from.runningTime({id, index}).value_or(zone.cpuTime);
            of.translate(zone.start, zone.facts.site, zone.facts.category, zone.facts.args, zone.facts.note);
            const std::size_t child =
                std::clamp<std::size_t>(zone.firstChild, children.zones.first, children.zones.last);
            zone.firstChild = index == own.zones.first
                                  ? 0
                                  : static_cast<ZoneIndex>(child - children.zones.first) + children.firstCopy();
            writer.append(zone);
        }
        addStandIn(own.after, children.size());
        const Lane& written = lanes.emplace_back(writer.finish());
        builder.cover(written.zone(0).start, written.zone(written.size() - 1).end());
    }
    builder.addLanes(to, std::move(lanes));
}

Schedule copyRuns(const Schedule& schedule, TimeRange range, IdMap& of, BlockStore& store, std::uint16_t firstCore,
                  const std::function<SystemThreadId()>& unnamed) {
    ScheduleWriter runs(store);
    const auto [first, last] = runsTouching(schedule, range);
    for (std::size_t index = std::max<std::size_t>(first, 1) - 1; index < last; ++index) {
        Run run = schedule[index];
        if (index < first) {
            run.time.start = run.time.end;
            run.delay = 0;
            run.seen = Run::Seen::OnlyEnd;
            run.waker = SystemThreadId::None;
            run.host = TrackId::None;
        }
        // The waits after these lie outside the range.
        if (run.time.end > range.end || (index < first && first < last && schedule.timeOf(first).start < range.start))
            run.blockedIn = StringId::Empty;
        run.waitIsCut = run.waitIsCut || run.time.end > range.end;
        const bool wasWoken = run.waker != SystemThreadId::None;
        const TimeRange time = of(run.time);
        run = of.copyOf(run);
        run.time = time;
        if (wasWoken && run.waker == SystemThreadId::None) run.waker = unnamed();
        run.cpu += firstCore;
        runs.add(run);
    }
    return runs.finish();
}

}  // namespace zs
