#include "core/analysis/statistics.h"
#include "core/builder/merge.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

constexpr const char* kChainQuery = "SELECT name, depth, runs, total_dur, self_dur, min_dur, max_dur FROM call_chain";

}  // namespace

TEST_CASE("QProfile: ticks, a byte order mark, CRLF, namesakes, refs, recursion and a wrong minimum") {
    const Trace trace = loadText("\xEF\xBB\xBF" + readFile("tests/data/profiles.json"));
    CHECK(trace.format == "qprofile");
    CHECK(trace.zoneCount == 0);
    CHECK(ask(trace, kChainQuery) ==
          "TMain.Click|0|1|100000|30000|100000|100000\nTList.Sort|1|2|50000|50000||40000\nTList.Sort|1|1|20000|20000|"
          "20000|20000\nTMain.Click.Queued|0|4|400000|400000|50000|200000\n");
    CHECK(ask(trace,
              "SELECT tid, is_main_thread, start_ts, end_ts, refs, max(recursion) FROM call_chain JOIN thread "
              "USING(utid) GROUP BY tid") == "7|1|1000000|3000000||5\n8|0|1500000|2000000|TMain.Click|0\n");
    const SiteFigures sort = computeStatistics(trace).sites.back();
    CHECK(std::tuple(sort.count, sort.total, sort.mean, sort.min, sort.max, sort.median) ==
          std::tuple(3U, 70'000, 23'333, kUnknownTime, 40'000, kUnknownTime));
    CHECK(problemCounts(trace).empty());
}

TEST_CASE("QProfile: milliseconds, a frequency in each thread, and times that are absent") {
    const Trace later = loadText(R"({"mainThreadId":1,"timeUnit":"ms","threads":[{"threadId":1,"chains":[
        {"name":"a","runs":2,"minTime":0,"avgTime":0.25,"firstTime":1.5,"lastStartTime":2.000001},{"name":"b","runs":3}]}]})");
    CHECK(ask(later, kChainQuery) == "a|0|2|500000|500000|0|\nb|0|3||||\n");
    CHECK(ask(later, "SELECT first_ts, last_ts FROM call_chain LIMIT 1") == "1500000|2000001\n");
    CHECK(ask(loadText(R"({"threads":[{"threadId":1,"freq":1000,"chains":[{"name":"a","runs":1,"totalTime":3}]}]})"),
              "SELECT total_dur FROM call_chain") == "3000000\n");
}

TEST_CASE("QProfile: decimal commas, names that are not escaped, and a bare list of threads") {
    const auto withName = [](const std::string& name) {
        return loadText("{\"mainThreadId\":1,\"timeUnit\":\"ms\",\"threads\":[{\"chains\":[{\n\"name\":\"" + name +
                        "\",\r\n\"runs\":2,\n\"totalTime\":12,75\n}]}]}");
    };
    for (const std::string name : {R"(C:\Data\new.ini)", R"(C:\new\table)", R"(C:\temp\)", R"(say "hi")"}) {
        CHECK(ask(withName(name), "SELECT name, total_dur FROM call_chain") == name + "|12750000\n");
        CHECK(problemCounts(withName(name)) == "bad_escape=1 decimal_comma=1");
    }
    CHECK(ask(withName(R"(C:\\a \"b\" \u00e9)"), "SELECT name FROM call_chain") == "C:\\a \"b\" é\n");
    CHECK(
        ask(loadText(
                R"([{"threadId":7,"chains":[{"name":"a","runs":1,"totalTime":3}]},{"threadId":8,"freq":1000,"mainThread":true,"chains":[]}])"),
            "SELECT tid, is_main_thread, total_dur FROM thread LEFT JOIN call_chain USING(utid)") ==
        "7|0|3000000\n8|1|\n");
}

TEST_CASE("QProfile: what cannot be used is named") {
    CHECK(loadError(R"({"mainThreadId":1,"threads":[{"chains":[{"name":"a","runs":1,"totalTime":3}]}]})")
              .find("no \"freq\"") != std::string::npos);
    CHECK(loadError(R"({"mainThreadId":1,"timeUnit":"years","threads":[{}]})").find("\"timeUnit\"") !=
          std::string::npos);
    CHECK(loadError(R"({"mainThreadId":1,"threads":[{"cha)") == "it is a QProfile file that is cut off");
    CHECK(loadError("{\"mainThreadId\":1,\n\"freq\":1;5}")
              .starts_with("it is a QProfile file that is not valid JSON at line 2"));
    CHECK(problemCounts(loadText(
              R"({"mainThreadId":1,"freq":1,"threads":[{"chains":[{"name":"a","runs":1,"totalTime":-3}]}]})")) ==
          "invalid_value=1");

    std::string deep = R"({"mainThreadId":1,"freq":1,"threads":[{"chains":[)";
    for (int level = 0; level < 50'000; ++level) deep += R"({"name":"f","runs":1,"children":[)";
    for (int level = 0; level < 50'002; ++level) deep += "]}";
    CHECK(loadText(deep).tracks.at(0).samples.at(0).calls.back().depth == 49'999);
}

TEST_CASE("corpus: QProfile's tutorial" * needsCorpus()) {
    CHECK(ask(loadTraceFile(kCorpus / "qprofile/tutorial.json"),
              "SELECT sum(runs), sum(total_dur), sum(self_dur) FROM call_chain WHERE name IN ('TForm1.DoProfile', "
              "'TForm1.Button1Click') GROUP BY name") == "1|76500|22500\n3|176800|176800\n");
}

TEST_CASE("totals can be narrowed to some threads, but not to a range") {
    const Trace trace = loadText(R"({"mainThreadId":1,"freq":1000000000,"threads":[
        {"threadId":1,"chains":[{"name":"secret","runs":1,"totalTime":5}]},
        {"threadId":2,"chains":[{"name":"work","runs":2,"totalTime":9,"refs":["post"],
                                 "children":[{"name":"step","runs":3,"totalTime":4}]}]}]})");
    const Trace part = excerptOf(trace, {.hiddenTracks = {TrackId{0}}});
    CHECK(ask(part, "SELECT name, parent_id, runs, self_dur, refs FROM call_chain") == "work||2|5|post\nstep|0|3|4|\n");
    CHECK(computeStatistics(trace, kAllTime, SiteKind::Cpu, {}, {TrackId{0}}).sites.size() == 2);
    CHECK_THROWS_WITH(excerptOf(trace, {{0, 3}}), doctest::Contains("no range can be cut out"));
}
