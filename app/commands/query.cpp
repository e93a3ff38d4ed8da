#include <fmt/core.h>

#include <sstream>

#include "app/table.h"
#include "app/trace_input.h"
#include "core/base/text.h"
#include "core/io/files.h"
#include "core/report/tables.h"
#include "core/sql/database.h"

namespace zs::app {
namespace {

class QueryCommand final : public Command {
public:
    void declare(Flags& flags) override {
        input_.declare(flags);
        flags.option("SQL", "", script_,
                     "Statements to run; with neither these nor -f, they are read from standard input");
        flags.option("-f,--file", "FILE.sql", file_, "Run the statements in this file");
        flags.exclusive("SQL", "--file");
        format_.declare(flags);
    }

    void run(Console& console) override {
        if (!script_ && file_.value_or("-") == "-" && input_.path() == "-")
            throw UsageError("the trace and the SQL cannot both come from standard input");
        if (file_ && *file_ != "-") script_ = readWholeFile(*file_);
        const Trace trace = input_.load(console);
        sql::Database database(trace);
        if (script_) execute(console, database, *script_);
        else if (console.inIsTerminal) converse(console, database);
        else execute(console, database, (std::ostringstream() << console.in.rdbuf()).str());
    }

private:
    void converse(Console& console, sql::Database& database) {
        console.err
            << "End each statement with a semicolon; Ctrl+D quits. SELECT name FROM sqlite_master; lists the tables.\n";
        std::string script;
        for (std::string line;
             console.err << (script.empty() ? "sql> " : "...> ") << std::flush && std::getline(console.in, line);) {
            if (script.empty() && line.find_first_not_of(" \t\r") == std::string::npos) continue;
            script += line + '\n';
            if (!sql::isComplete(script)) continue;
            try {
                execute(console, database, std::exchange(script, {}));
            } catch (const Error& error) {
                console.err << printable(error.what()) << '\n';
            }
            console.out.flush();
        }
        console.err << '\n';
        execute(console, database, script);
    }

    void execute(Console& console, sql::Database& database, const std::string& script) {
        try {
            database.run(script, [&](const sql::Rows& rows) { print(console, rows); });
        } catch (const sql::QueryError& error) {
            const sql::ScriptPlace place = sql::placeIn(script, error.offset);
            std::string before = printable(place.before);
            std::string after = printable(place.after);
            repairUtf8(before);
            repairUtf8(after);
            console.err << before << after << '\n' << std::string(terminalWidth(before), ' ') << "^\n";
            throw Error(fmt::format("line {}, column {}: {}", place.number, terminalWidth(before) + 1, error.what()));
        }
    }

    void print(Console& console, const sql::Rows& rows) {
        if (std::exchange(printedAny_, true) && !format_.isJson())
            console.out << (format_.isText() || console.outIsTerminal ? "\n" : "\r\n");
        // Text needs the widths first, so its rows are kept. The other forms pass through.
        std::vector<sql::Value> cells;
        for (std::vector<sql::Value> row; format_.isText() && rows.next(row);)
            cells.insert(cells.end(), row.begin(), row.end());
        ResultTable table = report::queryTable(rows.columns, cells);
        if (!format_.isText())
            table.stream = [&](const ResultTable::Visit& visit) {
                while (rows.next(cells) && console.out) visit(0);
            };
        format_.print(console, table, {.isVerbatim = true});
    }

    TraceInput input_;
    TableFormat format_;
    std::optional<std::string> script_;
    std::optional<std::string> file_;
    bool printedAny_ = false;
};

}  // namespace

std::unique_ptr<Command> makeQueryCommand() { return std::make_unique<QueryCommand>(); }

}  // namespace zs::app
