#include "tests/support/driver.h"
#include "ui/panels/sql/query_chart.h"

using namespace zs;
using namespace zs::test;

namespace {

void typeQuery(Driver& ui, std::u32string_view script) {
    ui.click("SQL editor");
    ui.pressWithControl('A');
    ui.type(script);
}

void runQuery(Driver& ui, std::u32string_view script) {
    typeQuery(ui, script);
    ui.hold(ui::Key::Control, true);
    ui.press(ui::Key::Enter);
    ui.hold(ui::Key::Control, false);
}

void openSql(Driver& ui) {
    ui.openText("[" + zoneEvent("early", 0, 100) + zoneEvent("late", 5000, 300) + zoneEvent("late", 9000, 10));
    ui.pressWithControl('E');
}

}  // namespace

TEST_CASE("a query's row goes to its slice or its time, and its spans can be pinned and unpinned") {
    Driver ui;
    openSql(ui);
    runQuery(ui, U"SELECT id, dur, upper(name) AS big FROM slice WHERE dur > 50000");
    CHECK(ui.mentions("2 rows in"));
    ui.click("LATE");
    CHECK(ui.selectedName() == "late");

    runQuery(ui, U"SELECT 0 AS id, 2000000 AS ts, 4000000 AS dur, 'gap' AS name");
    ui.click("gap");
    CHECK(ui.selectedName() == "late");
    CHECK(ui.session().selection.measured == TimeRange{2'000'000, 6'000'000});
    ui.click("Pin as track");
    CHECK(ui.shows("gap", "timeline"));
    ui.click("Unpin");
    CHECK(!ui.shows("gap", "timeline"));

    runQuery(ui, U"SELECT ts, dur / 1000 AS value FROM slice");
    ui.press(ui::Key::Escape);
    ui.click("Pin as track");
    ui.press(ui::Key::Home);
    CHECK(ui.shows("300", "timeline"));
}

TEST_CASE("typing replaces the query that the SQL panel opens with") {
    Driver ui;
    openSql(ui);
    ui.type(U"SELECT 41 + 1");
    ui.click("Run");
    CHECK(ui.shows("42"));
}

TEST_CASE("the SQL panel shows where an error is, keeps a history, lists the tables and runs examples") {
    Driver ui;
    openSql(ui);
    runQuery(ui, U"SELECT nmae FROM slice");
    CHECK(ui.shows("Line 1: no such column: nmae"));
    ui.type(U"name");  // the word at fault is selected
    ui.click("Run");
    CHECK(ui.mentions("3 rows in"));
    ui.click("History");
    ui.click("SELECT nmae FROM slice");
    ui.click("Run");
    CHECK(ui.mentions("no such column"));

    runQuery(ui, U"CREATE PERFETTO TABLE a_table AS SELECT 41 + 1 AS answer");
    ui.click("Tables");
    ui.click("a_table");
    typeQuery(ui, U"SELECT ");
    ui.click("answer");
    ui.type(U" FROM a_table");
    ui.click("Run");
    CHECK(ui.shows("42"));

    typeQuery(ui, U"SELECT 'a draft'");
    ui.click("Examples");
    CHECK(!ui.shows("Janky frames"));
    ui.click("Where the time went");
    CHECK(ui.shows("310000"));
    ui.click("History");
    CHECK(ui.shows("SELECT 'a draft'"));
}

TEST_CASE("Query this lists a zone's namesakes, which can be copied and exported") {
    Driver ui;
    ui.openText("[" + zoneEvent("it's", 0, 100) + zoneEvent("other", 200, 100));
    ui.click("it's", "timeline");
    ui.click("Query this");
    CHECK(ui.mentions("1 row in"));
    ui.click(ui.all("Copy").back().center());
    CHECK(std::string(ImGui::GetClipboardText()) ==
          "id\tts\tdur\tself_dur\tname\tthis_one\n0\t0\t100000\t100000\tit's\t1\n");

    const std::string file = ui.folder.write("out.csv", "precious");
    ui.click("Export");
    ui.type(std::u32string(file.begin(), file.end()));
    ui.press(ui::Key::Enter);
    CHECK(readFile(file) == "precious");
    ui.click("Replace");
    CHECK(readFile(file).ends_with("this_one\r\n0,0,100000,100000,it's,1\r\n"));
}

