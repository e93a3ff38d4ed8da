#include <fmt/core.h>

#include "tests/support/protobuf.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

std::string kernelLine(int micros, int tid, std::string_view event) {
    return fmt::format("t-{0} ({0}) [001] .... 0.{1:06}: {2}\n", tid, micros, event);
}
std::string packetAt(std::uint64_t time, unsigned kind, const std::string& data) {
    return field(1, field(8, time) + field(10, 1) + field(kind, data));
}
std::string kernelPacket(std::uint64_t time, std::uint64_t tid, unsigned kind, const std::string& data) {
    return packetAt(0, 1, field(1, 1) + field(2, field(1, time) + field(2, tid) + field(kind, data)));
}

}  // namespace

TEST_CASE("the kernel's events give the same zones and counters as text and as protobuf") {
    const Trace text = loadText(kernelLine(1, 7, "irq_handler_entry: irq=3 name=timer") +
                                kernelLine(3, 7, "irq_handler_exit: irq=3 ret=handled") +
                                kernelLine(4, 7, "softirq_entry: vec=1 [action=TIMER]") +
                                kernelLine(6, 7, "softirq_exit: vec=1 [action=TIMER]") +
                                kernelLine(7, 7, "rss_stat: member=1 size=4096"));
    const Trace binary =
        loadText(kernelPacket(1000, 7, 36, field(1, 3) + field(2, "timer")) +
                 kernelPacket(3000, 7, 37, field(1, 3) + field(2, 1)) + kernelPacket(4000, 7, 24, field(1, 1)) +
                 kernelPacket(6000, 7, 25, field(1, 1)) + kernelPacket(7000, 7, 313, field(1, 1) + field(2, 4096)));
    for (const Trace* trace : {&text, &binary}) {
        CHECK(ask(*trace, "SELECT ts, dur, s.name, cpu FROM slice s JOIN cpu_track t ON t.id = track_id ORDER BY ts") ==
              "1000|2000|IRQ (timer)|1\n4000|2000|TIMER|1\n");
        CHECK(ask(*trace, "SELECT ts, name, cast_int!(value), unit FROM counters") == "7000|mem.rss.anon|4096|bytes\n");
        CHECK(problemCounts(*trace).empty());
    }
}

TEST_CASE("an event with no rule is kept with its fields") {
    CHECK(
        ask(loadText(kernelLine(1, 7, "my_driver: depth=-3 mode=fast")),
            "SELECT name, cpu, extract_arg(arg_set_id, 'depth'), extract_arg(arg_set_id, 'mode') FROM ftrace_event") ==
        "my_driver|1|-3|fast\n");
}

TEST_CASE("a suspend that fails ends when the processes thaw, and one that works is left alone") {
    const auto step = [](int micros, std::string_view action) {
        return kernelLine(micros, 7, fmt::format("suspend_resume: {}", action));
    };
    const Trace trace = loadText(step(1, "suspend_enter[3] begin") + step(2, "thaw_processes[0] begin") +
                                 step(4, "thaw_processes[0] end") + step(5, "suspend_enter[3] begin") +
                                 step(6, "suspend_enter[3] end") + step(7, "thaw_processes[0] begin") +
                                 step(9, "thaw_processes[0] end"));
    CHECK(ask(trace, "SELECT ts, dur FROM slice WHERE name = 'suspend_enter(3)' ORDER BY ts") ==
          "1000|3000\n5000|1000\n");
    CHECK(problemCounts(trace).empty());
}

TEST_CASE("a kernel that tells of each thread by itself gives runs and states") {
    const auto state = [](std::uint64_t time, std::uint64_t tid, std::uint64_t code) {
        return packetAt(time, 117, field(1, std::uint64_t{0}) + field(3, tid) + field(4, code));
    };
    const Trace trace = loadText(state(10, 5, 3) + state(20, 6, 3) + state(20, 5, 4) + state(25, 5, 2) +
                                 state(30, 6, 8) + state(30, 5, 3));
    CHECK(ask(trace, "SELECT ts, dur, tid, state FROM thread_state JOIN thread USING(utid) ORDER BY tid, ts") ==
          "10|10|5|Running\n20|5|5|S\n25|5|5|R\n30|-1|5|Running\n20|10|6|Running\n30|-1|6|X\n");
}

TEST_CASE("each state of a track lasts until the next") {
    const auto state = [](std::uint64_t time, const std::string& name) {
        return packetAt(time, 11, field(9, 5) + field(11, 9) + field(23, name));
    };
    const Trace trace = loadText(packetAt(0, 60, field(1, 9) + field(2, "Power") + field(18, std::string())) +
                                 state(10, "on") + state(30, "dim") + state(35, ""));
    CHECK(ask(trace, "SELECT ts, dur, value FROM state ORDER BY ts") == "10|20|on\n30|5|dim\n");
}

