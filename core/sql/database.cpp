#include "core/sql/database.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include "core/io/memory.h"
#include "core/io/sqlite_heap.h"
#include "core/sql/functions/functions.h"
#include "core/sql/language/interpreter.h"
#include "core/sql/span_join.h"

namespace zs::sql {

struct Database::Engine {
    Engine(const Trace& trace, const std::vector<std::filesystem::path>& modules)
        : catalog(trace, !modules.empty()), interpreter(connection, Library(modules), addTables()) {
        connection.guard.install(connection.handle());
    }

    std::set<std::string> addTables() {
        sqlite3* const handle = connection.handle();
        addTraceFunctions(handle, catalog);
        addTextFunctions(handle);
        addAggregates(handle);
        addIntervalFunctions(connection);
        addGraphFunctions(connection);
        addFlowFunctions(connection);
        addSpanJoins(handle, connection.running);
        addModule(handle, "trace", connection.running,
                  [&tables = catalog.tables](std::string_view name, std::span<const char* const>) {
                      const auto found = std::ranges::find(tables, name, &Table::name);
                      return found != tables.end() ? *found : throw Error("the trace has no such table");
                  });
        std::set<std::string> added;
        for (const auto& table : catalog.tables)
            connection.execute(
                tokensOf(fmt::format("CREATE VIRTUAL TABLE {} USING trace", *added.insert(table->name).first), 0));
        return added;
    }

    Catalog catalog;
    Connection connection;
    Interpreter interpreter;
};

Database::Database(const Trace& trace, const std::vector<std::filesystem::path>& modules)
    : engine_(std::make_unique<Engine>(trace, modules)) {}

Database::~Database() = default;

void Database::run(std::string_view script, const std::function<void(const Rows&)>& take, const std::stop_token& stop) {
    engine_->connection.running.stop = stop;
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
    Connection& connection = engine_->connection;
    if (const std::size_t zero = script.find('\0'); zero != std::string_view::npos)
        throw QueryError("the SQL holds a zero byte; is it UTF-16? Save it as UTF-8", zero);
    Tokenizer tokenizer(script);
    for (Tokens tokens; !(tokens = tokenizer.nextStatement()).empty();) {
        throwIfStopped(connection.running.stop);
        ++connection.running.serial;
        heapRanOut = false;
        start = tokens[0].origin;
        Rows rows{.statement = script.substr(start, tokenizer.offset() - start)};
        const Statement statement = engine_->interpreter.begin(tokens);
        rows.isReadOnly = statement && sqlite3_stmt_readonly(statement.get()) != 0;
        // The first step is taken here, so that most failures come before any output.
        bool hasRow = statement && connection.step(statement.get(), start);
        if (!rows.isReadOnly) changes_.emplace_back(rows.statement);
        rows.columns = columnsOf(statement.get());
        bool taken = false;
        rows.next = [&](std::vector<Value>& row) {
            hasRow = hasRow && (!std::exchange(taken, true) || connection.step(statement.get(), start));
            row.resize(rows.columns.size());
            for (std::size_t column = 0; hasRow && column < row.size(); ++column)
                row[column] = valueOf(sqlite3_column_value(statement.get(), static_cast<int>(column)));
            return hasRow;
        };
        // Perfetto's scripts name a column so when they want no output.
        if (!rows.columns.empty() && rows.columns != std::vector<std::string>{"suppress_query_output"}) take(rows);
    }
}

std::int64_t Database::sliceNumber(std::int64_t id) { return engine_->catalog.sliceRow(id); }

std::vector<TableSchema> Database::schema() {
    std::vector<TableSchema> tables;
    std::vector<Value> row;
    run("SELECT name FROM (SELECT * FROM sqlite_master UNION ALL SELECT * FROM sqlite_temp_master) WHERE type IN "
        "('table', 'view')",
        [&](const Rows& rows) {
            while (rows.next(row)) tables.push_back({toText(row[0])});
        });
    std::erase_if(tables,
                  [](const TableSchema& table) { return table.name.starts_with('_'); });  // a twin, or a module's own
    for (TableSchema& table : tables) {
        try {
            run(fmt::format("PRAGMA table_info({})", quotedName(table.name)), [&](const Rows& rows) {
                while (rows.next(row)) table.columns.emplace_back(toText(row[1]), toText(row[2]));
            });
        } catch (const QueryError& error) {
            table.columns = {{error.what(), ""}};  // a view of a table that was dropped
        }
    }
    for (const Definition* waiting : engine_->interpreter.waiting()) {
        if (waiting->name.text.starts_with('_')) continue;  // a module's own
        TableSchema& table = tables.emplace_back(TableSchema{waiting->name.value()});
        for (const auto& [name, type] : waiting->columns)
            table.columns.emplace_back(name.value(), absl::AsciiStrToUpper(type));
    }
    std::ranges::sort(tables, {}, &TableSchema::name);
    return tables;
}

bool isComplete(const std::string& script) { return sqlite3_complete(script.c_str()) != 0; }

}  // namespace zs::sql
