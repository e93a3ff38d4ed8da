#include "core/formats/tracy/wire/gpu.h"

#include <bit>
#include <cmath>

#include "core/base/limits.h"
#include "core/formats/tracy/wire/heritage.h"

namespace zs::tracy::wire {

Nanos Gpu::Timer::scaled(std::uint64_t ticks) const {
    const auto count = static_cast<std::int64_t>(ticks);
    // A double cannot hold the nanoseconds since 1970, which some drivers count.
    if (period == 1) return count;
    const double time = period * static_cast<double>(count);
    return std::abs(time) < kTimeLimit ? static_cast<Nanos>(time) : 0;
}

Nanos Gpu::Timer::timeOf(std::uint64_t ticks) {
    constexpr std::int64_t kLeastFall = std::int64_t{1} << 31;
    const auto count = static_cast<std::int64_t>(ticks);
    if (lastTick >= kLeastFall && count < lastTick - kLeastFall) {
        if (wraps++ == 0) wrapsAt = std::bit_floor(static_cast<std::uint64_t>(lastTick)) * 2;
    }
    lastTick = count;
    const auto since = static_cast<Nanos>(static_cast<std::uint64_t>(scaled(ticks + wraps * wrapsAt)) -
                                          static_cast<std::uint64_t>(gpuAnchor));
    return Welcome::boundedTime(static_cast<double>(since) * slope + static_cast<double>(cpuAnchor));
}

Nanos Gpu::take(const Event& event) {
    Context*& context = byNumber_[event[Field::Context]];
    if (event.kind() == Kind::GpuTime)
        reference_ = (threads_.protocol().gpuTimeDeltas ? reference_ : 0) + event[Field::GpuTime];
    // An on-demand client may announce a context twice.
    if (event.kind() == Kind::GpuContext && (context == nullptr || !context->queues.empty())) {
        limit::require(limit::kTracks, contexts_.size() + 1);
        context = &contexts_.emplace_back();
    }
    if (context == nullptr) {
        threads_.report(problem::kBadValue, "an event of a GPU context that was never announced");
        return 0;
    }
    Timer& timer = context->timer;
    const auto anchor = [&] {
        timer.gpuAnchor = timer.scaled(event[Field::GpuTime]);
        timer.cpuAnchor = welcome_.timeOf(event[Field::Time]);
    };
    switch (event.kind()) {
        case Kind::GpuTime: return takeTime(event, *context);
        case Kind::GpuContextName: context->name = names_.intern(names_.takeText()); break;
        case Kind::GpuContext:
            context->thread = event[Field::Thread];
            context->api =
                event.has(Field::Format) ? event.as<std::uint8_t>(Field::Format) : earlyGpuApi(context->thread);
            timer = {.period = event.has(Field::Value) ? event.as<float>(Field::Value) : 1,
                     .isCalibrated = (event[Field::Flags] & 1) != 0};
            anchor();
            break;
        case Kind::GpuCalibration:
            if (const Nanos before = timer.gpuAnchor; timer.isCalibrated) {
                anchor();
                const auto passed = static_cast<Nanos>(static_cast<std::uint64_t>(timer.gpuAnchor) -
                                                       static_cast<std::uint64_t>(before));
                if (passed != 0)
                    timer.slope = static_cast<double>(event.as<Nanos>(Field::Value)) / static_cast<double>(passed);
            }
            break;
        case Kind::GpuSync:
            if (context->answered < context->asked) {
                context->syncs.push_back(
                    {context->asked, timer.scaled(event[Field::GpuTime]), welcome_.timeOf(event[Field::Time])});
                break;
            }
            if (!timer.isCalibrated) anchor();
            timer.lastTick = 0;
            timer.wraps = 0;
            break;
        default: takeEdge(event, *context);
    }
    return 0;
}

void Gpu::takeEdge(const Event& event, Context& context) {
    const std::uint64_t submitter =
        context.thread != 0 || !threads_.protocol().gpuLanes ? context.thread : event[Field::Thread];
    if (!context.queues.contains(submitter))
        context.queues.emplace(submitter, Queue{threads_.addTrack(TrackKind::Gpu)});
    Queue& queue = context.queues[submitter];
    if (event.kind() == Kind::GpuBegin) {
        const std::uint64_t number = queue.open.emplace_back(queue.count++);
        queue.awaited[number] = {
            .issued = {event.time, kNever}, .ran = {kNever, kNever}, .site = names_.siteOf(event, SiteKind::Gpu)};
        threads_.takeStack(event, [&queue, number](StackId stack) {
            if (const auto zone = queue.awaited.find(number); zone != queue.awaited.end()) zone->second.stack = stack;
        });
    }
    if (queue.open.empty()) return threads_.report(problem::kStrayEnd);
    context.queries[event.has(Field::Query) ? event[Field::Query] : context.asked++] = {submitter, queue.open.back()};
    if (event.kind() == Kind::GpuBegin) return;
    queue.awaited.at(queue.open.back()).issued.end = event.time;
    queue.open.pop_back();
}

std::optional<Gpu::Ran> Gpu::ranOf(Trace& trace, const GpuRecord& record, std::uint64_t number, Nanos lastTime) {
    const std::optional<Zone> zone = gpuZoneOf(trace, record, lastTime, std::nullopt);
    return zone ? std::optional(Ran{zone->range(), number, zone->facts.site, zone->facts.note, zone->unfinished})
                : std::nullopt;
}

Nanos Gpu::takeTime(const Event& event, Context& context) {
    for (; !context.syncs.empty() && context.syncs.front().firstQuery <= context.answered; context.syncs.pop_front()) {
        context.timer.gpuAnchor = context.syncs.front().gpu;
        context.timer.cpuAnchor = context.syncs.front().cpu;
    }
    const Nanos time = context.timer.timeOf(reference_);
    const auto query = context.queries.extract(event.has(Field::Query) ? event[Field::Query] : context.answered++);
    if (!query) {
        threads_.report(problem::kBadValue, "a GPU time for no zone");
        return 0;
    }
    const auto [submitter, number] = query.mapped();
    Queue& queue = context.queues.at(submitter);
    GpuRecord& zone = queue.awaited.at(number);
    (zone.ran.start == kNever ? zone.ran.start : zone.ran.end) = time;
    if (zone.ran.end == kNever) return time;
    // Both of its queries are answered, and the second was asked as it ended.
    zone.thread = threads_.knownTrackOf(submitter);
    queue.zones.push(ranOf(builder_.trace(), zone, number, time).value());
    queue.now = zone.ran.start;
    queue.awaited.erase(number);
    return time;
}

void Gpu::write(Nester& nester, const Ran& ran) {
    nester.add({.start = ran.time.start,
                .duration = ran.time.length(),
                .facts = {.site = ran.site, .note = ran.note},
                .unfinished = ran.unfinished});
}

std::size_t Gpu::settle() {
    std::size_t work = 0;
    for (Context& context : contexts_) {
        for (auto& entry : context.queues) {
            Queue& queue = entry.second;
            work += queue.zones.settle([&](const Ran& ran) { return ran.time.start < queue.now - kSystemWait; });
            work += queue.zones.catchUp(
                builder_.blocks(), [&](BlockStore& store) { return Nester(store, queue.track); }, write);
        }
    }
    return work;
}

void Gpu::addTo(Snapshot& snapshot) const {
    for (const Context& context : contexts_) {
        for (const auto& [tid, queue] : context.queues) {
            const TrackId submitter = snapshot.knownThread(tid);
            snapshot.trace.tracks[raw(queue.track)].name =
                gpuTitle(snapshot, context.name, context.api, context.queues.size() > 1 ? submitter : TrackId::None);
            std::vector<Ran> unended;
            for (auto zone = queue.awaited.begin(); snapshot.isFinal && zone != queue.awaited.end(); ++zone) {
                GpuRecord record = zone->second;
                record.thread = submitter;
                if (const auto ran = ranOf(snapshot.trace, record, zone->first, snapshot.lastTime))
                    unended.push_back(*ran);
            }
            const auto make = [track = queue.track](BlockStore& store) { return Nester(store, track); };
            snapshot.addLanes(queue.track,
                              queue.zones.snapshot(snapshot.builder.blocks(), unended, make, write).finish());
        }
    }
}

void Gpu::inherit(const Gpu& older, Heritage& heritage) {
    reference_ = older.reference_;
    for (std::size_t number = 0; number < byNumber_.size(); ++number) {
        const Context* const from = older.byNumber_[number];
        if (from == nullptr) continue;
        Context& context =
            *(byNumber_[number] = &contexts_.emplace_back(Context{static_cast<const ContextState&>(*from)}));
        context.name = heritage(from->name);
        const auto carry = [&](std::uint64_t submitter, std::uint64_t zone) {
            GpuRecord& record = context.queues.at(submitter).awaited[zone] =
                from->queues.at(submitter).awaited.at(zone);
            record.site = heritage(record.site);
            record.stack = heritage(record.stack);
        };
        for (const auto& [submitter, queue] : from->queues) {
            context.queues.emplace(
                submitter, Queue{.track = threads_.addTrack(TrackKind::Gpu), .open = queue.open, .count = queue.count});
            for (const std::uint64_t zone : queue.open) carry(submitter, zone);
        }
        for (const auto& [query, zone] : from->queries) carry(zone.first, zone.second);
    }
}

}  // namespace zs::tracy::wire
