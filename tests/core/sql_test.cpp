#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "core/analysis/statistics.h"
#include "core/sql/database.h"
#include "core/sql/examples.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

/// Zones of a few names that nest and overlap at random on three threads, with instants, arguments and a counter.
Trace tangledTrace(std::uint64_t seed) {
    Random random(seed);
    std::string text = "[";
    for (int index = 0; index < 900; ++index) {
        const std::string name = fmt::format("n{}", random.scaled(4));
        const auto start = static_cast<double>(random.below(4000));
        const auto tid = static_cast<int>(1 + random.below(3));
        if (index % 10 == 0)
            text += fmt::format(
                R"({{"ph":"i","name":"{}","ts":{},"pid":1,"tid":{}}},{{"ph":"C","name":"c{}","ts":{},"pid":1,"args":{{"v":{}}}}},)",
                name, start, tid, tid, start, index);
        else
            text += zoneEvent(name, start, static_cast<double>(random.scaled(7)), tid,
                              index % 3 == 0 ? fmt::format(R"("args":{{"k":{},"s":["x"]}})", index % 7) : "");
    }
    return loadText(text);
}

/// The error's message, and the script from the place that it points at.
std::string failureOf(const Trace& trace, std::string_view script) {
    try {
        ask(trace, script);
    } catch (const sql::QueryError& error) {
        return fmt::format("{} @ {}", error.what(), script.substr(error.offset));
    }
    return {};
}

}  // namespace

TEST_CASE("property: a condition that is pushed down gives the rows that SQLite finds in a plain copy") {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const Trace trace = tangledTrace(seed);
        Random random(seed);
        const auto condition = [&] {
            constexpr std::array kOperators{"=", "<", "<=", ">", ">="};
            const char* any = kOperators[random.below(5)];
            switch (random.below(9)) {
                case 0: return fmt::format("id {} {}", any, random.below(1000) - 20);
                case 1: return fmt::format("ts {} {}", any, random.below(4000) * 1000);
                case 2: return fmt::format("ts {} {}.5", any, random.below(4'000'000));
                case 3: return fmt::format("dur {} {}", any, random.scaled(7) * 1000);
                case 4: return fmt::format("name {} 'n{}'", random.below(3) == 0 ? any : "=", random.scaled(5));
                case 5: return fmt::format("track_id {} '{}'", any, random.below(4));
                case 6: return fmt::format("depth {} {}", any, random.below(4));
                case 7: return fmt::format("parent_id = {}", random.below(900));
                default: return fmt::format("name IN ('n1', 'N2' , 'n{}') COLLATE NOCASE", random.below(9));
            }
        };
        std::vector<std::string> queries{
            "SELECT name, count(*), sum(dur) FROM @slice GROUP BY name",
            "SELECT ts FROM @slice WHERE dur < 9000 ORDER BY ts DESC",
            "SELECT ts FROM @slice WHERE name = 'n1' ORDER BY ts",
            "SELECT count(*), sum(a.id * b.id) FROM @slice a JOIN @slice b USING(ts)",
            ("SELECT sum((SELECT ts FROM @slice b WHERE b.track_id = a.track_id AND b.ts > a.ts ORDER BY ts LIMIT 1)) "
             "FROM @slice a"),
            "SELECT sum((SELECT max(ts) FROM @slice b WHERE b.name = a.name AND b.ts < a.ts)) FROM @slice a",
            "SELECT sum((SELECT max(ts) FROM @counter c WHERE c.ts <= a.ts)) FROM @slice a",
            "SELECT count(*), sum(a.id * b.id) FROM @slice a JOIN @slice b ON b.parent_id = a.id",
            "SELECT count(*), sum(a.id * b.id) FROM @slice a JOIN @slice b ON b.self_dur = a.dur",
            ("SELECT count(*), sum(b.id) FROM @slice a JOIN @slice b ON b.track_id = a.track_id AND b.name = a.name "
             "AND "
             "b.ts BETWEEN a.ts AND a.ts + a.dur"),
            "SELECT key, count(*), sum(int_value * slice_id) FROM @slice JOIN @args USING(arg_set_id) GROUP BY key",
            ("SELECT count(*), sum(value) FROM @slice s JOIN @counter c ON c.ts > s.ts AND c.ts <= s.ts + s.dur AND "
             "c.track_id = 3 + s.track_id")};
        for (const char* id :
             {"5", "'5'", "' 5 '", "'5x'", "5.0", "'5e0'", "5.5", "NULL", "-1", "899", "900", "1e30", "x'35'"})
            queries.push_back(fmt::format("SELECT count(*), sum(ts) FROM @slice WHERE id = {}", id));
        queries.insert(queries.end(),
                       {"SELECT ts FROM @slice WHERE id IN (7, '7', 3.0, 850, 2000) ORDER BY ts, id",
                        "SELECT count(*), sum(ts) FROM @slice WHERE id = 7 OR (name = 'n1' AND dur > 5000) OR id = 850",
                        "SELECT count(*), count(p.id), sum(p.ts) FROM @slice s LEFT JOIN @slice p ON p.id = "
                        "s.parent_id AND p.dur > 9000"});
        for (int index = 0; index < 150; ++index)
            queries.push_back(fmt::format("SELECT count(*), sum(id), sum(parent_id) FROM @slice WHERE {} AND {}",
                                          condition(), index % 2 == 0 ? condition() : "1"));
        sql::Database database(trace);
        const auto rowsOf = [&](const std::string& query, const char* prefix) {
            std::string out;
            database.run(std::regex_replace(query, std::regex("@"), prefix), [&](const sql::Rows& rows) {
                for (std::vector<sql::Value> row; rows.next(row);) {
                    for (const sql::Value& cell : row) out += sql::toText(cell) + " ";
                }
            });
            return out;
        };
        for (const char* table : {"slice", "args", "counter"})
            rowsOf(fmt::format("CREATE TABLE copy_{0} AS SELECT * FROM {0}", table), "");
        for (const std::string& query : queries) CHECK_MESSAGE(rowsOf(query, "") == rowsOf(query, "copy_"), query);
    }
}

