#include "core/builder/flow_binding.h"

#include <algorithm>
#include <span>
#include <tuple>

#include "core/base/search.h"
#include "core/io/key_order.h"
#include "core/io/parallel.h"

namespace zs {
namespace {

std::optional<ZoneId> nextZone(const Trace& trace, const FlowPoint& point) {
    std::optional<ZoneId> best;
    Nanos earliest = 0;
    trace.forEachLaneAt(point.track, point.time, point.time, [&](LaneId id, ZoneIndex next, std::optional<TimeRange>) {
        if (next == trace.lane(id).size()) return;
        const Nanos start = trace.lane(id).blockAround(next).start(next % kBlockZones);
        if (!best || start < earliest) std::tie(best, earliest) = std::pair(ZoneId{id, next}, start);
    });
    return best;
}

std::optional<ZoneId> ownZone(const Trace& trace, const FlowPoint& point) {
    std::optional<ZoneId> found;
    unsigned passed = 0;
    trace.forEachLaneAt(point.track, point.time, point.time, [&](LaneId id, ZoneIndex index, std::optional<TimeRange>) {
        for (; index < trace.lane(id).size() && passed <= point.namesakes; ++index) {
            const ZoneBlock zones = trace.lane(id).blockAround(index);
            const ZoneIndex i = index % kBlockZones;
            if (zones.start(i) != point.time) break;
            if (zones.site(i) != point.site || (point.args != ArgsId::None && zones.args(i) != point.args)) continue;
            found = ZoneId{id, index};
            ++passed;
        }
    });
    return found;
}

std::optional<FlowEnd> instantBefore(const Trace& trace, const FlowPoint& point,
                                     std::span<const MessageIndex> arrivals) {
    const Column<MessageIndex>& own = trace.track(point.track).messages;
    // A track's points come nearly in order. An answer for another track only costs time.
    thread_local std::array<std::size_t, 512> lastAnswers{};
    std::size_t& after = lastAnswers[raw(point.track) % lastAnswers.size()];
    after = searchNear<std::size_t>(0, own.size(), after, [&](std::size_t i) {
        return std::pair(trace.messages.get<&Message::time>(own[i]), arrivals.empty() ? own[i] : arrivals[own[i]]) <
               std::pair(point.time, point.messagesBefore);
    });
    if (after == 0) return std::nullopt;
    return trace.messages.get<&Message::time>(own[after - 1]) == point.time &&
                   trace.messages.get<&Message::kind>(own[after - 1]) == MessageKind::Instant
               ? std::optional(FlowEnd::ofInstant(own[after - 1]))
               : std::nullopt;
}

std::optional<FlowEnd> endOf(const Trace& trace, const FlowPoint& point, std::span<const MessageIndex> arrivals) {
    using enum FlowPoint::Binding;
    if (point.binding == Next) return nextZone(trace, point);
    if (point.binding == Own) return ownZone(trace, point);
    const std::optional<FlowEnd> instant =
        point.messagesBefore > 0 ? instantBefore(trace, point, arrivals) : std::nullopt;
    if (point.binding == Instant) return instant;
    const std::optional<ZoneId> zone = trace.innermostAt(point.track, point.time, point.tie);
    // A flow that arrives just as a zone starts is what started it.
    const bool startsZone = zone && point.role != FlowPoint::Role::Start && trace.zone(*zone).start == point.time;
    return instant && !startsZone ? instant : std::optional<FlowEnd>(zone);
}

/// What a point belongs to, and the time at which a flow arrives there.
struct Bound {
    std::optional<FlowEnd> end;
    Nanos arrival = 0;
};
using Link = std::pair<const FlowPoint*, const Bound*>;

void linkChain(std::span<Link> chain, Trace& trace, BigVector<Flow>& flows) {
    if (chain.size() == 1 && chain[0].first->mayBeAlone) return;
    // Two clocks, such as a CPU's and a GPU's, can put the only end before the only start.
    if (chain.size() == 2 && chain[1].first->role == FlowPoint::Role::Start &&
        chain[0].first->role != FlowPoint::Role::Start)
        std::swap(chain[0], chain[1]);

    const FlowPoint* origin = nullptr;
    FlowEnd originEnd;
    bool originLinked = false;
    const auto dropOrigin = [&] {
        if (origin != nullptr && !originLinked) trace.problems.report(problem::kUnboundFlow, origin->offset);
        origin = nullptr;
    };
    for (const auto& [own, bound] : chain) {
        const FlowPoint& point = *own;
        if (point.role == FlowPoint::Role::Start) dropOrigin();
        const std::optional<FlowEnd> end = bound->end;
        const bool isLast = point.role == FlowPoint::Role::Last;
        if (!end || (origin == nullptr && (point.role == FlowPoint::Role::End || isLast))) {
            trace.problems.report(problem::kUnboundFlow, point.offset);
            if (isLast) dropOrigin();
            continue;
        }
        const bool linked = origin != nullptr;
        if (linked) {
            flows.push_back({.from = originEnd,
                             .to = *end,
                             .fromTime = origin->time,
                             .toTime = bound->arrival,
                             .isLink = point.isLink,
                             .label = origin->label,
                             .id = point.keyIsId ? std::optional(static_cast<std::int64_t>(point.key)) : std::nullopt});
        }
        originLinked = linked;
        // The origin stays after an end, because one start may lead to several.
        if (point.role == FlowPoint::Role::End) continue;
        origin = isLast ? nullptr : &point;
        originEnd = *end;
    }
    dropOrigin();
}

}  // namespace

void bindFlows(std::span<const FlowPoint> points, std::span<const MessageIndex> arrivals, Trace& trace) {
    // In the file's order, in which neighbours are near each other in the lanes too. One share is the sorting.
    constexpr std::size_t kShare = 2048;
    BigVector<Bound> bounds(points.size());
    BigVector<Keyed> byKey;
    parallelFor(points.empty() ? 0 : points.size() / kShare + 2, [&](std::size_t share, std::size_t /*worker*/) {
        if (share == 0) {
            byKey = orderOf(points.size(), [&](std::size_t index) { return points[index].key; });
            return;
        }
        for (std::size_t index = (share - 1) * kShare; index < std::min(points.size(), share * kShare); ++index) {
            if (const std::optional<FlowEnd> end = endOf(trace, points[index], arrivals))
                bounds[index] = {end, std::max(points[index].time, trace.startOf(*end))};
        }
    });
    BigVector<Flow> flows;
    BigVector<Link> chain;
    for (auto entry = byKey.begin(); entry != byKey.end(); chain.clear()) {
        for (const std::uint64_t key = entry->key; entry != byKey.end() && entry->key == key; ++entry)
            chain.emplace_back(&points[entry->index], &bounds[entry->index]);
        stableSortBy(chain, [](const Link& link) { return link.first->time; });
        linkChain(chain, trace, flows);
    }
    trace.flows = FlowTable(flows);
}

}  // namespace zs
