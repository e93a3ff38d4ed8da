#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

std::string ftraceLine(int micros, int tid, std::string_view event, int cpu = 0) {
    return fmt::format("  <...>-{} [{:03}] ...1 0.{:06}: {}\n", tid, cpu, micros, event);
}
std::string markerLine(int micros, int tid, std::string_view text) {
    return ftraceLine(micros, tid, fmt::format("tracing_mark_write: {}", text));
}
std::string switchLine(int micros, int from, std::string_view state, int to, int cpu = 0) {
    return ftraceLine(micros, from,
                      fmt::format("sched_switch: prev_comm=t {0} prev_pid={0} prev_prio=120 prev_state={1} ==> "
                                  "next_comm=t {2} next_pid={2} next_prio=110",
                                  from, state, to),
                      cpu);
}

std::string replaceAll(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

}  // namespace

TEST_CASE("ftrace lines are read with or without the tgid and the flags, whatever the thread is called") {
    const Trace trace = loadText(
        "[GT]Pool-1 [2]-11 (  10) [001] d..2. 1.000001: tracing_mark_write: B|10|a: b|c\n"
        " [GT]Pool-1 [2]-11 (-----) [001] 1.000003: 0: E\n"
        "main-10 [000] .... 1.000004500: tracing_mark_write: I|10|tick\n");
    CHECK(trace.format == "systrace");
    CHECK(ask(trace, "SELECT ts, dur, name, thread_name, process_name FROM thread_slice") ==
          "1000001000|2000|a: b|c|[GT]Pool-1 [2]|main\n1000004500|0|tick|main|main\n");
    CHECK(problemCounts(trace).empty());
}

TEST_CASE("every kind of atrace marker") {
    const Trace trace = loadText(markerLine(1, 11, "S|10|load|1") + markerLine(2, 11, "S|10|load|2") +
                                 markerLine(3, 12, "F|10|load|1") + markerLine(6, 12, "F|10|load|2") +
                                 markerLine(4, 11, "G|10|net|get|7") + markerLine(9, 11, "H|10|net|7") +
                                 markerLine(5, 11, "N|10|net|retry") + markerLine(7, 11, "C|10|a|b|-2.5") +
                                 markerLine(8, 11, "hello") + markerLine(9, 11, "C|10|x"));
    CHECK(ask(trace, "SELECT track_name, name, ts, dur FROM process_slice ORDER BY ts") ==
          "load|load|1000|2000\nload|load|2000|4000\nnet|get|4000|5000\nnet|retry|5000|0\n");
    CHECK(ask(trace, "SELECT name, value FROM counters") == "a|b|-2.5\n");
    CHECK(ask(trace, "SELECT text FROM message WHERE ts > 5000") == "hello\nC|10|x\n");
    CHECK(problemCounts(trace) == "invalid_value=1");
}

TEST_CASE("a binder call is a zone on each side with a flow between them") {
    const auto sent = [](int id, int reply, int flags) {
        return fmt::format(
            "binder_transaction: transaction={} dest_node=1 dest_proc=20 dest_thread=0 reply={} flags=0x{:x} code=0x3",
            id, reply, flags);
    };
    const Trace trace =
        loadText(ftraceLine(1, 11, sent(1, 0, 0x10)) + ftraceLine(2, 21, "binder_transaction_received: transaction=1") +
                 ftraceLine(5, 21, sent(2, 1, 0)) + ftraceLine(6, 11, "binder_transaction_received: transaction=2") +
                 ftraceLine(7, 11, sent(3, 0, 0x11)) + ftraceLine(8, 21, "binder_transaction_received: transaction=3"));
    CHECK(ask(trace,
              "SELECT a.name, a.dur, b.name, b.dur FROM flow JOIN slice a ON a.id = slice_out JOIN slice b ON b.id = "
              "slice_in") ==
          "binder transaction|5000|binder reply|3000\nbinder transaction async|0|binder async rcv|0\n");
}

TEST_CASE("a binder call that fails ends there, and a one-way call that fails ends nothing") {
    const auto call = [](int micros, int flags) {
        return ftraceLine(micros, 11,
                          fmt::format("binder_transaction: transaction={} dest_node=1 dest_proc=20 dest_thread=0 "
                                      "reply=0 flags=0x{:x} code=0x3",
                                      micros, flags));
    };
    const auto failure = [](int micros) { return ftraceLine(micros, 11, "binder_return: cmd=0x7205 BR_DEAD_REPLY"); };
    CHECK(ask(loadText(markerLine(1, 11, "B|10|ask") + call(2, 0x10) + failure(4) + call(5, 0x11) + failure(6) +
                       markerLine(9, 11, "E|10")),
              "SELECT name, dur, depth FROM slice ORDER BY ts") ==
          "ask|8000|0\nbinder transaction|2000|1\nbinder transaction async|0|1\n");
}

