#include "core/sql/database.h"

#include <fmt/core.h>

#include <array>

#include "core/io/memory.h"
#include "core/io/sqlite_heap.h"
#include "core/sql/dialect.h"
#include "core/sql/functions.h"
#include "core/sql/guard.h"
#include "core/sql/span_join.h"
#include "core/sql/sqlite_values.h"

namespace zs::sql {

struct Database::Connection {
    explicit Connection(const Trace& trace) : catalog(trace) {}

    /// Throws what went wrong in the statement that starts at `start`.
    [[noreturn]] void fail(std::string_view script, std::size_t start, bool whileParsing) {
        throwIfStopped(running.stop);
        if (heapRanOut || sqlite3_errcode(handle.get()) == SQLITE_NOMEM) throw std::bad_alloc();
        const std::string message = guard.refusal.empty() ? sqlite3_errmsg(handle.get()) : guard.refusal;
        const int offset = whileParsing ? sqlite3_error_offset(handle.get()) : -1;
        // Before 3.41.2 the offset may be one in a view's text, and so beyond the script.
        std::size_t where = offset >= 0 ? start + static_cast<std::size_t>(offset) : start;
        if (const std::size_t colon = message.find(": ");
            offset < 0 && message.starts_with("no such ") && colon != std::string::npos) {
            const std::string name = message.substr(colon + 2);
            where = script.find(name.starts_with("main.") ? name.substr(5) : name, start);
        }
        if (message == "incomplete input") where = script.find_last_not_of(" \t\r\n") + 1;
        const char* advice = message.ends_with("already exists") ? "; DROP it first, or use CREATE OR REPLACE PERFETTO"
                             : message == "virtual tables may not be indexed" ? "; the trace's tables index themselves"
                                                                              : "";
        throw QueryError(message + advice, where <= script.size() ? where : start);
    }

    void execute(const std::string& statements, std::string_view script = {}, std::size_t start = 0) {
        if (sqlite3_exec(handle.get(), statements.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
            fail(script, start, false);
    }

    Catalog catalog;
    Running running;
    Guard guard;
    std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle{nullptr, sqlite3_close};
};

Database::Database(const Trace& trace) : connection_(std::make_unique<Connection>(trace)) {
    Connection& own = *connection_;
    guardHeap();
    heapRanOut = false;
    sqlite3* handle = nullptr;
    const int status = sqlite3_open_v2(":memory:", &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    own.handle.reset(handle);
    if (status != SQLITE_OK) throw Error(sqlite3_errstr(status));

    addFunctions(handle, own.catalog);
    addSpanJoins(handle, own.running);
    addModule(handle, "trace", own.running,
              [&tables = own.catalog.tables](std::string_view name, std::span<const char* const>) {
                  const auto found = std::ranges::find(tables, name, &Table::name);
                  return found != tables.end() ? *found : throw Error("the trace has no such table");
              });
    own.execute("PRAGMA temp_store = MEMORY");
    for (const auto& table : own.catalog.tables)
        own.execute(fmt::format("CREATE VIRTUAL TABLE {} USING trace", table->name));
    own.execute(viewDefinitions());
    run("SELECT name FROM sqlite_master", [&](const Rows& rows) {
        for (std::vector<Value> row; rows.next(row);) own.guard.builtIn.push_back(toText(row[0]));
    });
    own.guard.install(handle);
    sqlite3_progress_handler(
        handle, 2000,
        [](void* running) noexcept {
            return heapRanOut || static_cast<Running*>(running)->stop.stop_requested() ? 1 : 0;
        },
        &own.running);
}

Database::~Database() = default;

void Database::run(std::string_view script, const std::function<void(const Rows&)>& take, const std::stop_token& stop) {
    connection_->running.stop = stop;
    std::size_t start = 0;
    try {
        runFrom(script, start, take);
    } catch (const std::bad_alloc&) {
        returnFreedMemory();
        throw QueryError(
            "the query needs more memory than is free; narrow it with WHERE or LIMIT, or DROP tables that you made",
            start);
    }
}

void Database::runFrom(std::string_view script, std::size_t& start, const std::function<void(const Rows&)>& take) {
    Connection& own = *connection_;
    if (const std::size_t zero = script.find('\0'); zero != std::string_view::npos)
        throw QueryError("the SQL holds a zero byte; is it UTF-16? Save it as UTF-8", zero);
    std::string text(script);
    for (std::size_t end = 0; (start = skipBlank(text, end)) < text.size();) {
        throwIfStopped(own.running.stop);
        ++own.running.serial;
        heapRanOut = false;
        own.guard.refusal.clear();
        const Translated translated = translate(text, start);
        end = translated.end.value_or(start);
        if (translated.end) continue;
        own.execute(translated.first, script, start);

        sqlite3_stmt* prepared = nullptr;
        const char* tail = nullptr;
        if (sqlite3_prepare_v2(own.handle.get(), &text[start], -1, &prepared, &tail) != SQLITE_OK)
            own.fail(script, start, true);
        const Statement statement(prepared, sqlite3_finalize);
        end = std::max(start + 1, static_cast<std::size_t>(tail - text.data()));
        if (prepared == nullptr) continue;

        Rows rows{.statement = script.substr(start, end - start), .isReadOnly = sqlite3_stmt_readonly(prepared) != 0};
        for (int column = 0; column < sqlite3_column_count(prepared); ++column) {
            const char* name = sqlite3_column_name(prepared, column);
            rows.columns.emplace_back(name != nullptr ? name : throw std::bad_alloc());
        }
        const auto step = [&] {
            const int status = sqlite3_step(prepared);
            if (status != SQLITE_ROW && status != SQLITE_DONE) own.fail(script, start, false);
            return status == SQLITE_ROW;
        };
        // The first step is taken here, so that most failures come before any output.
        bool hasRow = step();
        if (!rows.isReadOnly) changes_.emplace_back(rows.statement);
        bool taken = false;
        rows.next = [&](std::vector<Value>& row) {
            hasRow = hasRow && (!std::exchange(taken, true) || step());
            row.resize(rows.columns.size());
            for (std::size_t column = 0; hasRow && column < row.size(); ++column)
                row[column] = valueOf(sqlite3_column_value(prepared, static_cast<int>(column)));
            return hasRow;
        };
        if (!rows.columns.empty()) take(rows);
    }
}

std::vector<TableSchema> Database::schema() {
    std::vector<TableSchema> tables;
    std::vector<Value> row;
    run("SELECT name FROM (SELECT * FROM sqlite_master UNION ALL SELECT * FROM sqlite_temp_master) WHERE type IN "
        "('table', 'view') ORDER BY name",
        [&](const Rows& rows) {
            while (rows.next(row)) tables.push_back({toText(row[0])});
        });
    for (TableSchema& table : tables) {
        try {
            run(fmt::format("PRAGMA table_info({})", quotedName(table.name)), [&](const Rows& rows) {
                while (rows.next(row)) table.columns.emplace_back(toText(row[1]), toText(row[2]));
            });
        } catch (const QueryError& error) {
            table.columns = {{error.what(), ""}};  // a view of a table that was dropped
        }
    }
    return tables;
}

bool isComplete(const std::string& script) { return sqlite3_complete(script.c_str()) != 0; }

ScriptPlace placeIn(std::string_view script, std::size_t offset) {
    const std::string_view before = script.substr(0, offset);
    const std::string_view after = script.substr(before.size());
    return {static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1, before.substr(before.rfind('\n') + 1),
            after.substr(0, after.find_first_of("\r\n"))};
}

}  // namespace zs::sql