TEST_CASE("property: ancestors and descendants are what parent_id leads to") {
    const Trace trace = tangledTrace(7);
    const std::string closure =
        ask(trace,
            "WITH RECURSIVE up(a, d) AS (SELECT parent_id, id FROM slice WHERE parent_id NOT NULL UNION ALL SELECT "
            "parent_id, d FROM up JOIN slice ON id = a WHERE parent_id NOT NULL) SELECT * FROM up ORDER BY 1, 2");
    CHECK(closure.size() > 1000);
    CHECK(ask(trace, "SELECT s.id, d.id FROM slice s, descendant_slice(s.id) d ORDER BY 1, 2") == closure);
    CHECK(ask(trace, "SELECT a.id, s.id FROM slice s, ancestor_slice(s.id) a ORDER BY 1, 2") == closure);
    CHECK(ask(trace,
              "SELECT count(*) FROM slice c JOIN slice p ON p.id = c.parent_id WHERE c.depth != p.depth + 1 OR c.ts < "
              "p.ts OR c.ts + c.dur > p.ts + p.dur") == "0\n");
}

TEST_CASE("property: SPAN_JOIN is the intersection that a plain join gives") {
    const Trace trace = tangledTrace(3);
    const std::string views =
        "CREATE VIEW a AS SELECT ts, dur, track_id, id AS x FROM slice WHERE name = 'n0' AND dur > 0; CREATE VIEW b AS "
        "SELECT ts, dur, track_id, id AS y FROM slice WHERE name != 'n0' AND dur > 0;";
    const std::string plain =
        ask(trace, views +
                       "SELECT x, y, max(a.ts, b.ts) AS s, min(a.ts + a.dur, b.ts + b.dur) - max(a.ts, b.ts) AS d FROM "
                       "a JOIN b USING(track_id) WHERE d > 0 ORDER BY 1, 2");
    CHECK(plain.size() > 1000);
    CHECK(ask(trace, views + "CREATE VIRTUAL TABLE j USING SPAN_JOIN(a PARTITIONED track_id, b PARTITIONED track_id); "
                             "SELECT x, y, ts, dur FROM j ORDER BY 1, 2") == plain);
}

