#include <numeric>

#include "core/report/sheet.h"
#include "core/report/tables.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

struct Errand {
    std::string name;
    Nanos start = 0;
    Nanos took = kUnknownTime;
};

report::ResultTable errandTable(report::RowSource<Errand> rows) {
    rows.add("name", "Name", report::ColumnType::Text, &Errand::name);
    rows.add("ts_ns", "Start", report::ColumnType::Time, &Errand::start);
    rows.add("dur_ns", "Took", report::ColumnType::Duration, &Errand::took);
    return rows.table();
}

std::string rowsAsSheet(const report::ResultTable& table, report::Sheet sheet = {report::Sheet::Form::CsvOnTerminal}) {
    std::string text;
    table.forEachRow([&](std::size_t row) { text += sheet.row(table, row); });
    return text;
}

const std::vector<Errand> kErrands{{"b", -1, 1'500'000}, {"=a,1", 20}, {"c", 30, 900}, {"d", 40, 900}};

}  // namespace

TEST_CASE("a result table is written for a spreadsheet with exact numbers and no formulas") {
    const report::ResultTable table = errandTable(std::span(kErrands).first(2));
    CHECK(report::Sheet().keys(table) + rowsAsSheet(table, {}) ==
          "name,ts_ns,dur_ns\r\nb,-1,1500000\r\n\"'=a,1\",20,\r\n");
    const report::Sheet copy{report::Sheet::Form::Tabs, -1};
    CHECK(copy.titles(table) + copy.row(table, 0) == "Name\tStart (ns)\tTook (ns)\nb\t0\t1500000\n");
}

TEST_CASE("a result table sorts by value, with missing cells smallest and equal rows in their order") {
    report::ResultTable table = errandTable(kErrands);
    std::vector<std::size_t> order(table.rows);
    std::iota(order.begin(), order.end(), 0);
    report::sortRows(order, table.column("dur_ns"), false);
    CHECK(order == std::vector<std::size_t>{1, 2, 3, 0});
    report::sortRows(order, table.column("dur_ns"), true);
    const std::array<std::string_view, 3> keys{"dur_ns", "absent", "ts_ns"};
    CHECK(rowsAsSheet(table.only(keys).inOrder(order)) == "1500000,-1\n900,30\n900,40\n,20\n");
    report::sortRows(order, table.column("name"), false);
    CHECK(order == std::vector<std::size_t>{1, 0, 2, 3});
}

TEST_CASE("a streamed result table gives the same cells as one in memory") {
    const report::RowSource<Errand> streamed([](const auto& visit) { std::ranges::for_each(kErrands, visit); });
    CHECK(rowsAsSheet(errandTable(streamed)) == rowsAsSheet(errandTable(kErrands)));
}

TEST_CASE("a cell is shown in the unit that is asked for") {
    using enum report::ColumnType;
    const report::Cell cell = Nanos{1'500'000};
    CHECK(report::cellText(cell, Duration) == "1.5 ms");
    CHECK(report::cellText(cell, DurationChange, TimeUnit::Microseconds) == "+1,500 µs");
    CHECK(report::cellText(cell, Time, TimeUnit::Milliseconds, 1'000'000) == "0.500 000 ms");
    CHECK(report::cellText(cell, Count) == "1,500,000");
    CHECK(report::cellText(cell, Bytes) == "1.43 MiB");
    CHECK(report::cellText(cell, Address) == "0x16e360");
    CHECK(report::cellText(12.5, Share) == "12.5%");
    CHECK(report::cellText({}, Duration).empty());
}
