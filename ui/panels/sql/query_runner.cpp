#include "ui/panels/sql/query_runner.h"

#include <chrono>

namespace zs::ui {

void QueryRunner::open(const std::shared_ptr<const Trace>& trace, const std::string& modules,
                       const std::stop_token& stop) {
    if (trace == trace_ && modules == modules_) return;
    auto database =
        std::make_unique<sql::Database>(*trace, std::vector<std::filesystem::path>(modules.empty() ? 0 : 1, modules));
    for (const std::string& change : database_ ? database_->changes() : std::vector<std::string>()) {
        try {
            database->run(change, [](const sql::Rows&) {}, stop);
        } catch (const sql::QueryError&) {
            if (modules == modules_) throw;  // otherwise it needed a module of the last folder
        }
    }
    database_ = std::move(database);
    trace_ = trace;
    modules_ = modules;
}

QueryResult QueryRunner::run(const std::shared_ptr<const Trace>& trace, const std::string& script, std::size_t mostRows,
                             const std::string& modules, const std::stop_token& stop) {
    const std::lock_guard lock(mutex_);
    const auto start = std::chrono::steady_clock::now();
    QueryResult result{.script = script};
    try {
        open(trace, modules, stop);
        database_->run(
            script,
            [&](const sql::Rows& rows) {
                // Its own value, so that rows that do not fit in memory are freed on the way out.
                QueryResult kept{.script = script,
                                 .statement = std::string(rows.statement),
                                 .columns = rows.columns,
                                 .isReadOnly = rows.isReadOnly};
                for (std::vector<sql::Value> row; !kept.hasMore && rows.next(row);) {
                    kept.hasMore = kept.rows() == mostRows;
                    if (!kept.hasMore) std::ranges::move(row, std::back_inserter(kept.cells));
                }
                result = std::move(kept);
            },
            stop);
    } catch (const sql::QueryError& error) {
        result = {.script = script, .error = error.what(), .errorOffset = error.offset};
    }
    result.took = std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
    for (std::size_t row = 0; row < result.rows(); ++row)
        result.slices.push_back(
            database_->sliceNumber(result.integer(row, "slice_id").value_or(result.integer(row, "id").value_or(-1))));
    result.trace = trace_;
    result.schema = database_->schema();
    return result;
}

std::string QueryRunner::csv(const QueryResult& result, const std::stop_token& stop) {
    if (!result.hasMore) return sheetOf(result, report::Sheet::Form::Csv);
    if (!result.isReadOnly)
        throw Error("not all rows were kept, and the statement cannot be run again because it changes a table");
    const std::lock_guard lock(mutex_);
    std::vector<sql::Value> cells;
    const report::ResultTable oneRow = report::queryTable(result.columns, cells);
    std::string out = report::Sheet().titles(oneRow);
    database_->run(
        result.statement,
        [&](const sql::Rows& rows) {
            // The tables may have changed since, and `SELECT *` with them.
            if (rows.columns != result.columns) throw Error("the statement now gives other columns; run it again");
            while (rows.next(cells)) out += report::Sheet().row(oneRow, 0);
        },
        stop);
    return out;
}

}  // namespace zs::ui
