#include <fmt/core.h>

#include <sstream>

#include "app/query_each.h"
#include "app/query_server.h"
#include "app/table.h"
#include "app/trace_input.h"
#include "core/base/text.h"
#include "core/io/files.h"
#include "core/platform/file.h"
#include "core/report/tables.h"
#include "core/sql/database.h"

namespace zs::app {
namespace {

class QueryCommand final : public Command {
public:
    void declare(Flags& flags) override {
        input_.declare(flags);
        flags.repeated("SQL", "", rest_,
                       "Statements to run; with neither these nor -f, they are read from standard input");
        flags.option("-f,--file", "FILE.sql", file_, "Run the statements in this file");
        flags.flag("--each", isEach_,
                   "Run on each of the files and folders before the SQL, for one table with a trace column");
        flags.flag("--serve", serves_, "Keep the trace open, and answer lines of JSON; for programs");
        flags.exclusive("--serve", "SQL");
        flags.exclusive("--serve", "--file");
        flags.exclusive("--serve", "--each");
        flags.repeated("--stdlib", "DIR", modules_,
                       "A checkout of Perfetto, or a folder of SQL modules, for INCLUDE; may be repeated");
        format_.declare(flags);
    }

    void run(Console& console) override {
        std::optional<std::string> script;
        if (!rest_.empty() && !(isEach_ && (file_ || infoOf(rest_.back()).exists()))) {
            script = rest_.back();
            rest_.pop_back();
        }
        if (script && file_) throw UsageError("give SQL or --file, not both");
        if (!isEach_ && !rest_.empty()) throw UsageError("put the SQL in quotes; or for several traces, add --each");
        if (!script && file_.value_or("-") == "-" && input_.path() == "-")
            throw UsageError("the trace and the SQL cannot both come from standard input");
        if (file_ && *file_ != "-") script = readWholeFile(*file_);
        const auto allInput = [&] { return (std::ostringstream() << console.in.rdbuf()).str(); };
        const std::vector<std::filesystem::path> modules(modules_.begin(), modules_.end());
        if (isEach_) {
            rest_.insert(rest_.begin(), input_.path());
            if (!queryEach(console, format_, rest_, script ? *script : allInput(), modules)) status = Failed;
            return;
        }
        const Trace trace = input_.load(console);
        sql::Database database(trace, modules);
        if (serves_) serveQueries(console, database);
        else if (!script && console.inIsTerminal) converse(console, database);
        else execute(console, database, script ? *script : allInput());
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
    std::vector<std::string> rest_;
    bool isEach_ = false;
    bool serves_ = false;
    std::optional<std::string> file_;
    std::vector<std::string> modules_;
    bool printedAny_ = false;
};

}  // namespace

std::unique_ptr<Command> makeQueryCommand() { return std::make_unique<QueryCommand>(); }

}  // namespace zs::app