TEST_CASE("left and outer span joins keep what the other table does not cover, and see changes to it") {
    const Trace trace = loadText("[]");
    const std::string tables =
        "CREATE TABLE a(ts, dur, x, cpu); CREATE TABLE b(ts, dur, y); INSERT INTO a VALUES (0, 10, 'x', 1); INSERT "
        "INTO b VALUES (4, 2, 'y'), (8, 7, 'z');";
    CHECK(ask(trace, tables + "CREATE VIRTUAL TABLE j USING SPAN_LEFT_JOIN(a PARTITIONED cpu, b); SELECT * FROM j") ==
          "0|4|1|x|\n4|2|1|x|y\n6|2|1|x|\n8|2|1|x|z\n");
    CHECK(ask(trace, tables + "CREATE VIRTUAL TABLE j USING SPAN_OUTER_JOIN(a, b); SELECT * FROM j; DELETE FROM b "
                              "WHERE y = 'y'; SELECT ts, dur, x, y FROM j") == "0|8|x|\n8|2|x|z\n10|5||z\n");
    CHECK(failureOf(trace, tables + "CREATE VIRTUAL TABLE j USING SPAN_JOIN(a, a)")
              .starts_with("SPAN_JOIN: both tables have a column x"));
    CHECK(failureOf(trace, "CREATE VIRTUAL TABLE j USING SPAN_JOIN(thread, slice)")
              .starts_with("SPAN_JOIN: thread has no column ts"));
}

TEST_CASE("median, percentile and self time are those of Statistics") {
    const Trace trace = loadTraceFile("tests/data/tracy/toygame-0.14.0.tracy");
    const SiteStatistics top = computeStatistics(trace).sites.front();
    CHECK(ask(trace,
              fmt::format(
                  "SELECT median(dur), percentile(dur, 99), sum(self_dur) FROM slice WHERE dur >= 0 AND name = '{}'",
                  trace.name(top.site))) == fmt::format("{}|{}|{}\n", top.median, top.p99, top.self));
    CHECK(ask(trace,
              "SELECT (SELECT count(*) FROM frame), (SELECT count(*) FROM allocation), (SELECT count(*) FROM sample), "
              "(SELECT count(*) FROM message), (SELECT count(*) FROM sched WHERE utid != 0), (SELECT count(DISTINCT "
              "state) FROM lock_event)") == fmt::format("{}|{}|{}|{}|{}|3\n", trace.frameCount(),
                                                        trace.allocationCount(), trace.sampleCount(),
                                                        trace.messages.size(), trace.cpuSliceCount()));
    CHECK(ask(trace,
              "SELECT median(x), median(NULL), 'ab' REGEXP '^a.$' FROM (SELECT 1.5 AS x UNION SELECT 1 UNION SELECT "
              "9)") == "1.5||1\n");
}

TEST_CASE("PerfettoSQL statements run, and an error points at its place") {
    const Trace trace = loadText("[" + zoneEvent("a", 1, 2));
    CHECK(ask(trace,
              "INCLUDE PERFETTO MODULE slices.with_context; -- a comment\ncreate perfetto table t(n STRING) AS SELECT "
              "name AS n FROM thread_slice;"
              "CREATE PERFETTO VIEW v AS SELECT 1; CREATE OR REPLACE PERFETTO VIEW v AS SELECT * FROM t; SELECT * FROM "
              "v;") == "a\n");
    CHECK(failureOf(trace, "INCLUDE PERFETTO MODULE android.startup;")
              .ends_with("with --stdlib or in the SQL panel @ android.startup;"));
    CHECK(failureOf(trace, "SELECT 1; CREATE PERFETTO TABLE t AS SELECT nmae FROM slice") ==
          "no such column: nmae @ nmae FROM slice");
    CHECK(failureOf(trace, "SELECT * FROM zones") == "no such table: zones @ zones");
    CHECK(ask(trace,
              "CREATE PERFETTO TABLE frame AS SELECT 1; CREATE OR REPLACE PERFETTO TABLE frame AS SELECT 2; SELECT * "
              "FROM frame") == "2\n");
    CHECK(failureOf(trace, "CREATE PERFETTO FUNCTION f()").starts_with("syntax error"));
}

TEST_CASE("a query cannot change the trace, touch a file or load an extension") {
    const Trace trace = loadText("[" + zoneEvent("a", 1, 2));
    const TempFolder folder;
    const std::string file = (folder.path / "out.db").string();
    for (const std::string& script : std::vector<std::string>{
             "DELETE FROM slice", "UPDATE thread SET name = 'x'", "DROP TABLE slice", "DROP VIEW counters",
             "ALTER TABLE SLICE RENAME TO s", "CREATE OR REPLACE PERFETTO VIEW thread_slice AS SELECT 1",
             "CREATE TEMP TABLE slice(x)", "ATTACH '" + file + "' AS other", "VACUUM INTO '" + file + "'",
             "SELECT load_extension('" + file + "')", "PRAGMA writable_schema = 1", "PRAGMA temp_store = FILE",
             "DELETE FROM sqlite_master"})
        CHECK_MESSAGE(!failureOf(trace, script).empty(), script);
    CHECK(std::filesystem::is_empty(folder.path));
}

