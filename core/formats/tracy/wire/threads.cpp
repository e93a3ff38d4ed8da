#include "core/formats/tracy/wire/threads.h"

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/builder/track_copy.h"
#include "core/formats/tracy/wire/heritage.h"

namespace zs::tracy::wire {
namespace {

constexpr ProblemKind kBackwards{
    "time_ran_backwards", translatable("Zone edges that came before the last one on their thread were moved up to it")};

}  // namespace

Threads::Thread& Threads::threadOf(std::uint64_t tid, bool isFiber) {
    const auto known = byTid_.find(tid);
    Thread* thread = known == byTid_.end() ? nullptr : known->second;
    if (thread == nullptr) {
        if (!isFiber) names_.questions.ask(Query::ThreadName, tid);
        const TrackId track = addTrack(TrackKind::Thread, tid);
        thread = byTid_[tid] = &threads_.emplace_back(Thread{tid, track, StackWriter(builder_.blocks(), track)});
    }
    thread->wasActive = true;
    return *thread;
}

TrackId Threads::addTrack(TrackKind kind, std::uint64_t tid) {
    // Each thread may get a second track, for its samples.
    limit::require(limit::kTracks, 2 * tracks_.size() + 2);
    tracks_.emplace_back(kind, tid);
    return static_cast<TrackId>(tracks_.size() - 1);
}

TrackId Threads::knownTrackOf(std::uint64_t tid) const {
    const auto known = byTid_.find(tid);
    return known == byTid_.end() ? TrackId::None : known->second->track;
}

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
        if (Details* const details = stack == StackId::None ? nullptr : detailsOfZone()) details->note.stack = stack;
    });
}

bool Threads::awaitsStacks() const {
    return serialStack_.awaiter ||
           std::ranges::any_of(threads_, [](const Thread& thread) { return bool(thread.stack.awaiter); });
}

void Threads::giveUpStacks() {
    if (const auto awaiter = std::exchange(serialStack_.awaiter, {})) awaiter(StackId::None);
    for (Thread& thread : threads_) {
        if (const auto awaiter = std::exchange(thread.stack.awaiter, {})) awaiter(StackId::None);
    }
}

bool Threads::awaitsZoneEnds() const {
    return !crash_ && std::ranges::any_of(threads_, [](const Thread& thread) { return thread.zones.depth() > 0; });
}

void Threads::take(const Event& event) {
    switch (event.kind()) {
        case Kind::ThreadContext: return switchTo(event[Field::Thread]);
        case Kind::ThreadStack: return fill(current().stack);
        case Kind::SerialStack: return fill(serialStack_);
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
    if (host.inFiber != nullptr) host.inFiber->fiberRuns.open.back().end = event.time;
    if (fiber != nullptr)
        fiber->fiberRuns.open.push_back(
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
    snapshot.addLanes(thread.track, std::move(lanes));
}

void Threads::addThreads(Snapshot& snapshot) {
    snapshot.threadNames = names_.threadNames;
    snapshot.systemNames = names_.systemNames;
    auto next = threads_.begin();
    for (const auto& [kind, tid] : tracks_) {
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
        if (thread.fiberName) thread.fiberRuns.addTo(snapshot, thread.track, {});
    }
    if (!crash_) return;
    Crash crash = crash_->first;
    crash.reason = *names_.textAt(crash_->second, true);
    snapshot.trace.tables[kCrashes].push(crash);
}

std::size_t Threads::settle(Nanos horizon) {
    std::size_t work = 0;
    for (const auto& [name, fiber] : fibers_) work += fiber->fiberRuns.settle(builder_, horizon, true, {});
    return work;
}

void Threads::inheritZones(const Thread& older, Thread& thread, Heritage& heritage) {
    for (std::size_t depth = 0; depth < older.zones.depth(); ++depth) {
        const Zone& open = older.zones.openAt(depth);
        thread.zones.open(open.start, {.site = heritage(open.facts.site)});
        if (open.childTime == 0) continue;
        thread.zones.open(open.start, {.site = standInSite(builder_, SiteKind::Cpu)}).duration = open.childTime;
        thread.zones.close();
    }
    for (Details& details : thread.details = older.details) {
        details.note.label = heritage(details.note.label);
        details.note.stack = heritage(details.note.stack);
    }
}

void Threads::inherit(const Threads& older, Heritage& heritage) {
    for (const Thread& from : older.threads_) {
        if (!from.wasActive && from.zones.depth() == 0 && !from.fiberName && from.inFiber == nullptr &&
            from.group == 0 && from.stack.stack == StackId::None)
            continue;
        Thread& thread = threadOf(from.tid, from.fiberName.has_value());
        thread.wasActive = false;
        thread.now = from.now;
        thread.stack.stack = heritage(from.stack.stack);
        thread.group = from.group;
        thread.fiberName = from.fiberName;
        if (from.fiberName) fibers_[*from.fiberName] = &thread;
        inheritZones(from, thread, heritage);
    }
    for (const Thread& from : older.threads_) {
        if (from.inFiber != nullptr) byTid_[from.tid]->inFiber = byTid_[from.inFiber->tid];
        if (!from.fiberName) continue;
        RunRecord last = from.fiberRuns.open.back();
        last.host = heritage(last.host);
        byTid_[from.tid]->fiberRuns.open.push_back(last);
    }
    currentTid_ = older.currentTid_;
    serialStack_.stack = heritage(older.serialStack_.stack);
    if (!older.crash_) return;
    const auto& [crash, reason] = *older.crash_;
    crash_ = {{.time = crash.time, .thread = heritage(crash.thread), .stack = heritage(crash.stack)}, reason};
}

}  // namespace zs::tracy::wire
