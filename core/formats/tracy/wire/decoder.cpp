#include "core/formats/tracy/wire/decoder.h"

#include <fmt/core.h>

#include "core/formats/tracy/wire/event_table.h"
#include "core/formats/tracy/wire/heritage.h"

namespace zs::tracy::wire {

Decoder::Decoder(const Protocol& protocol, const Welcome& welcome, std::optional<Nanos> since)
    : names(protocol, welcome, builder),
      threads(protocol, welcome, builder, names, lookout),
      protocol_(protocol),
      welcome_(welcome),
      since_(since),
      events_(eventsOf(protocol)),
      now_(std::max({Nanos{0}, welcome.timeOf(welcome.readyTick), this->since()})) {}

Nanos Decoder::startOf(const Welcome& welcome) {
    return welcome.program.onDemand && welcome.program.marksConnection
               ? std::max<Nanos>(welcome.timeOf(welcome.connectedTick), 0)
               : 0;
}

std::unique_ptr<Decoder> Decoder::successor() const {
    std::unique_ptr<Decoder> next(new Decoder(protocol_, welcome_, now_));
    Heritage heritage(names, threads, next->names, next->threads);
    next->names.inherit(heritage);
    next->threads.inherit(threads, heritage);
    next->switches_.inherit(switches_);
    next->gpu_.inherit(gpu_, heritage);
    next->locks_.inherit(locks_, heritage);
    next->pools_.inherit(pools_, heritage);
    next->plots_.inherit(plots_);
    next->frames_.inherit(frames_, heritage);
    next->generation_ = generation_ + 1;
    next->references_ = references_;
    next->parameters = parameters;
    next->hasTerminated = hasTerminated;
    next->appInfo_ = appInfo_;
    return next;
}

void Decoder::take(std::string_view frame, std::uint64_t offset, bool ignoresEvents) {
    names.offset = offset;
    for (const char *at = frame.data(), *const end = at + frame.size(); at != end;) {
        const auto type = static_cast<std::uint8_t>(*at++);
        const EventLayout& layout = events_[type];
        Event event{&layout, at};
        const auto left = static_cast<std::size_t>(end - at);
        const std::uint64_t length = layout.size > left ? 0 : event[Field::Length] + layout.lengthBias;
        if (layout.size + length > left) throw Garbled("an event reaches past the end of its frame");
        if (layout.kind == Kind::Unknown)
            throw Garbled(fmt::format("Tracy {} has no event of type {}", protocol_.releases, type));
        event.bytes = {at + layout.size, length};
        at += layout.size + length;
        if (ignoresEvents && layout.kind < Kind::Terminate) continue;

        if (layout.clock != Clock::None) {
            std::uint64_t& reference = references_[raw(layout.clock)];
            const std::uint64_t ticks = event[Field::Time];
            reference = (layout.clock == Clock::Absolute ? 0 : reference) + ticks +
                        (static_cast<std::int64_t>(ticks) >= 0 ? layout.timeBias : 0);
            event.time = reference == 0 ? 0 : welcome_.timeOf(reference);  // the kernel's events may have no time
            now_ = std::max(now_, event.time);
        }
        if (event.has(Field::Owner)) [[unlikely]]
            threads.switchTo(event[Field::Owner]);
        if (layout.kind == Kind::ZoneBegin) threads.beginZone(event);
        else if (layout.kind == Kind::ZoneEnd) threads.endZone(event);
        else takeOther(event);
    }
    names.fillInSites(false);
    plots_.fillInNames(false);
    // Putting a late record in its place may cost much, so the next time waits until as much has come.
    debt_ -= std::min(debt_, frame.size() / 4);
    if (debt_ == 0) settle(false);
}

void Decoder::takeOther(const Event& event) {
    const Kind kind = event.kind();
    const auto among = [&](Kind first, Kind last) { return first <= kind && kind <= last; };
    switch (kind) {
        case Kind::Ignored: return;
        case Kind::Terminate: hasTerminated = true; return;
        case Kind::AppInfo: appInfo_.emplace_back(builder.trace().strings[names.intern(names.takeText())]); return;
        case Kind::HardwareSample: ++hardwareSamples_; return;
        case Kind::GpuNote: return threads.report(problem::kUnsupported, kGpuNotes);
        case Kind::Message: return messages_.take(event);
        case Kind::Sample:
        case Kind::WaitSample: return samples_.take(event);
        case Kind::Parameter:
            names.questions.ask(Query::String, event[Field::Name]);
            parameters[event.as<std::uint32_t>(Field::Id)] = {event[Field::Name], event.as<std::uint8_t>(Field::Format),
                                                              event.as<std::int32_t>(Field::Value)};
            return;
        case Kind::StackPayload:
        case Kind::ScriptStackPayload:
        case Kind::LocationPayload: return names.take(event);
        case Kind::ThreadContext: references_[raw(Clock::Thread)] = 0; break;
        default: break;
    }
    if (kind <= Kind::CrashReport) threads.take(event);
    else if (among(Kind::LockWait, Kind::LockMark)) locks_.take(event);
    else if (among(Kind::PoolName, Kind::FreeAll)) pools_.take(event);
    else if (among(Kind::PlotInt, Kind::SystemPower)) plots_.take(event);
    else if (among(Kind::GpuContext, Kind::GpuSync)) lastGpuTime_ = std::max(lastGpuTime_, gpu_.take(event));
    else if (among(Kind::ContextSwitch, Kind::TidToPid)) switches_.take(event);
    else if (among(Kind::FrameMark, Kind::SectionSetup)) frames_.take(event);
    else names.take(event);
}

void Decoder::settle(bool isFinal) {
    const Nanos horizon = now_ - kThreadsWait;
    debt_ = names.awaitedStacks() + samples_.settle(names.fillInStacks(isFinal)) + threads.settle(horizon) +
            messages_.settle(horizon) + switches_.settle() + gpu_.settle() + locks_.settle(horizon) + pools_.settle() +
            plots_.settle(horizon) + frames_.settle();
    debt_ *= 4;
}

Trace Decoder::build(bool isFinal) {
    if (isFinal) {
        threads.giveUpStacks();
        names.fillInSites(true);
        plots_.fillInNames(true);
    }
    settle(isFinal);
    Map<SiteId, SiteId> duplicates = isFinal ? names.duplicateSites() : Map<SiteId, SiteId>();
    const auto fill = [&](TraceBuilder& own) {
        Snapshot snapshot(own);
        snapshot.isFinal = isFinal;
        snapshot.duplicateSites = std::move(duplicates);
        snapshot.lastTime = std::max(now_, lastGpuTime_);
        Trace& trace = snapshot.trace;
        trace.isGrowing = !isFinal;
        trace.generation = generation_;
        trace.format = trace.recordedAs = "tracy";
        if (since_) trace.info.excerpt = {*since_, snapshot.lastTime};
        trace.problems.report(problem::kUnsupported, std::nullopt, kHardwareSamples, hardwareSamples_);
        snapshot.addProperty("Tracy version", protocol_.releases);
        addProgram(snapshot, welcome_.program);
        for (const std::string& line : appInfo_) snapshot.addProperty("Program says", line);
        frames_.addFrames(snapshot);
        own.cover(since(), snapshot.lastTime);
        threads.addThreads(snapshot);
        messages_.addTo(snapshot);
        switches_.addTo(snapshot);
        samples_.addTo(snapshot);
        gpu_.addTo(snapshot);
        frames_.addSections(snapshot);
        locks_.addTo(snapshot);
        plots_.addTo(snapshot);
        pools_.addTo(snapshot);
        finishResources(snapshot);
    };
    // A snapshot's own tables are short-lived.
    const Scratch::Use heap(isFinal ? Scratch::current() : nullptr);
    return builder.snapshot(fill, isFinal ? nullptr : &index_);
}

}  // namespace zs::tracy::wire