TEST_CASE("a query that never ends can be cancelled, and the database lives on") {
    const Trace trace = loadText("[]");
    sql::Database database(trace);
    std::stop_source stop;
    const auto cancelAndDrain = [&](const sql::Rows& rows) {
        stop.request_stop();
        for (std::vector<sql::Value> row; rows.next(row);) {
        }
    };
    CHECK_THROWS_AS(database.run("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n",
                                 cancelAndDrain, stop.get_token()),
                    Cancelled);
    CHECK(database.schema().size() > 25);
}

TEST_CASE("the manual lists every table and column, and its queries and the menu's run") {
    const std::string manual = readFile("docs/sql.md");
    const Trace trace = loadTraceFile("assets/demo.tracy");
    for (const sql::TableSchema& table : sql::Database(trace).schema()) {
        if (table.name.starts_with("test_")) continue;  // table_test.cpp declares one
        CHECK_MESSAGE(manual.find('`' + table.name) != std::string::npos, table.name);
        for (const auto& column : table.columns)
            CHECK_MESSAGE(std::regex_search(manual, std::regex("[` ]" + column.first + "[`,]")), column.first);
    }
    int count = 0;
    for (std::size_t at = manual.find("```sql\n"); at != std::string::npos; at = manual.find("```sql\n", at), ++count) {
        at += 7;
        const std::string script = manual.substr(at, manual.find("```", at) - at);
        CHECK_MESSAGE(!ask(trace, script).empty(), script);
    }
    CHECK(count >= 4);
    for (const sql::Example& example : sql::examples())
        CHECK_MESSAGE(failureOf(trace, example.script).empty(), example.title);
}

TEST_CASE("corpus: Perfetto and systrace files give the trace processor's answers" * needsCorpus()) {
    const nlohmann::json expected = nlohmann::json::parse(readFile(kCorpus / "expected.json"));
    int files = 0;
    for (const auto& [file, answers] : expected.items()) {
        if (!answers.contains("sql")) continue;
        ++files;
        const Trace trace = loadTraceFile(kCorpus / file);
        CHECK(trace.format == answers["format"].get<std::string>());
        for (const auto& entry : answers["sql"]) {
            const std::string query = entry[0];
            std::string rows;
            for (const auto& row : entry[1]) {
                for (std::string cell : row) {
                    // Perfetto reads this file's microseconds through a double, which leaves a few nanoseconds over.
                    if (file.ends_with("no-header.systrace.gz") && cell.size() > 5)
                        cell = std::to_string((std::stoll(cell) + 500) / 1000 * 1000);
                    rows += cell + "|";
                }
                rows.back() = '\n';
            }
            CHECK_MESSAGE(ask(trace, query) == rows, file, ": ", query);
        }
    }
    CHECK(files == 12);
}

TEST_CASE("corpus: the camera tutorial's queries run as typed" * needsCorpus()) {
    const Trace trace = loadTraceFile(kCorpus / "systrace/camera.systrace");
    CHECK(ask(trace, "SELECT name from sqlite_master").find("\nprocess_counter_track\n") != std::string::npos);
    CHECK(ask(trace, "SELECT type from track group by type") ==
          "cpu_counter_track\nprocess_counter_track\nprocess_track\nthread_track\n");
    CHECK(ask(trace,
              "SELECT track.id, track.type FROM slice JOIN track ON track.id = slice.track_id WHERE slice.name = "
              "'frame capture' group by track.type")
              .ends_with("|process_track\n"));
    CHECK(ask(trace,
              "SELECT process.pid, process.name FROM slice JOIN process_track ON slice.track_id = process_track.id "
              "JOIN process USING(upid) WHERE slice.name = 'frame capture' GROUP BY process.name") ==
          "95|cameraserver\n");
    CHECK(ask(trace,
              "SELECT thread.tid FROM slice JOIN thread_track ON slice.track_id = thread_track.id JOIN thread "
              "USING(utid) WHERE slice.name = 'sendRequestsBatch' GROUP BY thread.name") == "96\n");
    CHECK(ask(trace,
              "SELECT process.name FROM counter JOIN process_counter_track t ON t.id = counter.track_id JOIN process "
              "USING(upid) WHERE t.name = 'cam2_frame' GROUP BY 1") == "cameraserver\n");
}
