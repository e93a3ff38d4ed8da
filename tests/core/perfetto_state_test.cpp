// What a Perfetto packet means depends on those before it, and on which machine and container wrote it.
#include "tests/support/packets.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

/// With no track, so that it is the sequence's.
std::string bareEvent(int micros, int type, const std::string& name, int sequence = 1, const std::string& header = {}) {
    return packet(field(8, micros * 1000) + header + field(11, field(9, type) + (name.empty() ? "" : field(23, name))),
                  sequence);
}

std::string ownThread(int sequence, int pid, int tid, const std::string& inThread = {}, const std::string& inTrack = {},
                      const std::string& header = {}) {
    return packet(header + field(60, field(1, sequence) + field(4, field(1, pid) + field(2, tid) + inThread) + inTrack),
                  sequence);
}

std::string phaseEvent(int micros, char phase, const std::string& name, const std::string& inLegacy, int sequence = 1,
                       const std::string& more = {}) {
    return packet(field(8, micros * 1000) +
                      field(11, field(11, 0) + field(23, name) + more + field(6, field(2, phase) + inLegacy)),
                  sequence);
}

constexpr const char* kThreadSlices = "SELECT name, dur, tid, pid FROM thread_slice ORDER BY ts";

}  // namespace

TEST_CASE("events with no track are on their sequence's thread, also after its state is cleared") {
    const Trace trace = loadText(ownThread(1, 10, 11) + ownThread(2, 10, 12) + bareEvent(1, kBegin, "a") +
                                 bareEvent(2, kBegin, "b", 2) + packet(field(13, 1)) + bareEvent(3, kEnd, "") +
                                 bareEvent(5, kEnd, "", 2) + phaseEvent(6, 'X', "c", field(3, 1)));
    CHECK(ask(trace, kThreadSlices) == "a|2000|11|10\nb|3000|12|10\nc|1000|11|10\n");
}

TEST_CASE("local ids, the scope of an instant and a process's name follow the sequence's process") {
    const Trace trace =
        loadText(ownThread(1, 10, 11) + ownThread(2, 20, 21) + phaseEvent(1, 'b', "get", field(10, 7)) +
                 phaseEvent(2, 'b', "get", field(10, 7), 2) + phaseEvent(3, 'e', "get", field(10, 7)) +
                 phaseEvent(9, 'e', "get", field(10, 7), 2) + phaseEvent(4, 'i', "ours", field(14, 2)) +
                 phaseEvent(5, 'i', "everyone's", field(14, 1)) +
                 phaseEvent(0, 'M', "process_name", "", 2, field(4, field(10, "name") + field(6, "server"))));
    CHECK(ask(trace, "SELECT name, dur, pid, process_name FROM process_slice ORDER BY ts") ==
          "get|2000|10|\nget|7000|20|server\nours|0|10|\n");
    CHECK(ask(trace, "SELECT count(*) FROM thread_slice") == "0\n");
}

TEST_CASE("a time that counts from one that was lost is skipped, not invented") {
    const auto tick = [](const std::string& name, const std::string& header = {}) {
        return packet(header + field(11, field(1, 5) + field(9, kInstant) + field(23, name)));
    };
    const Trace trace =
        loadText(tick("no base") + ownThread(1, 10, 11, field(6, 100)) + tick("first") +
                 tick("after loss", field(42, 1)) + ownThread(1, 10, 11, field(6, 900)) + tick("second"));
    CHECK(ask(trace, "SELECT name, ts FROM slice") == "first|105000\nsecond|905000\n");
    CHECK(problemCounts(trace) == "lost_events=1 missing_state=2");
}

