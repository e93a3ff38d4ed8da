#pragma once

#include "core/report/sheet.h"
#include "core/report/tables.h"
#include "core/sql/database.h"
#include "ui/pinned_track.h"

namespace zs::ui {

/// What the last statement of a script gave.
struct QueryResult {
    std::shared_ptr<const Trace> trace;  ///< The one that its ids refer to.
    std::string script;
    std::string error;
    std::size_t errorOffset = 0;

    std::string statement;
    std::vector<std::string> columns;
    std::vector<sql::Value> cells;
    bool hasMore = false;  ///< There are more rows than were kept.
    bool isReadOnly = true;
    Nanos took = 0;
    std::vector<std::int64_t> slices;  ///< For each row, the number of the slice that its `slice_id` or `id` would be.
    std::vector<sql::TableSchema> schema;  ///< As the script left it.

    [[nodiscard]] report::ResultTable table() const { return report::queryTable(columns, cells); }
    [[nodiscard]] std::size_t rows() const { return columns.empty() ? 0 : cells.size() / columns.size(); }
    [[nodiscard]] const sql::Value& cell(std::size_t row, std::size_t column) const {
        return cells[row * columns.size() + column];
    }
    [[nodiscard]] std::optional<std::size_t> column(std::string_view name) const;
    [[nodiscard]] std::optional<std::int64_t> integer(std::size_t row, std::string_view name) const;
    /// A row's name, or else its first text.
    [[nodiscard]] std::string labelOf(std::size_t row) const;
    [[nodiscard]] bool canBePinned() const { return rows() > 0 && column("ts") && (column("dur") || column("value")); }
};

/// The titles, and the rows that were kept.
std::string sheetOf(const QueryResult& result, report::Sheet::Form form);
/// Spans from `ts` and `dur`, or else a plot of `ts` and `value`.
PinnedTrack trackFrom(const QueryResult& result, Nanos traceEnd, const std::stop_token& stop);

}  // namespace zs::ui
