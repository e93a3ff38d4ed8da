#include "tests/support/commands.h"
#include "tests/support/traces.h"

using namespace zs::test;

TEST_CASE("query takes SQL as an argument, from a file or from standard input, and prints it in each form") {
    const TempFolder folder;
    const std::string trace = folder.write("t.json", "[" + zoneEvent("=cmd", 1, 2));
    const std::string script = "SELECT name, dur / 800.0 AS \"a,b\", category, name FROM slice";
    CHECK(runCommand({"query", trace, script}).out == "name  a,b  category  name\n=cmd  2.5      NULL  =cmd\n");
    CHECK(runCommand({"query", trace, "--csv", "-f", folder.write("q.sql", "\xEF\xBB\xBF" + script + ";\r\n")}).out ==
          "name,\"a,b\",category,name\r\n'=cmd,2.5,,'=cmd\r\n");
    CHECK(runCommand({"query", trace, "--json"}, script).out ==
          "[\n  {\"name\": \"=cmd\", \"a,b\": 2.5, \"category\": null, \"name:1\": \"=cmd\"}\n]\n");

    const CommandResult failed = runCommand({"query", trace, "SELECT 1;\nSELECT nmae FROM slice"});
    CHECK(failed.status == 1);
    CHECK(failed.err == "SELECT nmae FROM slice\n       ^\nzonescope: line 2, column 8: no such column: nmae\n");
    CHECK(runCommand({"query", trace, "-f", "missing.sql"}).status == 1);
    CHECK(runCommand({"query", trace, "SELECT 1", "-f", "q.sql"}).status == 2);
}

TEST_CASE("query --each gives one table for many traces, and goes on past a bad one") {
    const TempFolder folder;
    const std::string one = folder.write("1.json", "[" + zoneEvent("a", 1, 2));
    const std::string two = folder.write("2.json", "[" + zoneEvent("b", 1, 3) + zoneEvent("c", 9, 4));
    const std::string script = "SELECT 0; SELECT name FROM slice ORDER BY ts";
    const std::string rows = "trace,name\r\n" + one + ",a\r\n" + two + ",b\r\n" + two + ",c\r\n";
    const CommandResult good = runCommand({"query", "--each", one, two, script, "--csv"});
    CHECK(good.out == rows);
    CHECK(good.status == 0);
    CHECK(runCommand({"query", "--each", one, two, "--csv"}, script).out == rows);
    CHECK(runCommand({"query", one, two, script}).status == 2);

    (void)folder.write("0.json", "no trace");
    const CommandResult mixed = runCommand({"query", folder.path.string(), "--each", script, "--csv"});
    CHECK(mixed.out == rows);
    CHECK(mixed.status == 1);
    CHECK(mixed.err.find("0.json") != std::string::npos);
}
