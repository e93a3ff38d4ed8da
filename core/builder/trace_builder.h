#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "core/builder/async_pairing.h"
#include "core/builder/flow_binding.h"
#include "core/builder/lane_writer.h"
#include "core/builder/staging.h"
#include "core/model/trace.h"

namespace zs {

/// Events whose begins and ends pair only among themselves. A track may have several strands, and a strand may
/// be filled before its track is known.
enum class StrandId : std::uint32_t {};

/// Where every format's reader puts what it finds, in any order. Sorting, pairing, nesting and indexing
/// happen here, once for all formats. One thread at a time may call it.
class TraceBuilder {
public:
    TraceBuilder();
    ~TraceBuilder();

    /// The trace so far, for the tables that need no building: arguments, stacks, samples, declared tables and
    /// problems.
    [[nodiscard]] Trace& trace() { return trace_; }

    /// `text` must be valid UTF-8.
    StringId intern(std::string_view text);
    /// For a file's own bytes: what is not UTF-8 is replaced, and reported at `offset`.
    StringId internBytes(std::string_view bytes, std::uint64_t offset);
    /// The site of a format whose zones have only a name.
    SiteId site(StringId name) {
        const bool known = raw(name) < siteOfName_.size() && siteOfName_[raw(name)] != SiteId::None;
        return known ? siteOfName_[raw(name)] : addNamedSite(name);
    }
    SiteId site(const Site& site);
    NoteId note(const ZoneNote& note);
    ProcessId process(const Ident& pid);
    TrackId thread(ProcessId process, const Ident& tid);
    CounterId counter(ProcessId process, StringId name);
    TrackId asyncTrack(ProcessId process, StringId name);
    /// Ask for it only when there is a sample to add.
    SampleSetId sampleSet(const SampleSet& set);
    // These always add, where those above first look for an equal one.
    TrackId addTrack(TrackKind kind, ProcessId process, StringId name = {});
    ProcessId addProcess(const Process& process);
    CounterId addCounter(Counter counter);

    /// Where lanes and strips that a reader packs itself are written.
    [[nodiscard]] BlockStore& blocks() { return blocks_; }
    /// Lanes that are already packed. They are drawn above any zones staged for the track.
    void addLanes(TrackId track, std::vector<Lane> lanes);
    /// Widens the trace's bounds. Zones, messages and counters do that themselves.
    void cover(Nanos start, Nanos end) {
        bounds_.start = std::min(bounds_.start, start);
        bounds_.end = std::max(bounds_.end, end);
    }

    /// Of all that was added so far.
    [[nodiscard]] TimeRange bounds() const { return bounds_; }

    void stage(TrackId track, const StagedEvent& event) { stage(ownStrands_[raw(track)], event); }
    StrandId addStrand();
    void stage(StrandId strand, const StagedEvent& event);
    /// A thread's strands nest into each other by time. Those of a Custom track stay apart, and share its rows.
    void attach(StrandId strand, TrackId track) { strandsOf_[raw(track)].push_back(strand); }
    /// How long its thread had run when a zone began.
    void addThreadTime(TrackId track, ThreadTime time) { addThreadTime(ownStrands_[raw(track)], time); }
    void addThreadTime(StrandId strand, ThreadTime time) {
        if (time.ran >= 0) threadTimes_[strand].push(time);
    }
    void addAsyncEdge(const AsyncEdge& edge);
    void addFlowPoint(const FlowPoint& point) { flowPoints_.push_back(point); }
    void addMessage(const Message& message);
    [[nodiscard]] MessageIndex messageCount() const { return static_cast<MessageIndex>(trace_.messages.size()); }
    void addCounterPoint(CounterId counter, SeriesPoint point);

    /// Builds the lanes and indexes, on all cores. The builder is spent afterwards.
    Trace finish(const std::stop_token& stop);
    /// For a trace that still grows: builds one from what `fill` gives to another builder, which starts with this
    /// one's strings, sites, notes, stacks, information and problems, and forks of its blocks and tables. The first
    /// four are lent, so ids mean the same in every snapshot. Without `index`, all zones are read.
    Trace snapshot(const std::function<void(TraceBuilder&)>& fill, GrowingNameIndex* index);

private:
    struct Names;
    struct Lookups;

    SiteId addNamedSite(StringId name);
    void swapNames(TraceBuilder& other);
    void addDerivedZones(const std::stop_token& stop);
    Trace build(const std::stop_token& stop, GrowingNameIndex* index);
    void buildLanes(const std::stop_token& stop);
    /// Returns the number that each had before; nothing if none moved.
    BigVector<MessageIndex> sortMessages();
    void stageAsyncZones();
    void buildCounters();

    Trace trace_;
    BlockStore blocks_{*trace_.zoneBytes};
    std::uint64_t sharedBytes_ = 0;  // of the blocks, with the builder that this one makes a snapshot of
    std::unique_ptr<Names> names_;
    std::unique_ptr<Lookups> lookups_;
    BigVector<SiteId> siteOfName_;
    TimeRange bounds_{kTimeLimit, -kTimeLimit};
    std::vector<StagedTrack> staged_;  // by strand
    std::vector<StrandId> ownStrands_;  // by track
    std::vector<std::vector<StrandId>> strandsOf_;
    std::vector<std::vector<Lane>> lanes_;
    BigMap<StrandId, Table<ThreadTime>> threadTimes_;
    BigVector<AsyncEdge> asyncEdges_;
    BigVector<FlowPoint> flowPoints_;
    std::vector<BigVector<SeriesPoint>> counterPoints_;
};

}  // namespace zs
