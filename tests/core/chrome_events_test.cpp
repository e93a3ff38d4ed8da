#include "core/model/labels.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

/// Each arrow as `from>to`.
std::string arrows(const Trace& trace) {
    std::string out;
    for (const ZoneId id : allZones(trace)) {
        for (const Flow& flow : trace.flows.leaving(id, 99)) {
            out.append(trace.nameOf(flow.from)).append(">").append(trace.nameOf(flow.to)).append(" ");
            CHECK_FALSE(trace.flows.arriving(flow.to, 99).empty());
        }
    }
    return out;
}

}  // namespace

TEST_CASE("nested arguments are flattened, typed and exact") {
    const Trace trace =
        loadText("[" + zoneEvent("op", 1, 2, 1,
                                 R"("args":{"shape":[[8,768],[]],"o":{"k":"v\u00e9\ud83d\ude00"},"id":9007199254740993,
        "u":18446744073709551615,"huge":123456789012345678901234,"r":-0.5,"t":true,"n":null})"));
    CHECK(argsText(trace, trace.zone({}).facts.args) ==
          "shape[0][0]=8, shape[0][1]=768, shape[1]=[], o.k=vé😀, id=9007199254740993, "
          "u=18446744073709551615, huge=123456789012345678901234, r=-0.5, t=true, n=null");
    CHECK(trace.problems.empty());
}

TEST_CASE("the arguments of a begin and its end are merged, and the end wins") {
    CHECK(outline(loadText(
              R"([{"name":"a","ph":"B","ts":1,"args":{"x":1,"y":1}},{"ph":"E","ts":3,"args":{"y":2,"z":3}}])")) ==
          "a 1..3 self=2 x=1, y=2, z=3\n");
}

TEST_CASE("running time comes from tdur or tts, and is at most the duration") {
    const Trace trace = loadText(
        "[" + zoneEvent("part", 0, 10, 1, R"("tdur":4)") + zoneEvent("over", 20, 10, 1, R"("tdur":12)") +
        zoneEvent("none", 40, 1) +
        R"({"name":"pair","ph":"B","ts":50,"tts":7,"pid":1,"tid":1},{"ph":"E","ts":60,"tts":9.5,"pid":1,"tid":1}])");
    CHECK(trace.runningTime(zoneNamed(trace, "part")) == 4000);
    CHECK(trace.runningTime(zoneNamed(trace, "over")) == 10000);
    CHECK(trace.runningTime(zoneNamed(trace, "pair")) == 2500);
    CHECK_FALSE(trace.runningTime(zoneNamed(trace, "none")));
    CHECK_FALSE(loadText("[" + zoneEvent("none", 40, 1)).hasRunningTime());
}

TEST_CASE("flows bind to the enclosing zone, or an end without bp to the next one") {
    const std::string zones = "[" + zoneEvent("outer", 0, 20) + zoneEvent("post", 2, 4) + zoneEvent("hop", 10, 5, 2) +
                              zoneEvent("idle", 20, 9, 3) + zoneEvent("run", 30, 5, 3);
    const std::string start =
        R"({"ph":"s","id":1,"ts":3,"pid":1,"tid":1},{"ph":"t","id":"1","ts":11,"pid":1,"tid":"2"},)";
    CHECK(arrows(loadText(zones + start + R"({"ph":"f","id":1,"ts":25,"pid":1,"tid":3}])")) == "post>hop hop>run ");
    CHECK(arrows(loadText(zones + start + R"({"ph":"f","bp":"e","id":1,"ts":25,"pid":1,"tid":3}])")) ==
          "post>hop hop>idle ");
    CHECK(problemCounts(loadText(
              zones + R"({"ph":"f","id":1,"ts":25,"pid":1,"tid":3},{"ph":"s","id":2,"ts":3,"pid":1,"tid":1}])")) ==
          "unbound_flow=2");
}

