// An exception in a callback must end the statement, and leave the database fit for the next.
#include <absl/cleanup/cleanup.h>
#include <fmt/core.h>

#include "core/io/sqlite_heap.h"
#include "core/sql/database.h"
#include "tests/support/saved.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

std::string lastCellOf(sql::Database& database, const std::string& script) {
    std::string cell;
    database.run(script, [&](const sql::Rows& rows) {
        for (std::vector<sql::Value> row; rows.next(row);) cell = sql::toText(row.back());
    });
    return cell;
}

}  // namespace

TEST_CASE("a damaged page that a table or a function reads in mid-query fails that statement") {
    std::string json = "[";
    for (int index = 0; index < 3000; ++index)
        json += zoneEvent("a", index, 0.5, 1, fmt::format(R"("args":{{"k":"the value of number {}."}})", index));
    std::string bytes = saved(loadText(json));
    bytes.at(bytes.find("the value of number 1500.")) ^= 1;
    for (const char* script :
         {"SELECT max(extract_arg(arg_set_id, 'args.k')) FROM slice", "SELECT max(string_value) FROM args"}) {
        CAPTURE(script);
        const Trace trace = loadText(bytes);
        sql::Database database(trace);
        CHECK_THROWS_WITH_AS(lastCellOf(database, script), doctest::Contains("damaged"), sql::QueryError);
        // SQLite refuses to drop a table while a statement is still running.
        CHECK(lastCellOf(database, "CREATE TABLE own(x); DROP TABLE own; SELECT 7") == "7");
    }
}

TEST_CASE("an exception under SQLite's allocator counts as a refused request") {
    const Trace trace = loadText("[" + zoneEvent("a", 0, 1));
    sql::Database database(trace);
    const std::string large = "SELECT length(hex(zeroblob(20000000)))";
    {
        const auto real = sql::freeMemory.exchange([](std::uint64_t) -> std::uint64_t { throw Error("unknown"); });
        const absl::Cleanup restore = [real] { sql::freeMemory = real; };
        CHECK_THROWS_WITH_AS(lastCellOf(database, large), doctest::Contains("more memory"), sql::QueryError);
    }
    CHECK(lastCellOf(database, large) == "40000000");
}