TEST_CASE("trace-cmd's report, plain or raw, gives what the kernel's text gives") {
    const auto states = [](const std::string& text) {
        const Trace trace = loadText(text);
        return problemCounts(trace) + dump(trace) +
               ask(trace, "SELECT ts, dur, state, name, waker_utid FROM thread_state JOIN thread USING(utid)");
    };
    const auto lines = [](const char* enter, const char* marker, const char* leave, const char* wake,
                          const char* lost) {
        return ftraceLine(1, 0, enter) + ftraceLine(2, 11, marker) + ftraceLine(3, 11, leave) + ftraceLine(5, 0, wake) +
               ftraceLine(7, 0, enter) + lost;
    };
    const char* enter =
        "sched_switch: prev_comm=idle prev_pid=0 prev_prio=120 prev_state=R ==> next_comm=a/1:2 b next_pid=11 "
        "next_prio=120";
    const char* wake = "sched_waking: comm=a/1:2 b pid=11 prio=120 target_cpu=000";
    const std::string kernel = lines(enter, "tracing_mark_write: I|11|x: y",
                                     "sched_switch: prev_comm=a/1:2 b prev_pid=11 prev_prio=120 prev_state=D ==> "
                                     "next_comm=idle next_pid=0 next_prio=120",
                                     wake, "");
    CHECK(states(kernel).find("5000|2000|R|a/1:2 b|0\n") != std::string::npos);
    CHECK(states("cpus=1\n" + lines("sched_switch: idle:0 [120] R ==> a/1:2 b:11 [120]",
                                    "print: tracing_mark_write: I|11|x: y",
                                    "sched_switch: a/1:2 b:11 [120] D ==> idle:0 [120]",
                                    "sched_waking: a/1:2 b:11 [120] CPU:000", "")) == states(kernel));
    CHECK(states(lines(enter, "print: ip=0xffff buf=I|11|x: y",
                       "sched_switch: prev_comm=a/1:2 b prev_pid=11 prev_prio=120 prev_state=2 next_comm=idle "
                       "next_pid=0 next_prio=120",
                       wake, "")) == states(kernel));
    CHECK(problemCounts(loadText(kernel + "CPU:0 [37 EVENTS DROPPED]\nCPU:0 [LOST EVENTS]\n")) == "lost_events=38");
}

TEST_CASE("a clock that counts in whole numbers is not taken for seconds") {
    const Trace trace = loadText(
        "a-1 [000] .... 81234000100: tracing_mark_write: B|1|a\na-1 [000] .... 81234000900: tracing_mark_write: E|1\n");
    CHECK(ask(trace, "SELECT dur FROM slice") == "800\n");
    CHECK(problemCounts(trace) == "unknown_clock=1");
}

TEST_CASE("a damaged archive that holds text as it is, is not read as that text") {
    const std::string text = "\n# tracer: nop\n" + markerLine(1, 1, "I|1|a");
    CHECK(loadError("PK\x03\x04" + text).starts_with("it is an archive"));
    CHECK(loadError("a.txt" + std::string(252, '\0') + "ustar" + text).starts_with("it is an archive"));
}

TEST_CASE("scheduling gives cores, running time, frequency and idle states") {
    const Trace trace = loadText(switchLine(0, 0, "R", 11) + markerLine(1, 11, "B|10|work") +
                                 switchLine(3, 11, "S", 0) + ftraceLine(3, 0, "cpu_idle: state=1 cpu_id=0") +
                                 ftraceLine(6, 0, "sched_wakeup: comm=t 11 pid=11 prio=120 target_cpu=000") +
                                 ftraceLine(7, 0, "cpu_idle: state=4294967295 cpu_id=0") +
                                 ftraceLine(7, 0, "cpu_frequency: state=1800000 cpu_id=0") + switchLine(8, 0, "R", 11) +
                                 markerLine(9, 11, "E|10"));
    CHECK(ask(trace, "SELECT dur, running_dur, thread_name FROM thread_slice") == "8000|3000|t 11\n");
    CHECK(ask(trace, "SELECT ts, dur, tid, end_state, priority FROM sched JOIN thread USING(utid) ORDER BY ts") ==
          "0|3000|11|S|110\n3000|5000|0|R|\n8000|-1|11||110\n");
    CHECK(ask(trace, "SELECT dur, ready_ts FROM thread_state WHERE state = 'S'") == "5000|6000\n");
    CHECK(
        ask(trace, "SELECT name, cpu, value FROM counter JOIN cpu_counter_track t ON t.id = track_id ORDER BY 1, ts") ==
        "cpufreq|0|1800000\ncpuidle|0|1\ncpuidle|0|4294967295\n");
}