TEST_CASE("an id is a number however it is spelled") {
    for (const auto& [start, end] :
         {std::pair(R"("0x1f")", "31"), {R"("0x1F")", R"("1f")"}, {R"("0x001f")", R"("0x1f")"}}) {
        CHECK(arrows(loadText("[" + zoneEvent("a", 0, 5) + zoneEvent("b", 9, 5) +
                              R"({"ph":"s","ts":1,"pid":1,"tid":1,"id":)" + start +
                              R"(},{"ph":"f","ts":8,"pid":1,"tid":1,"id":)" + end + "}]")) == "a>b ");
    }
    CHECK(outline(loadText(R"([{"name":"a","ph":"b","id":"0x1F","ts":0},{"name":"a","ph":"e","id":31,"ts":5}])")) ==
          "a 0..5 self=5\n");
}

TEST_CASE("an event may list its own stack, and sample events are samples") {
    const Trace trace = loadText(R"([{"ph":"i","name":"miss","ts":1,"stack":["main","lo\"ad",4096]},
        {"ph":"P","ts":20,"stack":["main","mix"]},{"ph":"P","ts":10,"stack":["main"]},{"ph":"P","name":"Profile","ts":0}])");
    CHECK(ask(trace, "SELECT stack FROM message") == "main;lo\"ad;4096\n");
    CHECK(ask(trace, "SELECT ts, stack FROM sample") == "10000|main\n20000|main;mix\n");
    CHECK(problemCounts(trace) == "unsupported=1");
}

TEST_CASE("what looks right and is not, is reported or refused") {
    CHECK(problemCounts(
              loadText(R"([{"ph":"C","name":"n","ts":1,"args":{"a":9007199254740993,"b":9007199254740992}}])")) ==
          "rounded_value=1");
    CHECK(problemCounts(loadText("[" + zoneEvent("a", 1.75e15, 5) + zoneEvent("a", 1.75e15 + 9, 5) +
                                 R"({"ph":"i","name":"x","ts":0}])")) == "stray_time=1");
    CHECK(problemCounts(loadText("[" + zoneEvent("a", 1.75e15, 5) + zoneEvent("a", 1.75e15 + 9, 5) +
                                 zoneEvent("b", 0, 0, 2) + zoneEvent("b", 0, 0, 3) + zoneEvent("b", 0, 0, 4) + "]")) ==
          "stray_time=3");
    CHECK(loadError(R"([{"site":"pond","ph":6.8,"ts":1},{"site":"well","ph":7,"ts":2}])")
              .starts_with("it is not a Chrome trace"));
    CHECK(loadText(R"({"traceEvents":[],"beginningOfTime":1750000000000001})").info.clockBase ==
          1'750'000'000'000'001'000);
}

TEST_CASE("bind_id links the very zones that carry it") {
    const Trace trace =
        loadText("[" + zoneEvent("send", 0, 9, 1, R"("bind_id":"0x1","flow_out":true)") + zoneEvent("inner", 0, 4) +
                 zoneEvent("relay", 10, 2, 2, R"("bind_id":"0x1","flow_in":true,"flow_out":true)") +
                 zoneEvent("take", 20, 2, 3, R"("bind_id":"0x1","flow_in":true)"));
    CHECK(arrows(trace) == "send>relay relay>take ");
}

TEST_CASE("async zones of one name share a track, in as few rows as hold them") {
    const Trace trace = loadText(
        R"([{"name":"get","ph":"b","id":1,"ts":0,"pid":1,"tid":7},{"name":"get","ph":"b","id":2,"ts":1,"pid":1,"tid":7},
        {"name":"get","ph":"e","id":2,"ts":2,"pid":1},{"name":"get","ph":"S","id":3,"ts":2,"pid":1,"tid":7},{"name":"get","ph":"T","id":3,"ts":3,"pid":1,"tid":7,"args":{"step":"dns"}},
        {"name":"get","ph":"F","id":3,"ts":5,"pid":1},{"ph":"e","id":1,"ts":9,"pid":1}])");
    CHECK(outline(trace) == "get 0..9 self=9\nget 1..2 self=1\nget 2..5 self=3\n");
    CHECK(trace.lanes.size() == 2);
    CHECK(trackName(trace, trace.threadOf({}, trace.zone({}).facts.note)) == "Thread 7");
    CHECK(trace.strings[trace.messages[0].text] == "get: dns");
}

