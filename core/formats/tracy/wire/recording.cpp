#include "core/formats/tracy/wire/recording.h"

#include <fmt/core.h>

#include "core/formats/tracy/wire/event_table.h"
#include "core/formats/tracy/wire/resources.h"

namespace zs::tracy::wire {
namespace {

constexpr ProblemKind kGarbled{"damaged_data",
                               translatable("The program sent what cannot be read; what came before was kept")};
constexpr ProblemKind kCutShort{"cut_off",
                                translatable("The capture ended before the program did; what had come was kept")};

}  // namespace

struct Recording::Parts {
    Parts(const Protocol& protocol, const Welcome& welcome, TraceBuilder& builder, Names& names)
        : threads(protocol, welcome, builder, names),
          gpu(welcome, names, threads),
          resources(welcome, names, threads),
          frames(welcome, names, threads),
          switches(names, threads) {}

    Threads threads;
    Gpu gpu;
    Resources resources;
    FrameMarks frames;
    Switches switches;
};

Recording::Recording(const Protocol& protocol)
    : protocol_(protocol), events_(eventsOf(protocol)), framing_(protocol), names_(protocol, builder_) {}

Recording::~Recording() = default;

bool Recording::awaitsZoneEnds() const { return parts_->threads.awaitsZoneEnds(); }

std::uint64_t Recording::zoneCount() const { return parts_->threads.zoneCount(); }

void Recording::reportCut(std::string_view why) { builder_.trace().problems.report(kCutShort, framing_.offset(), why); }

void Recording::take(std::string_view bytes) {
    framing_.append(bytes);
    try {
        if (!welcome_) {
            welcome_ = framing_.takeWelcome();
            if (!welcome_) return;
            parts_ = std::make_unique<Parts>(protocol_, *welcome_, builder_, names_);
            lastTime_ = std::max({Nanos{0}, welcome_->timeOf(welcome_->readyTick),
                                  welcome_->program.onDemand ? welcome_->timeOf(welcome_->connectedTick) : 0});
        }
        for (names_.offset = framing_.offset(); const auto frame = framing_.takeFrame();
             names_.offset = framing_.offset())
            takeFrame(*frame);
    } catch (const Error& error) {
        builder_.trace().problems.report(kGarbled, names_.offset, error.what());
        throw;
    }
}

void Recording::takeFrame(std::string_view frame) {
    const Welcome& welcome = *welcome_;
    Threads& threads = parts_->threads;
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
        if (ignoresEvents_ && layout.kind < Kind::Terminate) continue;

        if (layout.clock != Clock::None) {
            std::uint64_t& reference = references_[raw(layout.clock)];
            const std::uint64_t ticks = event[Field::Time];
            reference = (layout.clock == Clock::Absolute ? 0 : reference) + ticks +
                        (static_cast<std::int64_t>(ticks) >= 0 ? layout.timeBias : 0);
            event.time = reference == 0 ? 0 : welcome.timeOf(reference);  // the kernel's events may have no time
            lastTime_ = std::max(lastTime_, event.time);
        }
        if (event.has(Field::Owner)) [[unlikely]]
            threads.switchTo(event[Field::Owner]);
        if (layout.kind == Kind::ZoneBegin) threads.beginZone(event);
        else if (layout.kind == Kind::ZoneEnd) threads.endZone(event);
        else takeOther(event);
    }
}

void Recording::takeOther(const Event& event) {
    const Kind kind = event.kind();
    const auto among = [&](Kind first, Kind last) { return first <= kind && kind <= last; };
    switch (kind) {
        case Kind::Ignored: return;
        case Kind::Terminate: hasTerminated_ = true; return;
        case Kind::AppInfo: appInfo_.push_back(names_.intern(names_.takeText())); return;
        case Kind::HardwareSample: ++hardwareSamples_; return;
        case Kind::GpuNote: return parts_->threads.report(problem::kUnsupported, kGpuNotes);
        case Kind::StackPayload:
        case Kind::ScriptStackPayload:
        case Kind::LocationPayload: return names_.take(event);
        case Kind::ThreadContext: references_[raw(Clock::Thread)] = 0; break;
        default: break;
    }
    if (kind <= Kind::CrashReport) parts_->threads.take(event);
    else if (among(Kind::LockWait, Kind::LockMark)) parts_->resources.takeLockEvent(event);
    else if (among(Kind::PoolName, Kind::FreeAll)) parts_->resources.takeMemoryEvent(event);
    else if (among(Kind::PlotInt, Kind::SystemPower)) parts_->resources.takePlotEvent(event);
    else if (among(Kind::GpuContext, Kind::GpuSync)) lastTime_ = std::max(lastTime_, parts_->gpu.take(event));
    else if (among(Kind::ContextSwitch, Kind::TidToPid)) parts_->switches.take(event);
    else if (among(Kind::FrameMark, Kind::SectionSetup)) parts_->frames.take(event);
    else names_.take(event);
}

Trace Recording::build(bool isFinal) {
    names_.fillIn(isFinal);
    Map<SiteId, SiteId> duplicates = isFinal ? names_.duplicateSites() : Map<SiteId, SiteId>();
    const auto fill = [&](TraceBuilder& builder) {
        Snapshot snapshot(builder);
        snapshot.isFinal = isFinal;
        snapshot.duplicateSites = std::move(duplicates);
        snapshot.lastTime = lastTime_;
        Trace& trace = snapshot.trace;
        trace.isGrowing = !isFinal;
        trace.format = trace.recordedAs = "tracy";
        trace.problems.report(problem::kUnsupported, std::nullopt, kHardwareSamples, hardwareSamples_);
        snapshot.addProperty("Tracy version", protocol_.releases);
        addProgram(snapshot, welcome_->program);
        for (const StringId line : appInfo_) snapshot.addProperty("Program says", std::string(trace.strings[line]));
        parts_->frames.addFrames(snapshot);
        builder.cover(snapshot.firstTime, lastTime_);
        parts_->threads.addThreads(snapshot);
        parts_->switches.addTo(snapshot);
        parts_->threads.addSamples(snapshot);
        parts_->gpu.addTo(snapshot);
        parts_->frames.addSections(snapshot);
        parts_->resources.addTo(snapshot);
    };
    return builder_.snapshot(fill, isFinal ? nullptr : &index_);
}

}  // namespace zs::tracy::wire
