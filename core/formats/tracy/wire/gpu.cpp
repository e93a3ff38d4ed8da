#include "core/formats/tracy/wire/gpu.h"

#include <bit>
#include <cmath>

#include "core/base/limits.h"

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
        queue.open.push_back(queue.zones.push(
            {.issued = {event.time, kNever}, .ran = {kNever, kNever}, .site = names_.siteOf(event, SiteKind::Gpu)}));
        threads_.takeStack(event, [zone = &queue.zones[queue.open.back()]](StackId stack) { zone->stack = stack; });
    }
    if (queue.open.empty()) return threads_.report(problem::kStrayEnd);
    GpuRecord& zone = queue.zones[queue.open.back()];
    context.queries[event.has(Field::Query) ? event[Field::Query] : context.asked++] = &zone;
    if (event.kind() == Kind::GpuBegin) return;
    zone.issued.end = event.time;
    queue.open.pop_back();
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
    GpuRecord* const zone = query.mapped();
    return (zone->ran.start == kNever ? zone->ran.start : zone->ran.end) = time;
}

void Gpu::addTo(Snapshot& snapshot) const {
    for (const Context& context : contexts_) {
        for (const auto& [tid, queue] : context.queues) {
            const TrackId submitter = snapshot.knownThread(tid);
            snapshot.trace.tracks[raw(queue.track)].name =
                gpuTitle(snapshot, context.name, context.api, context.queues.size() > 1 ? submitter : TrackId::None);
            for (GpuRecord zone : queue.zones) {
                if (!snapshot.isFinal && (zone.ran.end == kNever || zone.issued.end == kNever)) continue;
                if (const auto first = snapshot.duplicateSites.find(zone.site); first != snapshot.duplicateSites.end())
                    zone.site = first->second;
                zone.thread = submitter;
                addGpuZone(snapshot, queue.track, zone, std::nullopt);
            }
        }
    }
}

}  // namespace zs::tracy::wire
