#pragma once

#include <map>

#include "core/sql/list_table.h"
#include "core/sql/slice_ids.h"

namespace zs::sql {

/// The tables over one trace, and the ids by which they refer to each other.
/// As in Perfetto, utid 0 and upid 0 are the idle task's.
struct Catalog {
    explicit Catalog(const Trace& source);

    template <class... Arguments>
    ListTable& list(std::string_view name, Arguments&&... arguments) {
        const auto table = std::make_shared<ListTable>(name, std::forward<Arguments>(arguments)...);
        tables.push_back(table);
        return *table;
    }

    [[nodiscard]] Value text(StringId id) const { return textOrNull(trace.strings[id]); }
    /// Of the thread that the track is, or is under.
    [[nodiscard]] Value utid(TrackId track) const;
    [[nodiscard]] Value utid(SystemThreadId thread) const;
    [[nodiscard]] Value upid(ProcessId process) const {
        return trace.process(process).isReal ? whole(raw(process) + 1) : Value();
    }
    /// Counters' tracks follow the others.
    [[nodiscard]] Value counterTrack(std::size_t counter) const { return whole(trace.tracks.size() + counter); }
    /// The functions from the outermost in, with semicolons between.
    [[nodiscard]] Value stack(StackId id) const;

    const Trace& trace;
    SliceIds slices;
    std::vector<std::shared_ptr<Table>> tables;
};

void addSliceTables(Catalog& catalog);
void addArgTable(Catalog& catalog);
void addTrackTables(Catalog& catalog);
void addThreadTables(Catalog& catalog);
void addSchedulingTables(Catalog& catalog);
void addEventTables(Catalog& catalog);
void addSampleTables(Catalog& catalog);
void addDeclaredTables(Catalog& catalog);

/// The CREATE VIEW statements.
std::string viewDefinitions();

}  // namespace zs::sql