TEST_CASE("packets wait for a snapshot of their clock that comes late") {
    const std::string monotonic = field(58, 3);
    const std::string snapshot = packet(field(6, snapshotClock(6, 1'000'000) + snapshotClock(3, 0)), 9);
    const std::string begin =
        ownThread(1, 10, 11) + bareEvent(2, kBegin, "a", 1, monotonic) + bareEvent(3, kInstant, "b", 1, monotonic);
    const std::string end = bareEvent(6, kEnd, "", 1, monotonic);
    CHECK(dump(loadText(begin + snapshot + end)) == dump(loadText(snapshot + begin + end)));
    CHECK(outline(loadText(begin + end + snapshot)) == "a 1002..1006 self=4\n");
    CHECK(outline(loadText(begin + end)) == "a 2..6 self=4\n");
}

TEST_CASE("ids of a container, a sandbox or another machine are not the kernel's") {
    const std::string kernel = bundlePacket(0, switchEvent(1, 0, 0, 2) + switchEvent(9, 2, 1, 0));
    const std::string work = bareEvent(3, kBegin, "a") + bareEvent(4, kEnd, "");
    const std::string tree =
        packet(field(2, field(1, field(1, 50) + field(6, 1)) + field(2, field(1, 53) + field(3, 50) + field(4, 2))), 9);
    const char* query = "SELECT tid, pid, utid IN (SELECT utid FROM sched) FROM thread_slice";
    CHECK(ask(loadText(kernel + ownThread(1, 1, 2) + work), query) == "2|1|1\n");
    CHECK(ask(loadText(kernel + ownThread(1, 1, 2, "", "", field(79, 50)) + work + tree), query) == "53|50|0\n");
    CHECK(ask(loadText(kernel + ownThread(1, 60, 2, "", field(7, field(3, 1))) + work), query) == "2|60|0\n");

    const auto both = [](int client, int host) {
        return field(1, field(2, snapshotClock(6, client)) + field(3, snapshotClock(6, host)));
    };
    const Trace guest = loadText(
        kernel + packet(field(98, 7) + field(107, both(101'000, 2000) + both(103'000, 4000)), 2) +
        packet(field(98, 7) + field(1, field(1, 0) + switchEvent(102, 0, 0, 2) + switchEvent(105, 2, 1, 0)), 2));
    CHECK(ask(guest,
              "SELECT cpu, ts, dur, tid, count(*) OVER (PARTITION BY utid) FROM sched JOIN thread USING(utid) WHERE "
              "tid > 0 ORDER BY 1") == "0|1000|8000|2|1\n1|2000|3000|2|1\n");
}

TEST_CASE("at one time, the order of the file says which zone an instant or a flow is in") {
    const Trace trace =
        loadText(threadPacket(1, 10, 11, "main") + eventPacket(1, kInstant, 1, "before") +
                 eventPacket(1, kBegin, 1, "first") + eventPacket(5, kInstant, 1, "last") +
                 eventPacket(5, kEnd, 1, "", fixedField(47, 3)) + eventPacket(5, kInstant, 1, "between") +
                 eventPacket(5, kBegin, 1, "second") + eventPacket(5, kInstant, 1, "early") + eventPacket(7, kEnd, 1) +
                 slicePackets(1, "third", 8, 9, fixedField(48, 3)));
    CHECK(
        ask(trace,
            "SELECT s.name, p.name FROM slice s LEFT JOIN slice p ON p.id = s.parent_id WHERE s.dur = 0 ORDER BY 1") ==
        "before|\nbetween|\nearly|second\nlast|first\n");
    CHECK(ask(trace, "SELECT name FROM flow JOIN slice ON slice.id = slice_out") == "first\n");
}

TEST_CASE("a zone's source location is its site's, and its end need not repeat it") {
    const auto located = [](const char* file, int line) { return field(33, field(2, file) + field(4, line)); };
    const Trace trace = loadText(
        threadPacket(1, 10, 11, "main") + eventPacket(1, kBegin, 1, "update", located("door.cpp", 12)) +
        eventPacket(2, kBegin, 1, "update", located("fan.cpp", 7)) + eventPacket(3, kBegin, 1, "plain") +
        eventPacket(4, kEnd, 1, "plain") + eventPacket(5, kEnd, 1, "update") + eventPacket(9, kEnd, 1, "update"));
    CHECK(ask(trace, "SELECT dur, src_file, src_line FROM slice WHERE name = 'update'") ==
          "8000|door.cpp|12\n3000|fan.cpp|7\n");
    CHECK(problemCounts(trace).empty());
}