TEST_CASE("a reused pid or tid is a new process or thread") {
    const Trace trace =
        loadText(markerLine(1, 30, "B|30|first") + markerLine(2, 30, "E") +
                 ftraceLine(3, 1, "sched_process_free: comm=x pid=30 prio=120") +
                 ftraceLine(4, 1, "task_newtask: pid=30 comm=sh clone_flags=1200000 oom_score_adj=0") +
                 ftraceLine(5, 30, "task_rename: pid=30 oldcomm=sh newcomm=my app oom_score_adj=0") +
                 ftraceLine(6, 30, "task_newtask: pid=31 comm=my app clone_flags=3d0f00 oom_score_adj=0") +
                 markerLine(7, 31, "B|1|second") + markerLine(8, 31, "E"));
    CHECK(ask(trace, "SELECT name, tid, pid, process_name FROM thread_slice ORDER BY ts") ==
          "first|30|30|\nsecond|31|30|my app\n");
    CHECK(ask(trace, "SELECT start_ts, end_ts FROM process WHERE pid = 30") == "|3000\n4000|\n");
}

TEST_CASE("systrace text gives the same trace in every wrapping") {
    const std::string text =
        "# tracer: nop\n#\n" + switchLine(1, 0, "R", 11) + markerLine(2, 11, "B|10|\"é\"") + markerLine(5, 11, "E|10");
    const std::string page =
        "<!DOCTYPE html>\n<script>a = '<script class=\"trace-data\"'; b = 'var linuxPerfData = \"';</script>\n";
    const std::string block = "<script class=\"trace-data\" type=\"application/text\">\n";
    const auto summary = [](const Trace& trace) { return dump(trace) + std::to_string(trace.cpuSliceCount()); };
    const std::string expected = "\"é\" 2..5 self=3\n1";
    for (const std::string& file :
         {text, text.substr(0, text.size() - 1), "\xEF\xBB\xBF" + replaceAll(text, "\n", "\r\n"),
          replaceAll(text, "\n", "\r"), "capturing trace... done\nTRACE:\n" + text, "TRACE:\n" + zlib(text),
          replaceAll("TRACE:\n" + zlib(text + std::string(10, '\n')), "\n", "\r\n"), gzip(text),
          fmt::format("{0}{1}{2}</script>\n{1}{{\"traceEvents\": []}}</script>", page, block, text),
          page + "var linuxPerfData = \"\\\n" + replaceAll(text, "\n", "\\n\\\n") + "\";\n",
          nlohmann::json{{"traceEvents", nlohmann::json::array()}, {"systemTraceEvents", text}}.dump()}) {
        CAPTURE(file);
        CHECK(summary(loadText(file)) == expected);
        CHECK(summary(loadText(file, 5)) == expected);
    }
    CHECK(loadError("<html><body>Not found</body></html>") ==
          "it is an HTML page with no data of systrace or trace2html in it");
}

TEST_CASE("systemTraceEvents joins the JSON's threads, on the JSON's clock") {
    const std::string text = markerLine(1, 11, "trace_event_clock_sync: parent_ts=0.000101") +
                             switchLine(2, 0, "R", 11) + switchLine(4, 11, "S", 0);
    const Trace trace =
        loadText(R"({"traceEvents":[{"ph":"X","name":"a","pid":10,"tid":11,"ts":100,"dur":10}],"systemTraceEvents":)" +
                 nlohmann::json(text).dump() + "}");
    CHECK(ask(trace, "SELECT running_dur, pid FROM thread_slice") == "2000|10\n");
}

