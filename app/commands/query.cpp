#include <fmt/core.h>

#include <sstream>

#include "app/table.h"
#include "app/trace_input.h"
#include "core/base/text.h"
#include "core/io/files.h"
#include "core/sql/database.h"

namespace zs::app {
namespace {

void toCells(const std::vector<sql::Value>& values, std::vector<Cell>& cells) {
    cells.clear();
    for (const sql::Value& value : values) {
        if (const auto integer = sql::integerIn(value)) cells.emplace_back(*integer);
        else if (const auto real = sql::numberIn(value)) cells.emplace_back(*real);
        else if (const auto text = sql::textIn(value))
            repairUtf8(std::get<std::string>(cells.emplace_back(std::string(*text))));
        else cells.emplace_back();
    }
}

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
        std::vector<std::vector<Cell>> kept;
        std::vector<sql::Value> values;
        while (format_.isText() && rows.next(values)) toCells(values, kept.emplace_back());
        format_.print(console, {.keys = {rows.columns.begin(), rows.columns.end()},
                                .rows =
                                    [&](const RowSink& sink) {
                                        for (const std::vector<Cell>& cells : kept) sink(cells);
                                        for (std::vector<Cell> cells; rows.next(values) && console.out; sink(cells))
                                            toCells(values, cells);
                                    },
                                .isVerbatim = true});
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