TEST_CASE("a long result is kept in part, and an endless query can be cancelled") {
    Driver ui;
    openSql(ui);
    runQuery(ui, U"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 100001) SELECT i FROM n");
    CHECK(ui.mentions("The first 100,000 rows"));
    ui.click("More rows");
    CHECK(ui.mentions("100,001 rows in"));

    ui::runQuery(ui.context(),
                 "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n");
    ui.frame();
    ui.frame();
    const ImVec2 cancel = ui.find("Cancel").center();
    ui.interface.push(ui::MouseMoved{cancel.x, cancel.y});
    for (const bool down : {true, false}) ui.interface.push(ui::ButtonChanged{ui::MouseButton::Left, down});
    ui.settle();
    CHECK(ui.shows("The query was cancelled."));
}

TEST_CASE("a system's recording shows frequency, and folds processes with no zones") {
    Driver ui;
    ui.openText(
        "app-10 (10) [000] 1.000000: sched_switch: prev_comm=x prev_pid=0 prev_prio=1 prev_state=R ==> next_comm=app "
        "next_pid=10 next_prio=99\n"
        "app-10 (10) [000] 1.000001: cpu_frequency: state=1800000 cpu_id=0\n"
        "app-10 (10) [000] 1.000002: tracing_mark_write: B|10|draw\n"
        "app-10 (10) [000] 1.000500: tracing_mark_write: E|10\n"
        "app-10 (10) [000] 1.000600: sched_switch: prev_comm=app prev_pid=10 prev_prio=1 prev_state=S ==> "
        "next_comm=helper next_pid=21 next_prio=1\n"
        "helper-21 (20) [000] 1.001000: sched_switch: prev_comm=helper prev_pid=21 prev_prio=1 prev_state=S ==> "
        "next_comm=x next_pid=0 next_prio=1\n");
    ui.click("Frequency");
    const ui::Rect plot = ui.all("Core 0").back();
    ui.hover({ui.view().xOf(1'000'500'000), plot.center().y});
    CHECK(ui.after("Value") == "1.80 GHz");
    CHECK(!ui.shows("tid 21"));
    ui.click("Process 20");
    CHECK(ui.shows("tid 21"));
}

TEST_CASE("Tab completes a table, and then the columns of that table in turn") {
    Driver ui;
    openSql(ui);
    typeQuery(ui, U"SELECT * FROM thread_sl");
    ui.press(ui::Key::Tab);
    ui.type(U" WHERE process_");
    ui.press(ui::Key::Tab);
    ui.type(U" IS NULL ORDER BY s");
    ui.press(ui::Key::Tab);
    ui.press(ui::Key::Tab);
    ui.click("Run");
    CHECK(ui.interface.workspace().settings.queries.at(0) ==
          "SELECT * FROM thread_slice WHERE process_name IS NULL ORDER BY slice_id");
}

TEST_CASE("a saved query is there in the next run") {
    const TempFolder home;
    {
        Driver ui(home.path / "settings.json");
        openSql(ui);
        typeQuery(ui, U"SELECT 6 * 7 AS answer");
        ui.click("Saved");
        ui.click("A name for this query");
        ui.type(U"mine");
        ui.press(ui::Key::Enter);
    }
    CHECK(ui::loadSettings(home.path / "settings.json").savedQueries.at("mine") == "SELECT 6 * 7 AS answer");
}

TEST_CASE("with a folder of modules, a row still goes to its own slice") {
    Driver ui;
    ui.openText("[" + zoneEvent("second", 5000, 300) + zoneEvent("first", 0, 100, 2));
    ui.pressWithControl('E');
    (void)ui.folder.write("mine.sql", "CREATE PERFETTO VIEW mine AS SELECT id AS slice_id, upper(name) FROM slice;");
    ui.interface.workspace().settings.sqlModules = ui.folder.path.string();
    runQuery(ui, U"INCLUDE PERFETTO MODULE mine; SELECT * FROM mine WHERE slice_id = 0");
    ui.click("FIRST");
    CHECK(ui.selectedName() == "first");
}

TEST_CASE("a histogram counts each number once, and says what it leaves out") {
    const ui::QueryResult result{.columns = {"n"}, .cells = {sql::whole(1), sql::whole(3), {}, sql::whole(3)}};
    const ui::Chart chart = ui::chartOf(result, ui::Chart::Kind::Histogram, 0);
    REQUIRE(chart.bars.size() == 3);
    CHECK(std::array{chart.bars[0].value, chart.bars[1].value, chart.bars[2].value} == std::array{1.0, 0.0, 2.0});
    CHECK(chart.leftOut == 1);
}