TEST_CASE("settings of the recording that lose events are named") {
    const auto adviceFor = [](std::uint64_t kilobytes) {
        return ask(loadText(packetAt(1, 33, field(2, field(1, field(100, field(10, kilobytes)))))),
                   "SELECT name FROM metadata");
    };
    CHECK(adviceFor(64) == "advice.tiny_ftrace_buffer\n");
    CHECK(adviceFor(4096).empty());
}

TEST_CASE("a track with no name takes that of its earliest event, whatever the order in the file") {
    const auto instant = [](std::uint64_t time, std::uint64_t track, const std::string& name) {
        return packetAt(time, 11, field(9, 3) + field(11, track) + field(23, name));
    };
    const Trace trace =
        loadText(instant(9, 1, "mark") + instant(9, 2, "mark") + instant(1, 1, "a") + instant(2, 2, "b"));
    CHECK(ask(trace, "SELECT name FROM track ORDER BY name") == "a\nb\n");
}

TEST_CASE("a table of data that is not read is empty only if the trace has none") {
    CHECK(ask(loadText(packetAt(1, 38, "")), "SELECT count() FROM heap_graph_object") == "0\n");
    CHECK_THROWS_WITH(ask(loadText(packetAt(1, 56, "")), "SELECT count() FROM heap_graph_object"),
                      doctest::Contains("does not read"));
}

TEST_CASE("instruction counts and the ids and names of flows are in SQL") {
    const Trace json =
        loadText(R"([{"ph":"B","name":"a","ts":1,"ticount":100},{"ph":"s","name":"f","cat":"c","id":1,"ts":2},
        {"ph":"E","ts":3,"ticount":130},{"ph":"X","name":"b","ts":4,"dur":1,"ticount":140,"tidelta":5},
        {"ph":"f","bp":"e","name":"f","cat":"c","id":1,"ts":4}])");
    const char* const counts = "SELECT thread_instruction_count, thread_instruction_delta FROM slice ORDER BY ts";
    CHECK(ask(json, counts) == "100|30\n140|5\n");
    CHECK(ask(json, "SELECT extract_arg(arg_set_id, 'name'), extract_arg(arg_set_id, 'cat') FROM flow") == "f|c\n");

    const auto edge = [](std::uint64_t time, std::uint64_t type, const std::string& more) {
        return packetAt(time, 11, field(9, type) + field(11, 1) + field(20, 100 * time) + more);
    };
    const Trace binary =
        loadText(edge(1, 1, field(36, 57)) + edge(3, 2, "") + edge(4, 1, field(42, 57)) + edge(9, 2, ""));
    CHECK(ask(binary, counts) == "100|200\n400|500\n");
    CHECK(ask(binary, "SELECT trace_id FROM flow") == "57\n");
}

TEST_CASE("a stack sample counts in a set for each of its counters") {
    const std::string counters =
        field(9, field(2, "wall") + field(3, 1) + field(5, 1000)) + field(12, field(2, "misses"));
    const Trace trace = loadText(packetAt(5, 135,
                                          field(1, field(2, 10) + field(3, 11)) + field(3, field(2, 3)) +
                                              field(5, field(1, field(1, "main")) + field(1, field(1, "work"))) +
                                              counters + field(11, 2) + field(14, 7)));
    CHECK(ask(trace,
              "SELECT s.name, unit, weight, stack, cpu, tid FROM sample JOIN sample_set s ON s.id = set_id "
              "JOIN thread USING(utid) ORDER BY set_id") ==
          "wall|ns|2000|main;work|3|11\nmisses|count|7|main;work|3|11\n");
}

TEST_CASE("thread states and metadata in JSON") {
    const Trace trace = loadText(R"({"metadata":{"source":"DevTools","cores":{"all":12}},"traceEvents":[
        {"ph":"M","name":"thread_name","pid":1,"tid":2,"args":{"name":"main"}},
        {"ph":"T","cat":"thread_state","name":"Running","pid":1,"tid":2,"ts":6,"dur":1,"args":{"cpu":0}},
        {"ph":"T","cat":"thread_state","name":"Running","pid":1,"tid":2,"ts":1,"dur":2,"args":{"cpu":1}},
        {"ph":"T","cat":"thread_state","name":"D","pid":1,"tid":2,"ts":3,"dur":3,"args":{"io_wait":1}}]})");
    CHECK(
        ask(trace, "SELECT ts, dur, state, name FROM thread_state JOIN thread USING(utid) WHERE dur > 0 ORDER BY ts") ==
        "1000|2000|Running|main\n3000|3000|D|main\n6000|1000|Running|main\n");
    CHECK(ask(trace, "SELECT name, coalesce(int_value, str_value) FROM metadata ORDER BY 1") ==
          "json_metadata.cores.all|12\njson_metadata.source|DevTools\n");
}

TEST_CASE("a rank orders processes only if the root track asks for that") {
    const std::string process = packetAt(0, 60, field(1, 1) + field(3, field(1, 7)) + field(12, 5)) +
                                packetAt(1, 11, field(9, 3) + field(11, 1));
    CHECK(loadText(process).processes[0].sortIndex == 0);
    CHECK(loadText(process + packetAt(0, 60, field(19, 1))).processes[0].sortIndex == 5);
}
