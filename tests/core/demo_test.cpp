// The story that the shipped demo tells, and that docs/tours.md repeats.
#include "tests/support/explained.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

TEST_CASE("the demo misses 60 FPS in three frames, and Explain names the cause of each") {
    struct Hitch {
        std::string frame;
        std::string title;
        std::string detail;
    };
    const std::vector<Hitch> hitches{
        {"Frame 86", "Collect garbage is not normally there", "in Game loop › Update"},
        {"Frame 148", "Waited for a lock in Look up assets", "Asset cache, held by Loader, which ran Decode texture"},
        {"Frame 201", "Waited for a core in Find path", "updater"}};

    Explained demo(loadTraceFile("assets/demo.tracy"));
    const Trace& trace = demo.trace;
    CHECK(problemCounts(trace) == "");
    const FrameSet& set = trace.frameSets.at(0);
    std::vector<ZoneIndex> late;
    for (ZoneIndex frame = set.firstWhole; frame < set.endOfWhole; ++frame) {
        if (set.frames.range(frame).length() > 1'000'000'000 / 60) late.push_back(frame);
    }
    REQUIRE(late.size() == hitches.size());
    CHECK(set.worst() == late.front());
    for (std::size_t index = 0; index < late.size(); ++index) {
        const Explanation result = demo.explainer.explain(set, late[index]);
        const ExcessPart& cause = result.parts.at(0);
        const std::string detail = demo.words.detail(cause);
        CHECK(result.subject == hitches[index].frame);
        CHECK(trace.strings[trace.track(result.track).name] == "Main thread");
        CHECK(demo.words.title(result, cause) == hitches[index].title);
        CHECK_MESSAGE(detail.find(hitches[index].detail) != std::string::npos, detail);
        CHECK(cause.excess > result.excess() * 9 / 10);
    }
}

TEST_CASE("the demo's schedule could have happened") {
    const Trace trace = loadTraceFile("assets/demo.tracy");
    const auto overlapsOn = [&](const std::string& column) {
        return ask(trace,
                   "SELECT count(*) > 1000, sum(next < ts + dur) FROM (SELECT ts, dur, lead(ts) OVER (PARTITION BY " +
                       column + " ORDER BY ts) AS next FROM sched WHERE utid != 0)");
    };
    CHECK(overlapsOn("cpu") == "1|0\n");
    CHECK(overlapsOn("utid") == "1|0\n");

    const auto offCoreIn = [&](const std::string& moments) {
        return ask(trace,
                   "SELECT count(*) > 1000, sum(at > ifnull((SELECT ts + dur FROM thread_state WHERE utid = who AND "
                   "state = 'Running' AND ts <= at ORDER BY ts DESC LIMIT 1), 0)) FROM (" +
                       moments + ")");
    };
    CHECK(offCoreIn("SELECT ts AS at, utid AS who FROM sample") == "1|0\n");
    CHECK(offCoreIn("SELECT ts AS at, utid AS who FROM thread_slice") == "1|0\n");
    CHECK(offCoreIn("SELECT ts + dur AS at, utid AS who FROM thread_slice") == "1|0\n");
}