TEST_CASE("each profiler's samples have their own weights, and only those of one kind share a set") {
    const auto sampled = [](int sequence, const std::string& timebase, int count = 0) {
        const std::string stack = field(
            12, field(5, field(1, 1) + field(2, "f")) + field(16, field(1, 4) + field(2, "\x01\xAB")) +
                    field(17, field(1, 1) + field(2, "libc.so")) + field(19, field(1, 3) + field(2, 4) + field(7, 1)) +
                    field(6, field(1, 1) + field(2, 1) + field(3, 3) + field(4, 4096)) +
                    field(7, field(1, 1) + field(2, 1)));
        return packet(field(59, field(12, field(1, timebase))) + stack + field(8, 1000 + count) +
                          field(66, field(2, 10) + field(3, 10 + sequence) + field(4, 1) + field(6, count)),
                      sequence);
    };
    const std::string faults = field(2, 100) + field(4, 2);
    const Trace trace =
        loadText(sampled(1, field(2, 100)) + sampled(2, field(1, 250'000) + field(4, 1)) +
                 sampled(3, field(1, 1) + field(3, field(1, "sched/sched_switch"))) +
                 sampled(4, field(1, 5000) + field(4, 10)) + sampled(5, faults, 70) + sampled(5, faults, 100));
    CHECK(ask(trace,
              "SELECT name, unit, weight, is_wait FROM sample JOIN sample_set s ON s.id = set_id JOIN (SELECT utid, "
              "tid FROM thread) USING (utid) ORDER BY tid, ts") ==
          "running|ns|10000000|0\nrunning|ns|250000|0\nwaits|count|1|1\ncpu-cycles|count|5000|0\npage-faults|count|1|"
          "0\npage-faults|count|30|0\n");
    CHECK(ask(trace,
              "SELECT function, address, path, build_id FROM call_stack JOIN stack_frame f ON f.id = frame_id JOIN "
              "module m ON m.id = module_id") == "f|4096|/libc.so|01ab\n");
}

TEST_CASE("an app's frame has a flow to the frame that showed it") {
    const auto frame = [](int start, int end, int kind, int cookie, const std::string& body) {
        return timedPacket(start, field(76, field(kind, field(1, cookie) + body))) +
               timedPacket(end, field(76, field(5, field(1, cookie))));
    };
    const Trace trace = loadText(frame(1, 3, 4, 1, field(2, 41) + field(3, 50) + field(4, 10) + field(9, 1)) +
                                 frame(1, 2, 4, 2, field(2, 42) + field(3, 99) + field(4, 10)) +
                                 frame(4, 6, 2, 3, field(2, 50) + field(3, 20)));
    CHECK(ask(trace,
              "SELECT a.surface_frame_token, a.jank_severity_type, b.ts FROM flow JOIN actual_frame_timeline_slice a "
              "ON a.id = slice_out JOIN slice b ON b.id = slice_in") == "41|None|4000\n");
    CHECK(problemCounts(trace).empty());
}

TEST_CASE("other protobuf is not taken for Perfetto's") {
    const std::string pprof = field(1, field(1, 1) + field(2, 2)) + field(1, field(1, 3) + field(2, 4)) + field(6, "");
    const std::string xplane = field(1, field(2, "/host:CPU") + field(3, field(1, 7) + field(2, "main"))) +
                               field(1, field(2, "/host:metadata"));
    CHECK(loadError(pprof).starts_with("it is a pprof profile"));
    CHECK(loadError(xplane).starts_with("it is an XPlane profile"));
    CHECK(loadError(field(1, field(2, "other") + field(3, field(1, 7))) + field(1, field(2, "data")))
              .find("no whole packet") != std::string::npos);
}
