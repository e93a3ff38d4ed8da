#pragma once

#include <map>

#include "core/sql/list_table.h"
#include "core/sql/slice_ids.h"
#include "core/sql/time_order.h"

namespace zs::sql {

struct NamedArg {
    std::string_view key;
    ArgValue value;
};

/// The tables over one trace, and the ids by which they refer to each other.
/// As in Perfetto, utid 0 and upid 0 are the idle task's.
struct Catalog {
    Catalog(const Trace& source, bool forLibrary);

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

    [[nodiscard]] Value valueOf(ArgValue value) const;

    /// Numbers the arguments of `count` things on from the last, and returns the first one's `arg_set_id`.
    std::uint64_t addArgSets(std::size_t count, std::function<std::vector<NamedArg>(std::size_t)> argsOf);
    [[nodiscard]] std::vector<NamedArg> argsOf(std::uint64_t set) const;
    [[nodiscard]] std::vector<NamedArg> listOf(ArgsId args) const;
    /// The number that `slices` has for an id.
    std::int64_t sliceRow(std::int64_t id) { return orders.empty() ? id : orders.at("slice").rowOf(id); }

    const Trace& trace;
    bool isForLibrary;  ///< Ids follow time, and a track's owner is among its arguments, as Perfetto's library expects.
    SliceIds slices;
    std::uint64_t argSetCount = 0;
    std::map<std::uint64_t, std::function<std::vector<NamedArg>(std::size_t)>> argSets;  ///< By the first id.
    TimeOrders orders;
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

}  // namespace zs::sql
