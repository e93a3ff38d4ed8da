#pragma once

#include "core/build/trace_builder.h"
#include "core/formats/chrome/batch.h"
#include "core/formats/chrome/stack_frames.h"

namespace zs::chrome {

/// Gives parsed events their meaning, a batch at a time and in file order.
class Importer {
public:
    explicit Importer(TraceBuilder& builder) : builder_(builder), stackFrames_(builder) {}

    void import(const Batch& batch);
    void defineStackFrames(const Batch& table) { stackFrames_.define(table); }
    void finish();

    [[nodiscard]] Problems& problems() { return builder_.trace().problems; }
    /// How many objects had a phase.
    [[nodiscard]] std::uint64_t eventCount() const { return eventCount_; }

private:
    struct KnownThread {
        BatchIdent pid;
        BatchIdent tid;
        TrackId track = TrackId::None;
    };

    void importEvent(const Event& event);
    void zone(const Event& event, StagedEvent::Kind kind);
    void asyncEdge(const Event& event, bool isBegin);
    void message(const Event& event, StringId text);
    void asyncStep(const Event& event);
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
    [[nodiscard]] std::uint64_t idKey(const Event& event, TextId name);

    TraceBuilder& builder_;
    StackFrames stackFrames_;
    std::uint64_t eventCount_ = 0;
    std::vector<std::pair<Ident, StringId>> namesWithoutTid_;

    // What the ids of the batch at hand stand for, filled in as they are first used.
    const Batch* batch_ = nullptr;
    std::vector<StringId> strings_;
    std::vector<StringId> keys_;
    std::array<KnownThread, 64> threads_;
    std::optional<PathId> colorPath_;
    std::vector<Arg> args_;
};

}  // namespace zs::chrome
