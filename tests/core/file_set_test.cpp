#include "core/formats/file_set.h"

#include <fmt/core.h>

#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

std::string rank(Nanos base, double start) {
    std::string events = zoneEvent("step", start, 100, 1, R"("bind_id":1,"flow_out":true,"args":{"batch":7})") +
                         zoneEvent("kernel", start + 50, 20, 2, R"("bind_id":1,"flow_in":true)");
    events.pop_back();
    return fmt::format(R"({{"baseTimeNanoseconds":{},"traceEvents":[{}]}})", base, events);
}

constexpr const char* kSteps = "SELECT ts FROM slice WHERE name = 'step' ORDER BY ts";

}  // namespace

TEST_CASE("files with the same pids stay apart, and line up by clock, by start or by an offset") {
    const TempFolder folder;
    FileSet set{{{folder.write("rank0.json", rank(1'000'000, 10))}, {folder.write("rank1.json", rank(1'030'000, 20))}}};
    const Trace byClock = loadFileSet(set);
    CHECK(byClock.processCount() == 2);
    CHECK(byClock.threadCount() == 4);
    CHECK(ask(byClock, kSteps) == "10000\n50000\n");
    CHECK(ask(byClock,
              "SELECT count(*), sum(a.upid = b.upid) FROM flow JOIN thread_slice a ON a.id = slice_out "
              "JOIN thread_slice b ON b.id = slice_in") == "2|2\n");
    CHECK(ask(byClock, "SELECT sum(EXTRACT_ARG(arg_set_id, 'args.batch')) FROM slice") == "14\n");
    CHECK(problemCounts(byClock).empty());

    set.alignment = Alignment::Start;
    CHECK(ask(loadFileSet(set), kSteps) == "10000\n10000\n");
    set.files[1].offset = -2500;
    CHECK(ask(loadFileSet(set), kSteps) == "7500\n10000\n");
}

TEST_CASE("files that are far apart in time say so, and a bad one is named") {
    const TempFolder folder;
    FileSet set{{{folder.write("a.json", rank(0, 0))}, {folder.write("b.json", rank(0, 9e9))}}};
    CHECK(problemCounts(loadFileSet(set)) == "files_apart=1");
    set.files.push_back({folder.write("c.json", "not a trace")});
    CHECK_THROWS_WITH(loadFileSet(set), doctest::Contains("c.json"));
}

TEST_CASE("a file beside itself has twice of everything") {
    std::vector<std::filesystem::path> files{"tests/data/tracy/toygame-0.14.0.tracy", "tests/data/lmflow.json.gz"};
    if (haveCorpus()) {
        files.push_back(kCorpus / "tracy/system-0.14.0.tracy");
        files.push_back(kCorpus / "perfetto/android-13-pixel6a-startup.pftrace.gz");
    }
    for (const std::filesystem::path& file : files) {
        const Trace one = loadTraceFile(file);
        const Trace two = loadFileSet({{{file}, {file}}});
        for (const std::string_view table : {"slice", "counter", "flow", "sched", "thread_state", "message", "frame",
                                             "lock_event", "allocation", "sample"}) {
            INFO(file, " ", table);
            CHECK(ask(one, fmt::format("SELECT 2 * count(*) FROM {}", table)) ==
                  ask(two, fmt::format("SELECT count(*) FROM {}", table)));
        }
        CHECK(ask(one, "SELECT name, 2 * sum(dur), 2 * sum(self_dur), 2 * sum(running_dur) FROM slice GROUP BY 1") ==
              ask(two, "SELECT name, sum(dur), sum(self_dur), sum(running_dur) FROM slice GROUP BY 1"));
    }
}
