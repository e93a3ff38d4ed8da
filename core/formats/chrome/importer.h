#pragma once

#include <map>

#include "core/builder/trace_builder.h"
#include "core/formats/chrome/batch.h"
#include "core/formats/chrome/profiles.h"
#include "core/formats/chrome/stack_frames.h"
#include "core/formats/chrome/thread_states.h"

namespace zs::chrome {

/// Gives parsed events their meaning, a batch at a time and in file order.
class Importer {
public:
    explicit Importer(TraceBuilder& builder) : builder_(builder), stackFrames_(builder) {}

    void import(const Batch& batch);
    void defineStackFrames(const Batch& table) { stackFrames_.define(table); }
    /// The members of the file's `metadata`.
    void describeRecording(const Batch& members);
    void finish(const std::stop_token& stop);

    [[nodiscard]] Problems& problems() { return builder_.trace().problems; }
    /// Whether any object was an event: other JSON may have a key named `ph` too.
    [[nodiscard]] bool sawEvent() const { return sawEvent_; }

private:
    struct KnownThread {
        BatchIdent pid;
        BatchIdent tid;
        TrackId track = TrackId::None;
    };

    /// The zones that began last, one after the other, at one time on one thread.
    struct Begun {
        TrackId thread = TrackId::None;
        TrackId track = TrackId::None;
        Nanos time = 0;
        std::vector<SiteId> sites;
        bool takesFlows = false;  ///< The last is still the last event of a zone.
    };

    void importEvent(const Event& event);
    /// Takes the zone off its thread, or marks its site, if it only sums up others.
    void setSummaryApart(const Event& event, TrackId& track, ZoneFacts& facts);
    void noteBegin(TrackId thread, TrackId track, Nanos time, SiteId site);
    void sample(const Event& event);
    void zone(const Event& event, StagedEvent::Kind kind);
    void asyncEdge(const Event& event, bool isBegin);
    void message(const Event& event, StringId text);
    void asyncStep(const Event& event);
    void threadState(const Event& event);
    void counter(const Event& event);
    void flow(const Event& event, FlowPoint::Role role);
    void boundFlow(const Event& event, TrackId track, SiteId site, FlowPoint::Binding binding);
    void metadata(const Event& event);
    void reportRepairs(const Event& event);

    [[nodiscard]] std::string_view textOf(TextId id) const { return batch_->text(id).value; }
    StringId stringOf(TextId id);
    StringId keyOf(PathId id);
    Ident identOf(const BatchIdent& ident);
    ProcessId processOf(const Event& event) { return builder_.process(identOf(event.pid)); }
    TrackId threadOf(const Event& event);
    ArgValue valueOf(const BatchArg& arg);
    ArgsId argsOf(const Event& event);
    ZoneFacts factsOf(const Event& event, bool isEnd, TrackId origin);
    Color colorOf(const Event& event);
    StackId stackOf(const Event& event);
    /// A direct member of `args`.
    [[nodiscard]] const BatchArg* findArg(const Event& event, std::string_view key) const;
    [[nodiscard]] std::uint64_t idKey(const Event& event, bool isFlow);

    TraceBuilder& builder_;
    StackFrames stackFrames_;
    Profiles profiles_{builder_};
    ThreadStates states_{builder_};
    bool sawEvent_ = false;
    std::vector<std::pair<Ident, StringId>> namesWithoutTid_;
    std::map<std::pair<TrackId, StringId>, TrackId> summaryTracks_;  // by stream and category
    Begun begun_;
    std::optional<std::pair<TrackId, Nanos>> lastInstant_;  // unless a zone has begun or ended since

    // What the ids of the batch at hand stand for, filled in as they are first used.
    const Batch* batch_ = nullptr;
    std::vector<StringId> strings_;
    std::vector<StringId> keys_;
    std::array<KnownThread, 64> threads_;
    std::optional<PathId> colorPath_;
    std::vector<Arg> args_;
};

}  // namespace zs::chrome
