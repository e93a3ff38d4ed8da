#include <fmt/core.h>

#include "core/formats/load.h"
#include "core/sql/database.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

Trace threeZones() {
    return loadText("[" + zoneEvent("late", 10, 5) + zoneEvent("in", 11, 1) + zoneEvent("early", 1, 2, 2));
}

/// The error, after the word at which it points.
std::string failureOf(sql::Database& database, std::string_view script) try {
    database.run(script, [](const sql::Rows&) {});
    return {};
} catch (const sql::QueryError& error) {
    return fmt::format("{}: {}", script.substr(error.offset, script.find_first_of(" (;", error.offset) - error.offset),
                       error.what());
}

/// A table `name` of id, ts, dur and a key, which overlap at random.
std::string randomIntervals(Random& random, std::string_view name) {
    std::string rows;
    for (int id = 0; id < 60; ++id)
        rows += fmt::format("{}({}, {}, {}, {})", id > 0 ? "," : "", id, random.below(400), 1 + random.scaled(4),
                            random.below(3));
    return fmt::format("CREATE TABLE {0}(id, ts, dur, k); INSERT INTO {0} VALUES {1};", name, rows);
}

}  // namespace

TEST_CASE("functions, table functions and macros are defined and used") {
    CHECK(ask(threeZones(), R"(
        CREATE PERFETTO FUNCTION micros(dur LONG) RETURNS LONG AS SELECT $dur / 1000;
        CREATE PERFETTO FUNCTION longer(least LONG) RETURNS TABLE(name STRING, us LONG) AS
        SELECT name, micros(dur) AS us FROM slice WHERE dur > $least;
        CREATE PERFETTO MACRO sorted(source TableOrSubquery, key ColumnName) RETURNS TableOrSubquery AS
        (SELECT * FROM $source ORDER BY $key);  -- a comment; with a semicolon
        SELECT name, us, 'a;$b' FROM sorted!((SELECT * FROM longer(1000)), us))") == "early|2|a;$b\nlate|5|a;$b\n");
}

TEST_CASE("an error points at the user's own text, also through a macro or a module") {
    const Trace trace = threeZones();
    const TempFolder folder;
    (void)folder.write("broken.sql", "\nSELECT nope;");
    sql::Database database(trace, {folder.path});
    CHECK(failureOf(database, "CREATE PERFETTO MACRO bad() RETURNS Expr AS nope;").empty());
    CHECK(failureOf(database, "SELECT 1, bad!() FROM slice").starts_with("bad!: no such column: nope"));
    CHECK(failureOf(database, "INCLUDE PERFETTO MODULE broken") ==
          "broken: no such column: nope (in the module broken, line 2)");
    CHECK(failureOf(database, "CREATE PERFETTO TABLE t(n LONG) AS SELECT name AS n FROM slice") ==
          "n: the column n has a value that is no LONG");
}

TEST_CASE("with a folder of modules, ids follow time and a module sees the kind of a track") {
    const Trace trace = threeZones();
    const TempFolder folder;
    std::filesystem::create_directory(folder.path / "my");
    (void)folder.write("my/kinds.sql", "CREATE PERFETTO VIEW kinds AS SELECT DISTINCT type FROM track;");
    std::vector<sql::Value> row;
    sql::Database(trace, {folder.path})
        .run(R"(INCLUDE PERFETTO MODULE my.*;
        SELECT (SELECT group_concat(id || name || ifnull(parent_id, '')) FROM (SELECT * FROM slice ORDER BY id)) || ' ' ||
            (SELECT type FROM kinds) || ' ' || (SELECT type FROM track))",
             [&](const sql::Rows& rows) { rows.next(row); });
    CHECK(sql::toText(row.at(0)) == "0early,1late,2in1 thread_execution thread_track");
}

TEST_CASE("property: the macros of intervals give what plain joins do") {
    const Trace trace = threeZones();
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Random random(seed);
        const std::string tables =
            "INCLUDE PERFETTO MODULE intervals.*;" + randomIntervals(random, "a") + randomIntervals(random, "b");
        const auto same = [&](const char* quick, const char* plain) {
            const std::string rows = ask(trace, tables + quick);
            return !rows.empty() && rows == ask(trace, tables + plain);
        };
        CHECK(same("SELECT id_0, id_1, k, ts, dur FROM _interval_intersect!((a, b), (k)) ORDER BY 1, 2",
                   "SELECT a.id, b.id, k, max(a.ts, b.ts), min(a.ts + a.dur, b.ts + b.dur) - max(a.ts, b.ts) AS d "
                   "FROM a JOIN b USING(k) WHERE d > 0 ORDER BY 1, 2"));
        CHECK(same("SELECT * FROM intervals_overlap_count!(a, ts, dur)",
                   "SELECT t, (SELECT count() FROM a WHERE ts <= t AND ts + dur > t) "
                   "FROM (SELECT ts AS t FROM a UNION SELECT ts + dur FROM a) ORDER BY t"));
        CHECK(same("SELECT ts FROM interval_merge_overlapping!(a, 2) ORDER BY ts",
                   "SELECT DISTINCT ts FROM a x WHERE NOT EXISTS (SELECT 1 FROM a WHERE ts < x.ts AND ts + dur + 2 >= "
                   "x.ts) ORDER BY ts"));
    }
}

TEST_CASE("every table of the built-in modules can be read") {
    const Trace trace = threeZones();
    sql::Database database(trace);
    REQUIRE(failureOf(database, "INCLUDE PERFETTO MODULE *").empty());
    const std::vector<sql::TableSchema> tables = database.schema();
    CHECK(std::ranges::count(tables, "android_binder_txns", &sql::TableSchema::name) == 1);
    for (const sql::TableSchema& table : tables) {
        if (!table.name.ends_with("_slice") && !table.name.ends_with("_flow"))
            CHECK_MESSAGE(failureOf(database, "SELECT * FROM " + table.name).empty(), table.name);
    }
}

TEST_CASE("a run that crosses the end of a period counts in both") {
    const auto change = [](const char* time, int from, int to) {
        return fmt::format(
            "t-{1} [000] .... {0}: sched_switch: prev_comm=t prev_pid={1} prev_prio=120 prev_state=S ==> "
            "next_comm=t next_pid={2} next_prio=120\n",
            time, from, to);
    };
    const Trace trace = loadText("t-0 [000] .... 0.500000: cpu_frequency: state=2000000 cpu_id=0\n" +
                                 change("0.750000", 0, 7) + change("2.500000", 7, 0));
    const std::string include = "INCLUDE PERFETTO MODULE linux.cpu.utilization.system;";
    CHECK(ask(trace, include + "SELECT ts, cast_int!(100 * utilization) FROM cpu_utilization_per_second") ==
          "0|25\n1000000000|100\n2000000000|50\n");
    CHECK(ask(trace, include + "SELECT megacycles, avg_freq FROM cpu_cycles") == "3500|2000000\n");
}

TEST_CASE("a function that never stops calling itself is refused, with the limit") {
    CHECK_THROWS_WITH(zs::test::ask(zs::test::loadText("[]"),
                                    "CREATE PERFETTO FUNCTION f(x LONG) RETURNS LONG AS SELECT f($x + 1); SELECT f(1)"),
                      doctest::Contains("over 200 deep"));
}
