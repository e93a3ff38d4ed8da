#pragma once

#include "core/analysis/busy.h"
#include "core/analysis/calls/branches.h"
#include "core/analysis/explain/outliers.h"
#include "core/analysis/groups.h"
#include "core/analysis/locks.h"
#include "core/analysis/memory.h"
#include "core/analysis/samples.h"
#include "core/analysis/statistics.h"
#include "core/report/result_table.h"

// The table of each analysis. Row n of a table is item n of its data.
namespace zs::report {

/// `launched` is by site, from launchedBySite(). Without it there is no such column.
ResultTable statisticsTable(const Trace& trace, const Families& families, RowSource<SiteFigures> rows,
                            std::span<const Nanos> launched = {});
ResultTable sampledFunctionTable(const Trace& trace, RowSource<SampledFunction> rows, const SampleSet& set);
/// A profile with no times has each stack once, however often it was caught, so its counts are of stacks.
const char* countTitleOf(const SampleSet& set);
/// `figures` has an item for each of the trace's locks.
ResultTable lockTable(const Trace& trace, std::span<const LockStatistics> figures);
/// Shares are of `range`.
ResultTable loadTable(const Trace& trace, RowSource<TrackLoad> rows, TimeRange range);
ResultTable gapTable(RowSource<TimeRange> rows);

ResultTable nameTable(const Trace& trace, RowSource<SiteTotal> rows);
/// What the group's zones have in common.
std::string groupLabel(const Trace& trace, const Groups& groups, const Group& group);
/// A cell of `median_ns` or `max_ns` reads all the zones of its group.
ResultTable groupTable(const Trace& trace, const Groups& groups);
ResultTable matchTable(const Trace& trace, RowSource<Match> rows);
ResultTable outlierTable(const Trace& trace, RowSource<Outlier> rows);

struct CallRow {
    Branch branch;
    std::size_t depth = 0;
    std::vector<StringId> origins;  ///< As originsOf() gives them.
};
ResultTable callTable(const Trace& trace, RowSource<CallRow> rows, SampleUnit unit);
/// How a weight in that unit is shown.
ColumnType typeOf(SampleUnit unit);

/// `withArgs` adds each message's arguments to its text.
ResultTable messageTable(const Trace& trace, RowSource<MessageIndex> rows, bool withArgs);
ResultTable allocationTable(const Trace& trace, const Allocations& found);
ResultTable allocationTreeTable(const Trace& trace, RowSource<AllocationNode> rows);

/// `cells` has the rows of an SQL result, one after another.
ResultTable queryTable(std::span<const std::string> columns, const std::vector<sql::Value>& cells);

/// A process's or a thread's id, which some formats give as text.
Cell identCell(const Trace& trace, const Ident& ident);

}  // namespace zs::report
