#pragma once

#include "core/builder/trace_builder.h"

namespace zs {

/// Translates the ids and times of one trace into those of another that is being built. What an id stands for is
/// copied when it is first asked for, so the new trace gets nothing that it does not use.
class IdMap {
public:
    IdMap(const Trace& from, TraceBuilder& builder, Nanos shift);

    /// Tracks and system threads that were not mapped become None.
    void map(TrackId from, TrackId to) { tracks_[raw(from)] = to; }
    void map(SystemThreadId from, SystemThreadId to) { threads_[raw(from)] = to; }

    StringId operator()(StringId id);
    StackId operator()(StackId id);
    SiteId operator()(SiteId id);
    NoteId operator()(NoteId id);
    ArgsId operator()(ArgsId id);
    Ident operator()(const Ident& ident) { return {ident.number, (*this)(ident.text), ident.isText}; }
    TrackId operator()(TrackId id) const { return id == TrackId::None ? id : tracks_[raw(id)]; }
    SystemThreadId operator()(SystemThreadId id) const { return id == SystemThreadId::None ? id : threads_[raw(id)]; }
    Nanos operator()(Nanos time) const { return time + shift_; }
    TimeRange operator()(TimeRange time) const { return {time.start + shift_, time.end + shift_}; }
    Life operator()(const Life& life) const {
        return {life.start ? std::optional(*life.start + shift_) : std::nullopt,
                life.end ? std::optional(*life.end + shift_) : std::nullopt};
    }

    void translate(auto&... ids) { ((ids = (*this)(ids)), ...); }
    [[nodiscard]] bool wasUsed(StringId id) const { return strings_[raw(id)] != StringId::Empty; }

private:
    const Trace& from_;
    TraceBuilder& builder_;
    Nanos shift_;
    std::vector<StringId> strings_;
    std::vector<StackId> stacks_;
    std::vector<SiteId> sites_;
    std::vector<TrackId> tracks_;
    std::vector<SystemThreadId> threads_;
};

}  // namespace zs
