#include "core/formats/tracy/wire/threads.h"

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace zs::tracy::wire {
namespace {

constexpr ProblemKind kBackwards{
    "time_ran_backwards", translatable("Zone edges that came before the last one on their thread were moved up to it")};

/// A copy of `lane` with the duplicates replaced, if it has any.
Lane withoutDuplicates(Lane lane, const Map<SiteId, SiteId>& duplicates, BlockStore& store) {
    bool hasAny = false;
    for (std::uint32_t number = 0; !duplicates.empty() && !hasAny && number < lane.blockCount(); ++number) {
        const ZoneBlock block = lane.block(number);
        for (ZoneIndex index = 0; index < block.size(); ++index)
            hasAny = hasAny || duplicates.contains(block.site(index));
    }
    if (!hasAny) return lane;
    LaneWriter writer(store, lane.track(), lane.depth());
    for (std::uint32_t number = 0; number < lane.blockCount(); ++number) {
        const ZoneBlock block = lane.block(number);
        for (ZoneIndex index = 0; index < block.size(); ++index) {
            Zone zone = block.zone(index);
            if (const auto first = duplicates.find(zone.facts.site); first != duplicates.end())
                zone.facts.site = first->second;
            writer.append(zone);
        }
    }
    return writer.finish();
}

}  // namespace

Threads::Thread& Threads::threadOf(std::uint64_t tid, bool isFiber) {
    if (const auto known = byTid_.find(tid); known != byTid_.end()) return *known->second;
    if (!isFiber) names_.questions.ask(Query::ThreadName, tid);
    const TrackId track = addTrack(TrackKind::Thread);
    return *(byTid_[tid] = &threads_.emplace_back(Thread{tid, track, StackWriter(builder_.blocks(), track)}));
}

TrackId Threads::addTrack(TrackKind kind) {
    // Each thread may get a second track, for its samples.
    limit::require(limit::kTracks, 2 * tracks_.size() + 2);
    tracks_.push_back(kind);
    return static_cast<TrackId>(tracks_.size() - 1);
}

TrackId Threads::trackOf(std::uint64_t tid) { return threadOf(tid).track; }

Threads::Thread& Threads::findCurrent() {
    Thread& thread = threadOf(currentTid_);
    return *(current_ = thread.inFiber != nullptr ? thread.inFiber : &thread);
}

void Threads::reportBackwards() { report(kBackwards); }

Threads::StackSlot* Threads::slotOf(const Event& event) {
    if ((event.layout->takes & TakesSerialStack) != 0) return &serialStack_;
    if ((event.layout->takes & TakesThreadStack) == 0) return nullptr;
    // A serial event does not come among its thread's own.
    return &(event.layout->clock == Clock::Serial ? threadOf(event[Field::Thread]) : current()).stack;
}

void Threads::fill(StackSlot& slot) {
    slot.stack = names_.stackOf(names_.takeFrames());
    if (slot.awaiter) std::exchange(slot.awaiter, {})(slot.stack);
}

void Threads::takeZoneStack(const Event& event) {
    takeStack(event, [this](StackId stack) {
        if (Details* const details = detailsOfZone()) details->note.stack = stack;
    });
}

bool Threads::awaitsZoneEnds() const {
    return !crash_ && std::ranges::any_of(threads_, [](const Thread& thread) { return thread.zones.depth() > 0; });
}

void Threads::take(const Event& event) {
    switch (event.kind()) {
        case Kind::ThreadContext: return switchTo(event[Field::Thread]);
        case Kind::ThreadStack: return fill(current().stack);
        case Kind::SerialStack: return fill(serialStack_);
        case Kind::Message: return takeMessage(event);
        case Kind::Sample:
        case Kind::WaitSample: return takeSample(event);
        case Kind::FiberEnter:
        case Kind::FiberLeave: return switchFiber(event);
        case Kind::ThreadGroup:
            if (const auto known = byTid_.find(event[Field::Thread]); known != byTid_.end())
                known->second->group = event.as<std::int32_t>(Field::Value);
            return;
        case Kind::CrashReport:
            names_.questions.ask(Query::String, event[Field::Name]);
            crash_ = {{.time = welcome_.timeOf(event[Field::Time]), .thread = current().track}, event[Field::Name]};
            return takeStack(event, [this](StackId stack) { crash_->first.stack = stack; });
        default: return describeZone(event);
    }
}

Threads::Details* Threads::detailsOfZone() {
    Thread& thread = current();
    const std::size_t depth = thread.zones.depth();
    if (depth == 0) return nullptr;
    if (thread.details.empty() || thread.details.back().depth != depth) thread.details.push_back({.depth = depth});
    return &thread.details.back();
}

NoteId Threads::noteOf(TraceBuilder& builder, const Details& details) const {
    ZoneNote note = details.note;
    note.text = builder.internBytes(details.text, names_.offset);
    return builder.note(note);
}

void Threads::describeZone(const Event& event) {
    Details* const details = detailsOfZone();
    if (details == nullptr) return report(problem::kBadValue, "text, a name or a colour for a zone, outside any zone");
    const auto addLine = [&](const std::string& line) { appendItem(details->text, "\n", line); };
    const std::uint64_t value = event[Field::Value];
    if (event.kind() == Kind::ZoneText) addLine(names_.takeText());
    if (event.kind() == Kind::ZoneValue)
        addLine(protocol_.valuesInHex ? fmt::format("{0} [0x{0:x}]", value) : std::to_string(value));
    if (event.kind() == Kind::ZoneColor) details->note.color = colorOrNone(event.as<std::uint32_t>(Field::Color));
    if (event.kind() != Kind::ZoneName) return;
    const StringId name = names_.intern(names_.takeText());
    details->note.label =
        name == StringId::Empty ? SiteId::None : builder_.site(Site{.name = name, .kind = SiteKind::Label});
}

void Threads::takeMessage(const Event& event) {
    constexpr std::uint32_t kWhite = 0xFFFFFF;  // which Tracy cannot tell from no colour
    Message message{.time = event.time, .thread = current().track};
    if (event.has(Field::Name)) names_.questions.ask(Query::String, event[Field::Name]);
    else message.text = names_.intern(names_.takeText());
    if (event.has(Field::Color) && event[Field::Color] != kWhite)
        message.color = Color::fromRgb(event.as<std::uint32_t>(Field::Color));
    if (event.has(Field::Meta)) {
        message.fromProfiler = (event[Field::Meta] & 0xF) != 0;
        message.severity = std::min(static_cast<Severity>(event[Field::Meta] >> 4), Severity::Fatal);
    }
    const std::size_t index = messages_.push({message, event[Field::Name]});
    takeStack(event, [this, index](StackId stack) { messages_[index].message.stack = stack; });
}

void Threads::takeSample(const Event& event) {
    constexpr std::size_t kMostFrames = 1024;
    Thread& thread = threadOf(event[Field::Thread]);
    std::vector<std::uint64_t> frames = names_.takeFrames();
    const bool isSecondHalf = event.time != 0 && !thread.samples.empty() && thread.samples.back().time == event.time;
    if (isSecondHalf && thread.lastFrames.size() < kMostFrames)
        frames.insert(frames.begin(), thread.lastFrames.begin(), thread.lastFrames.end());
    const Sample sample{event.time, names_.stackOf(frames)};
    if (isSecondHalf) thread.samples[thread.samples.size() - 1] = sample;
    else thread.samples.push(sample);
    if (event.kind() == Kind::WaitSample) thread.waitSamples.push(sample);
    thread.lastFrames = std::move(frames);
}

void Threads::switchFiber(const Event& event) {
    constexpr std::uint64_t kFirstFiberTid = std::uint64_t{1} << 32;
    Thread* fiber = nullptr;
    if (event.kind() == Kind::FiberEnter) {
        const auto [entry, isNew] = fibers_.try_emplace(event[Field::Name]);
        if (isNew) {
            entry->second = &threadOf(kFirstFiberTid + fibers_.size() - 1, true);
            entry->second->fiberName = event[Field::Name];
            entry->second->group = event.as<std::int32_t>(Field::Value);
            names_.questions.ask(Query::FiberName, event[Field::Name]);
        }
        fiber = entry->second;
    }
    Thread& host = threadOf(event[Field::Thread]);
    if (host.inFiber != nullptr) host.inFiber->fiberRuns[host.inFiber->fiberRuns.size() - 1].end = event.time;
    if (fiber != nullptr)
        fiber->fiberRuns.push(
            {.ready = event.time, .start = event.time, .reason = RunRecord::kFiber, .host = host.track});
    host.inFiber = fiber;
    current_ = nullptr;
}

void Threads::addZones(Snapshot& snapshot, const Thread& thread) const {
    StackWriter zones(thread.zones, snapshot.builder.blocks());
    if (snapshot.isFinal) snapshot.trace.problems.report(problem::kUnfinishedZone, std::nullopt, {}, zones.depth());
    for (auto details = thread.details.rbegin(); zones.depth() > 0; zones.close()) {
        Zone& zone = zones.innermost();
        zone.duration = snapshot.lastTime - zone.start;
        zone.unfinished = true;
        if (details != thread.details.rend() && details->depth == zones.depth())
            zone.facts.note = noteOf(snapshot.builder, *details++);
    }
    std::vector<Lane> lanes;
    zones.finish(lanes);
    for (Lane& lane : lanes)
        lane = withoutDuplicates(std::move(lane), snapshot.duplicateSites, snapshot.builder.blocks());
    snapshot.builder.addLanes(thread.track, std::move(lanes));
}

void Threads::addThreads(Snapshot& snapshot) {
    snapshot.threadNames = names_.threadNames;
    snapshot.systemNames = names_.systemNames;
    auto next = threads_.begin();
    for (const TrackKind kind : tracks_) {
        if (kind != TrackKind::Thread) {
            snapshot.builder.addTrack(kind, snapshot.process);
            continue;
        }
        const Thread& thread = *next++;
        if (thread.fiberName)
            snapshot.threadNames[thread.tid] = names_.textAt(*thread.fiberName, false).value_or(StringId::Empty);
        Track& track = snapshot.trace.tracks[raw(snapshot.threadOf(thread.tid))];
        track.isFiber = thread.fiberName.has_value();
        track.sortIndex = thread.group;
        addZones(snapshot, thread);
        if (thread.fiberName) addSchedule(snapshot, thread.track, thread.fiberRuns);
    }
    for (auto [message, address] : messages_) {
        if (address != 0) message.text = *names_.textAt(address, true);
        snapshot.builder.addMessage(message);
    }
    if (!crash_) return;
    Crash crash = crash_->first;
    crash.reason = *names_.textAt(crash_->second, true);
    snapshot.trace.tables[kCrashes].push(crash);
}

void Threads::addSamples(Snapshot& snapshot) {
    for (const Thread& thread : threads_) {
        BigVector<Sample> waiting(thread.waitSamples.begin(), thread.waitSamples.end());
        const Strip& running = snapshot.trace.track(thread.track).schedule.running;
        for (std::size_t index = 0; welcome_.hidesWaitSamples && index < thread.samples.size(); ++index) {
            const Sample& sample = thread.samples[index];
            const ZoneIndex run = running.lane().firstStartingFrom(sample.time);
            if (run < running.size() && running.range(run).start == sample.time) waiting.push_back(sample);
        }
        tracy::addSamples(snapshot, thread.track, {thread.samples.begin(), thread.samples.end()}, std::move(waiting));
    }
}

}  // namespace zs::tracy::wire
