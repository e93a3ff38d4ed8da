#include "app/query_each.h"

#include <fmt/core.h>

#include "app/warnings.h"
#include "core/base/text.h"
#include "core/formats/load.h"
#include "core/io/mapped_file.h"
#include "core/io/parallel.h"
#include "core/platform/file.h"
#include "core/report/tables.h"
#include "core/sql/database.h"

namespace zs::app {
namespace {

struct TraceAnswer {
    std::string path;
    std::vector<std::string> columns;
    std::vector<sql::Value> cells;  ///< They outlive the trace.
    std::vector<std::string> warnings;
    std::string error;
};

void addTracesAt(const std::filesystem::path& path, std::size_t depth, std::vector<TraceAnswer>& answers) {
    constexpr std::size_t kDeepest = 16;  // links may lead in a circle
    if (!infoOf(path).isFolder() || depth > kDeepest) return answers.push_back({path.string()});
    for (const std::filesystem::path& entry : filesIn(path)) {
        if (!entry.filename().string().starts_with('.') && (infoOf(entry).isRegular() || infoOf(entry).isFolder()))
            addTracesAt(entry, depth + 1, answers);
    }
}

void ask(TraceAnswer& answer, const std::string& script, const std::vector<std::filesystem::path>& modules) try {
    const Trace trace = loadTraceFile(answer.path);
    for (const Problem& problem : trace.problems.list()) answer.warnings.push_back(describeProblem(problem));
    sql::Database(trace, modules).run(script, [&](const sql::Rows& rows) {
        answer.columns = rows.columns;
        answer.columns.insert(answer.columns.begin(), "trace");
        answer.cells.clear();
        for (std::vector<sql::Value> row; rows.next(row);) {
            answer.cells.emplace_back(std::string_view(answer.path));
            for (const sql::Value& cell : row) answer.cells.push_back(sql::textIn(cell) ? sql::toText(cell) : cell);
        }
    });
    if (trace.file) answer.error = trace.file->damage();
} catch (const sql::QueryError& error) {
    answer.error = fmt::format("{}: line {}: {}", answer.path, sql::placeIn(script, error.offset).number, error.what());
} catch (const Error& error) {
    answer.error = error.what();
} catch (const std::bad_alloc&) {
    answer.error = answer.path + " needs more memory than is free";
}

}  // namespace

bool queryEach(Console& console, const TableFormat& format, const std::vector<std::string>& paths,
               const std::string& script, const std::vector<std::filesystem::path>& modules) {
    std::vector<TraceAnswer> answers;
    for (const std::string& path : paths) addTracesAt(path, 0, answers);
    if (answers.empty()) throw Error("there are no files in " + paths.front());
    parallelFor(answers.size(), [&](std::size_t index, std::size_t) { ask(answers[index], script, modules); });

    std::vector<std::string> columns;
    std::vector<sql::Value> cells;
    std::size_t failures = 0;
    for (TraceAnswer& answer : answers) {
        for (const std::string& warning : answer.warnings)
            console.err << "warning: " << printable(answer.path) << ": " << warning << '\n';
        if (answer.error.empty() && columns.empty()) columns = answer.columns;
        if (answer.error.empty() && answer.columns != columns)
            answer.error = answer.path + " gives other columns than the first trace";
        if (answer.error.empty()) std::ranges::move(std::exchange(answer.cells, {}), std::back_inserter(cells));
        else console.err << "zonescope: " << printable(answer.error) << '\n';
        failures += answer.error.empty() ? 0 : 1;
    }
    if (!columns.empty()) format.print(console, report::queryTable(columns, cells), {.isVerbatim = true});
    if (failures > 0) console.err << fmt::format("zonescope: {} of {} traces are left out\n", failures, answers.size());
    return failures == 0;
}

}  // namespace zs::app