TEST_CASE("two processes that use one async id do not close each other's zones") {
    CHECK(outline(loadText(R"([{"name":"a","ph":"b","id":1,"ts":0,"pid":1},{"name":"a","ph":"b","id":1,"ts":1,"pid":2},
        {"name":"a","ph":"e","id":1,"ts":5,"pid":1},{"name":"a","ph":"e","id":1,"ts":9,"pid":2}])")) ==
          "a 0..5 self=5\na 1..9 self=8\n");
}

TEST_CASE("metadata names and orders processes and threads") {
    const Trace trace =
        loadText("[" + zoneEvent("z", 0, 1, 5) + R"({"name":"process_name","ph":"M","pid":1,"args":{"name":"game"}},
        {"name":"process_labels","ph":"M","pid":1,"args":{"labels":"GPU 0"}},{"name":"thread_sort_index","ph":"M","pid":1,"tid":5,"args":{"sort_index":-3}},
        {"name":"thread_name","ph":"M","pid":5,"args":{"name":"as uftrace writes it"}}])");
    CHECK(processName(trace, {}) == "game");
    CHECK(trace.strings[trace.processes[0].labels] == "GPU 0");
    CHECK(trace.tracks[0].sortIndex == -3);
    CHECK(trackName(trace, {}) == "as uftrace writes it");
}

TEST_CASE("colours come from cname or args.color, and black is a colour") {
    const Trace trace = loadText("[" + zoneEvent("a", 0, 1, 1, R"("cname":"black")") +
                                 zoneEvent("b", 2, 1, 1, R"("args":{"color":"#ff8800"})") +
                                 zoneEvent("c", 4, 1, 1, R"("cname":"mauve")"));
    const auto colorOf = [&](const char* name) {
        return trace.note(trace.zone(zoneNamed(trace, name)).facts.note).color;
    };
    CHECK(colorOf("a") == Color::fromRgb(0));
    CHECK(colorOf("b").hex() == "FF8800");
    CHECK_FALSE(colorOf("c"));
    CHECK(problemCounts(trace) == "invalid_value=1");
}

TEST_CASE("each series of a counter is sorted by time, and values that are no numbers are reported") {
    const Trace trace = loadText(
        R"([{"name":"pool","ph":"C","ts":2,"args":{"busy":"2.5","state":"up"}},{"name":"pool","ph":"C","ts":1,"args":{"busy":7,"rate":NaN}}])");
    REQUIRE(trace.counters.size() == 1);
    CHECK(trace.strings[trace.counters[0].name] == "pool busy");
    CHECK(trace.counters[0].points[0].value == 7);
    CHECK(trace.counters[0].points[1].value == 2.5);
    CHECK(problemCounts(trace) == "invalid_value=2");
}

TEST_CASE("stack frames are resolved after the events, and a cycle is cut") {
    const Trace trace =
        loadText(R"({"traceEvents":[)" + zoneEvent("z", 0, 1, 1, R"("sf":7)") +
                 R"(],"stackFrames":{"7":{"name":"leaf","parent":"5"},"5":{"name":"main","parent":7}}})");
    const std::vector<StackFrame> frames = trace.stacks.unwind(trace.note(trace.zone({}).facts.note).stack);
    REQUIRE(frames.size() == 2);
    CHECK(trace.strings[frames[0].function] == "leaf");
    CHECK(trace.strings[frames[1].function] == "main");
    CHECK(problemCounts(trace) == "invalid_value=1");
}

TEST_CASE("kinds that are not shown are counted") {
    const Trace trace = loadText(
        R"({"traceEvents":[{"ph":"N","ts":1},{"ph":"O","ts":1},{"ph":"Z","ts":1}],"samples":[{"ts":1},{"ts":2},{"ts":3}]})");
    CHECK(trace.problems.count(problem::kUnsupported) == 6);
    CHECK(trace.problems.list().size() == 3);
}
