#pragma once

#include "core/builder/trace_builder.h"

namespace zs {

/// Translates the ids and times of one trace into those of another that is being built. What an id stands for is
/// copied when it is first asked for, so the new trace gets nothing that it does not use.
class IdMap {
public:
    IdMap(const Trace& from, TraceBuilder& builder, Nanos shift);

    // A reference to one of these that was not mapped becomes None.
    void map(ProcessId from, ProcessId to) { processes_[raw(from)] = to; }
    void map(TrackId from, TrackId to) { tracks_[raw(from)] = to; }
    void map(SystemThreadId from, SystemThreadId to) { threads_[raw(from)] = to; }

    StringId operator()(StringId id);
    StackId operator()(StackId id);
    SiteId operator()(SiteId id);
    NoteId operator()(NoteId id);
    ArgsId operator()(ArgsId id);
    Ident operator()(const Ident& ident) { return {ident.number, (*this)(ident.text), ident.isText}; }
    std::optional<ProcessId> operator()(ProcessId id) const { return processes_[raw(id)]; }
    TrackId operator()(TrackId id) const { return id == TrackId::None ? id : tracks_[raw(id)]; }
    SystemThreadId operator()(SystemThreadId id) const { return id == SystemThreadId::None ? id : threads_[raw(id)]; }
    Nanos operator()(Nanos time) const { return time + shift_; }
    TimeRange operator()(TimeRange time) const { return {time.start + shift_, time.end + shift_}; }
    Life operator()(const Life& life) const {
        return {life.start ? std::optional(*life.start + shift_) : std::nullopt,
                life.end ? std::optional(*life.end + shift_) : std::nullopt};
    }

    void translate(auto&... ids) { ((ids = (*this)(ids)), ...); }
    /// Translates each column by what it holds. False, with nothing copied, if the row needs what was not mapped.
    bool translateRow(const Schema& schema, Cells& row);
    /// For a row that needs only what was mapped.
    template <class Row>
    Row copyOf(const Row& row) {
        Cells cells = cellsOf(row);
        translateRow(schemaOf<Row>(), cells);
        return rowOf<Row>(cells);
    }
    /// Appends the rows that touch `range`.
    void copyRows(const PackedTable& from, PackedTable& to, TimeRange range);

    [[nodiscard]] bool wasUsed(StringId id) const { return strings_[raw(id)] != StringId::Empty; }

private:
    [[nodiscard]] std::optional<std::int64_t> translated(const ColumnSpec& column, std::int64_t value);
    const Trace& from_;
    TraceBuilder& builder_;
    Nanos shift_;
    BigVector<StringId> strings_;
    BigVector<StackId> stacks_;
    BigVector<SiteId> sites_;
    std::vector<std::optional<ProcessId>> processes_;
    std::vector<TrackId> tracks_;
    std::vector<SystemThreadId> threads_;
};

}  // namespace zs
