#pragma once

#include <deque>
#include <functional>

#include "core/formats/tracy/wire/lookout.h"
#include "core/formats/tracy/wire/runs.h"

namespace zs::tracy::wire {

/// The program's threads and fibers, with their zones, which are packed as they end.
/// Tracks are numbered in their order of appearance, so that a new one seldom changes an id.
class Threads {
public:
    Threads(const Protocol& protocol, const Welcome& welcome, TraceBuilder& builder, Names& names, Lookout& lookout)
        : protocol_(protocol), welcome_(welcome), builder_(builder), names_(names), lookout_(lookout) {}

    /// Takes over the open zones, and the threads that did anything in the older one's time.
    void inherit(const Threads& older, Heritage& heritage);

    void beginZone(const Event& event) {
        Thread& thread = current();
        thread.zones.open(inOrder(thread, event.time), {.site = names_.siteOf(event, SiteKind::Cpu)});
        ++zoneCount_;
        if (event.layout->takes != TakesNothing) takeZoneStack(event);
    }
    void endZone(const Event& event) {
        Thread& thread = current();
        if (thread.zones.depth() == 0) [[unlikely]]
            return report(problem::kStrayEnd);
        Zone& zone = thread.zones.innermost();
        zone.duration = inOrder(thread, event.time) - zone.start;
        lookout_.noteZone(zone);
        if (!thread.details.empty() && thread.details.back().depth == thread.zones.depth()) {
            zone.facts.note = noteOf(builder_, thread.details.back());
            thread.details.pop_back();
        }
        thread.zones.close();
    }
    /// Any other event of a thread's.
    void take(const Event& event);

    /// The events that follow are this thread's.
    void switchTo(std::uint64_t tid) {
        currentTid_ = tid;
        current_ = nullptr;
    }
    [[nodiscard]] std::uint64_t currentTid() const { return currentTid_; }
    [[nodiscard]] const Protocol& protocol() const { return protocol_; }

    /// Adds the thread if it is new.
    TrackId trackOf(std::uint64_t tid) { return threadOf(tid).track; }
    /// None if it is no thread of the program's so far.
    [[nodiscard]] TrackId knownTrackOf(std::uint64_t tid) const;
    [[nodiscard]] std::uint64_t tidOf(TrackId thread) const { return tracks_[raw(thread)].second; }
    /// Of the current thread, or the fiber that it is in.
    TrackId currentTrack() { return current().track; }
    /// For one that is no thread's. Each snapshot starts with it, empty.
    TrackId addTrack(TrackKind kind, std::uint64_t tid = 0);
    /// Calls `use` with the event's stack, or with none: now, or when it comes, if it is sent after.
    template <class Use>
    void takeStack(const Event& event, const Use& use) {
        StackSlot* const slot = slotOf(event);
        if (slot == nullptr) return use(StackId::None);
        if (protocol_.stacksComeFirst) return use(std::exchange(slot->stack, {}));
        if (const auto earlier = std::exchange(slot->awaiter, use)) earlier(StackId::None);
    }
    [[nodiscard]] bool awaitsStacks() const;
    /// Those events go without.
    void giveUpStacks();
    void report(const ProblemKind& kind, std::string_view detail = {}) {
        builder_.trace().problems.report(kind, names_.offset, detail);
    }

    [[nodiscard]] std::uint64_t zoneCount() const { return zoneCount_; }
    [[nodiscard]] bool awaitsZoneEnds() const;
    [[nodiscard]] bool hasCrashed() const { return crash_.has_value(); }

    std::size_t settle(Nanos horizon);
    /// Before any other track is added.
    void addThreads(Snapshot& snapshot);

private:
    /// What an open zone has been given.
    struct Details {
        std::size_t depth = 0;
        ZoneNote note;
        std::string text;
    };
    /// Where an event and its stack meet.
    struct StackSlot {
        StackId stack{};
        std::function<void(StackId)> awaiter;
    };
    struct Thread {
        std::uint64_t tid = 0;
        TrackId track{};
        StackWriter zones;
        Nanos now = -kTimeLimit;
        BigVector<Details> details;
        StackSlot stack;
        std::int32_t group = 0;
        Thread* inFiber = nullptr;
        std::optional<std::uint64_t> fiberName;
        Runs fiberRuns;
        bool wasActive = false;
    };

    Thread& current() { return current_ != nullptr ? *current_ : findCurrent(); }
    Thread& findCurrent();
    Thread& threadOf(std::uint64_t tid, bool isFiber = false);
    Nanos inOrder(Thread& thread, Nanos time) {
        if (time < thread.now) [[unlikely]]
            reportBackwards();
        return thread.now = std::max(thread.now, time);
    }
    void reportBackwards();
    StackSlot* slotOf(const Event& event);
    void fill(StackSlot& slot);
    void takeZoneStack(const Event& event);
    Details* detailsOfZone();
    NoteId noteOf(TraceBuilder& builder, const Details& details) const;
    void describeZone(const Event& event);
    void inheritZones(const Thread& older, Thread& thread, Heritage& heritage);
    void switchFiber(const Event& event);
    void addZones(Snapshot& snapshot, const Thread& thread) const;

    const Protocol& protocol_;
    const Welcome& welcome_;
    TraceBuilder& builder_;
    Names& names_;
    Lookout& lookout_;
    std::vector<std::pair<TrackKind, std::uint64_t>> tracks_;  // and a thread's id
    std::deque<Thread> threads_;
    Map<std::uint64_t, Thread*> byTid_;
    Map<std::uint64_t, Thread*> fibers_;
    std::uint64_t currentTid_ = 0;
    Thread* current_ = nullptr;  // or the fiber that it is in; found when first needed
    StackSlot serialStack_;
    std::uint64_t zoneCount_ = 0;
    std::optional<std::pair<Crash, std::uint64_t>> crash_;  // and the address of its reason
};

}  // namespace zs::tracy::wire
