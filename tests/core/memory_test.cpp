#include "core/io/memory.h"

#include <absl/cleanup/cleanup.h>
#include <sqlite3.h>

#include "core/io/sqlite_heap.h"
#include "core/sql/database.h"
#include "tests/support/commands.h"
#include "tests/support/driver.h"

using namespace zs;
using namespace zs::test;

namespace memory_test {

constexpr std::uint64_t kMiB = 1 << 20;

/// While it lives, SQLite is on a machine that has 128 MiB.
auto smallMachine() {
    const auto real =
        sql::freeMemory.exchange([](std::uint64_t held) { return 128 * kMiB - std::min(128 * kMiB, held); });
    return absl::Cleanup([real] { sql::freeMemory = real; });
}

constexpr std::string_view kEndless = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) ";

}  // namespace memory_test

TEST_CASE("memory: a runaway query is a message, and the next query runs") {
    using namespace memory_test;
    const TempFolder folder;
    const std::string file = folder.write("a.json", "[" + zoneEvent("ask", 0, 100));
    const Trace trace = loadTraceFile(file);
    sql::Database database(trace);
    const auto machine = smallMachine();
    for (const char* runaway :
         {"SELECT x, zeroblob(9000) || x FROM n ORDER BY -x", "SELECT count(DISTINCT hex(zeroblob(4000)) || x) FROM n",
          "SELECT group_concat(hex(zeroblob(4000))) FROM n"}) {
        const CommandResult result = runCommand({"query", file, "SELECT 1;\n" + std::string(kEndless) + runaway});
        CHECK(result.status == 1);
        CHECK(result.err.find("line 2, column 1: the query needs more memory than is free") != std::string::npos);
    }
    const auto ignore = [](const sql::Rows&) {};
    database.run("CREATE TABLE mine AS SELECT 7 AS x", ignore);
    CHECK_THROWS_AS(database.run("CREATE TABLE t AS " + std::string(kEndless) + "SELECT zeroblob(9000) FROM n", ignore),
                    sql::QueryError);
    CHECK(sqlite3_memory_used() < 16 * kMiB);
    std::vector<sql::Value> row;
    database.run("SELECT name || x FROM slice, mine", [&](const sql::Rows& rows) { rows.next(row); });
    CHECK(sql::toText(row.at(0)) == "ask7");

    Driver ui;
    ui.open(file);
    ui::runQuery(ui.context(), std::string(kEndless) + "SELECT group_concat(hex(zeroblob(4000))) FROM n");
    ui.settle();
    CHECK(ui.mentions("the query needs more memory than is free"));
}