TEST_CASE("a last line with no end is kept, with a warning that it may be cut") {
    std::string text = markerLine(1, 1, "C|1|level|123");
    text.pop_back();
    CHECK(problemCounts(loadText(text)) == "cut_off=1");
    CHECK(ask(loadText(text), "SELECT value FROM counter") == "123\n");
}

TEST_CASE("what ftrace text has lost, or holds besides, is counted") {
    const Trace trace =
        loadText("# tracer: nop\n# entries-in-buffer/entries-written: 5/8   #P:2\nCPU:1 [LOST 4 EVENTS]\n" +
                 ftraceLine(1, 1, "irq_handler_entry: irq=3") + ftraceLine(2, 1, "sched_switch: nonsense") +
                 "nonsense\n" + markerLine(3, 1, "B|1|a") + "  <...>-1 [0");
    CHECK(problemCounts(trace) == "cut_off=1 lost_events=7 malformed_record=1 malformed_record=1 unfinished_zone=2");
}

TEST_CASE("property: running times and states agree with a count of each microsecond, in any order of lines") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        std::vector<std::string> lines;
        std::array<int, 3> running{};
        std::map<int, std::int64_t> ran;
        for (int now = 1; now <= 300; ++now) {
            const auto cpu = static_cast<int>(now > 297 ? now - 298 : random.below(3));
            const auto next = static_cast<int>(now > 297 ? 0 : random.below(7));
            if (next == 0 || std::ranges::count(running, next) == 0)
                lines.push_back(
                    switchLine(now, std::exchange(running[cpu], next), random.below(2) == 0 ? "S" : "R", next, cpu));
            for (const int tid : running) ran[tid] += 1000;
        }
        std::ranges::shuffle(lines, std::mt19937_64(seed));
        std::string text;
        for (const std::string& line : lines) text += line;
        std::string expected;
        for (const auto& [tid, time] : ran) expected += tid == 0 ? "" : fmt::format("{}|{}\n", tid, time);
        const Trace trace = loadText(text);
        CHECK(ask(trace, "SELECT tid, sum(dur) FROM sched JOIN thread USING(utid) WHERE tid > 0 GROUP BY tid") ==
              expected);
        CHECK(ask(trace,
                  "SELECT tid, sum(dur) FROM thread_state JOIN thread USING(utid) WHERE state = 'Running' GROUP BY "
                  "tid") == expected);
        CHECK(ask(trace,
                  "SELECT count(*) FROM (SELECT ts + dur - lead(ts) OVER (PARTITION BY utid ORDER BY id) AS gap FROM "
                  "thread_state) WHERE gap != 0") == "0\n");
    }
}

TEST_CASE("property: markers in no order at all give the zones that they give in order") {
    std::vector<std::string> lines;
    lines.reserve(80'000);
    for (int time = 0; time < 80'000; ++time) {
        lines.push_back(fmt::format("  app-{} (   41) [000] ...1 1.{:06}: tracing_mark_write: {}\n", 100 + time / 4 % 3,
                                    time, time % 4 < 2 ? fmt::format("B|41|n{}", time % 7) : "E|41"));
    }
    const auto load = [&] {
        return ask(loadText(fmt::format("# tracer: nop\n{}", fmt::join(lines, ""))),
                   "SELECT tid, name, depth, count(*), sum(ts), sum(dur) FROM thread_slice GROUP BY 1, 2, 3");
    };
    const std::string inOrder = load();
    Random random(1);
    for (std::size_t index = 1; index < lines.size(); ++index)
        std::swap(lines[index], lines[random.below(std::ssize(lines))]);
    CHECK(load() == inOrder);
    CHECK(std::ranges::count(inOrder, '\n') == 42);
}

TEST_CASE("a page inside a page's systemTraceEvents is not opened, since such nesting has no end") {
    const auto pageAround = [](const std::string& text) {
        const nlohmann::json json{{"traceEvents", nlohmann::json::array()}, {"systemTraceEvents", text}};
        return "<html>\n<script class=\"trace-data\">\n" + replaceAll(json.dump(), "<", "\\u003c") + "\n</script>\n";
    };
    const std::string inner = pageAround("# tracer: nop\n" + markerLine(1, 1, "C|1|level|123"));
    CHECK(loadText(inner).counters.size() == 1);
    const Trace nested = loadText(pageAround(inner) + "<script class=\"trace-data\">\n# tracer: nop\n</script>\n");
    CHECK(nested.counters.empty());
    CHECK(nested.problems.count(problem::kMalformedRecord) > 0);
}
