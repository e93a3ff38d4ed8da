#include <algorithm>
#include <bit>

#include "core/model/labels.h"
#include "tests/support/packets.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

/// A little of most kinds of packet.
std::string mixedPackets() {
    return threadPacket(1, 10, 11, "main") +
           slicePackets(1, "a", 1, 9, field(4, field(10, "n") + field(4, 3)) + fixedField(47, 5)) +
           slicePackets(1, "b", 10, 19, fixedField(48, 5)) + trackPacket(2, field(5, 1) + field(2, "child")) +
           slicePackets(2, "c", 2, 30) +
           bundlePacket(0, switchEvent(1, 0, 0, 11) + kernelEvent(2, 11, 3, field(2, "B|10|marked\n")) +
                               kernelEvent(3, 11, 3, field(2, "E|10\n")) + switchEvent(20, 11, 1, 0)) +
           timedPacket(5, field(76, field(2, field(1, 1) + field(2, 77) + field(3, 10)))) +
           timedPacket(8, field(76, field(5, field(1, 1)))) +
           timedPacket(6, field(2, field(1, field(1, 10) + field(3, "app")))) + slicePackets(1, "last", 40, 50);
}

}  // namespace

TEST_CASE("track events take names, tracks and clocks from their sequence's state") {
    const std::string start =
        field(13, 1) + field(59, field(58, 64) + field(11, field(11, 1) + field(31, 9))) +
        field(6, snapshotClock(3, 100'000) + snapshotClock(64, 100, field(3, 1) + field(4, 1000))) +
        field(12, field(2, field(1, 1) + field(2, "work")) + field(1, field(1, 1) + field(2, "gfx")) +
                      field(3, field(1, 1) + field(2, "size")));
    const auto step = [](int delta, const std::string& body) {
        return packet(field(8, delta) + field(13, 2) + field(11, body), 2);
    };
    const std::string list =
        field(4, field(10, "list") + field(12, field(6, "x")) +
                     field(12, field(11, field(10, "a.b") + fixedField(5, std::bit_cast<std::uint64_t>(0.5)))));
    const Trace trace =
        loadText(packet(field(6, snapshotClock(6, 1'000'000) + snapshotClock(3, 0))) + packet(start, 2) +
                 trackPacket(9, field(5, 1) + field(8, field(1, 1) + field(4, 1000) + field(5, 1))) +
                 step(5, field(9, kBegin) + field(10, 1) + field(3, 1) + field(12, 50) +
                             field(4, field(1, 1) + field(4, 7)) + list) +
                 step(10, field(9, kEnd) + field(12, 4)) + threadPacket(1, 10, 11, "late"));
    CHECK(trace.format == "perfetto");
    CHECK(outline(trace) == "work 1105..1115 self=10 size=7, list[0]=x, list[1].a_b=0.5\n");
    CHECK(ask(trace,
              "SELECT category, running_dur, thread_name, pid, EXTRACT_ARG(arg_set_id, 'debug.size') FROM "
              "thread_slice") == "gfx|4000|late|10|7\n");
    CHECK(trace.counters.empty());
    CHECK(problemCounts(trace).empty());
}

TEST_CASE("packets that need state that was lost are skipped and counted, until it starts anew") {
    const auto needy = [](int micros, const std::string& more = {}) {
        return packet(field(8, micros * 1000) + field(13, 2) + more +
                      field(11, field(9, kInstant) + field(23, "tick")));
    };
    const Trace trace = loadText(needy(1) + packet(field(13, 1)) + needy(2) + needy(3, field(42, 1)) + needy(4) +
                                 packet(field(13, 1)) + needy(5));
    CHECK(ask(trace, "SELECT ts FROM slice") == "2000\n5000\n");
    CHECK(problemCounts(trace) == "lost_events=1 missing_state=3");
}

TEST_CASE("sibling tracks of one name share rows, but one's zones are not inside another's") {
    const Trace trace = loadText(
        trackPacket(1, field(3, field(1, 10) + field(6, "app"))) + trackPacket(2, field(5, 1) + field(2, "loads")) +
        trackPacket(3, field(5, 1) + field(2, "loads")) + trackPacket(4, field(5, 1) + field(2, "loads")) +
        eventPacket(0, kBegin, 2, "long") + slicePackets(2, "part", 1, 2) + eventPacket(10, kEnd, 2) +
        slicePackets(3, "beside", 3, 5) + slicePackets(4, "after", 10, 12));
    CHECK(outline(trace) == "long 0..10 self=9\n  part 1..2 self=1\nafter 10..12 self=2\nbeside 3..5 self=2\n");
    CHECK(ask(trace, "SELECT DISTINCT track_name, process_name FROM process_slice") == "loads|app\n");
}

TEST_CASE("child tracks keep their parent, their thread and their order; a loop of parents is cut") {
    const Trace trace =
        loadText(threadPacket(1, 10, 11, "main") + trackPacket(2, field(5, 1) + field(2, "group") + field(11, 3)) +
                 trackPacket(3, field(5, 2) + field(2, "a") + field(12, 5)) +
                 trackPacket(4, field(5, 2) + field(2, "level") + field(8, field(3, 3) + field(4, 1024))) +
                 slicePackets(3, "z", 1, 2) + eventPacket(1, 4, 4, "", field(30, 3)) + trackPacket(7, field(5, 8)) +
                 trackPacket(8, field(5, 7)) + slicePackets(7, "loop", 1, 2));
    CHECK(ask(trace,
              "SELECT t.name, p.name, tid FROM thread_track t JOIN track p ON p.id = t.parent_id JOIN thread "
              "USING(utid) ORDER BY 1") == "a|group|11\ngroup||11\n");
    CHECK(ask(trace, "SELECT name, unit, value FROM counter JOIN thread_counter_track t ON t.id = track_id") ==
          "level|bytes|3072\n");
    CHECK(trace.track(trace.lane(zoneNamed(trace, "z").lane).track()).sortIndex == 5);
    CHECK(problemCounts(trace) == "invalid_value=1");
}

TEST_CASE("flows, log messages and legacy events") {
    const auto legacy = [](int micros, char phase, const std::string& name, const std::string& more) {
        return timedPacket(micros, field(11, field(11, 1) + field(23, name) + field(6, field(2, phase) + more)));
    };
    const Trace trace =
        loadText(threadPacket(1, 10, 11, "main") + slicePackets(1, "send", 1, 2, fixedField(47, 5)) +
                 slicePackets(1, "take", 3, 4, fixedField(48, 5)) + slicePackets(1, "again", 5, 6, fixedField(47, 5)) +
                 slicePackets(1, "done", 7, 8, fixedField(48, 5)) +
                 packet(field(12, field(20, field(1, 1) + field(2, "disk full")))) +
                 eventPacket(9, kInstant, 1, "", field(21, field(2, 1) + field(3, 6))) +
                 legacy(10, 'X', "whole", field(3, 5) + field(4, 2)) + legacy(11, 'b', "fetch", field(6, 1)) +
                 legacy(20, 'e', "fetch", field(6, 1)) + legacy(21, 'O', "thing", ""));
    CHECK(ask(trace,
              "SELECT a.name, b.name FROM flow JOIN slice a ON a.id = slice_out JOIN slice b ON b.id = slice_in") ==
          "send|take\nagain|done\n");
    CHECK(ask(trace, "SELECT text, severity FROM message") == "disk full|error\n");
    CHECK(ask(trace, "SELECT name, dur, thread_dur FROM slice WHERE ts >= 10000") == "whole|5000|2000\nfetch|9000|\n");
    CHECK(problemCounts(trace) == "unsupported=1");
}

TEST_CASE("plain and compact scheduling give the same states, whatever order the bundles come in") {
    const auto packed = [](unsigned id, std::initializer_list<int> values) {
        std::string bytes;
        for (const int value : values) bytes += varint(value);
        return field(id, bytes);
    };
    const std::string first = bundlePacket(0, switchEvent(1, 0, 0, 0) + switchEvent(2, 0, 0, 7) +
                                                  switchEvent(5, 7, 2, 8) + kernelEvent(6, 8, 20, field(2, 7)));
    const std::string compact =
        bundlePacket(0, field(4, field(5, "t7") + field(5, "t8") + packed(1, {1000, 1000, 3000}) +
                                     packed(2, {0, 0, 2}) + packed(3, {0, 7, 8}) + packed(4, {120, 120, 120}) +
                                     packed(6, {0, 0, 1}) + packed(7, {6000}) + packed(8, {7}) + packed(11, {0})));
    const std::string second = bundlePacket(
        1, kernelEvent(7, 0, 18, field(1, 7) + field(3, 1)) + switchEvent(9, 0, 0, 7) + switchEvent(12, 7, 0x800, 0));
    for (const std::string& file : {first + second, second + first, second + compact}) {
        CHECK(ask(loadText(file),
                  "SELECT ts, dur, state, cpu, io_wait, w.name FROM thread_state s JOIN thread t USING(utid) LEFT JOIN "
                  "thread w ON w.utid = waker_utid WHERE t.tid = 7") ==
              "2000|3000|Running|0||\n5000|1000|D||1|\n6000|3000|R|||t8\n9000|3000|Running|1||\n12000|-1|R+|||\n");
    }
}

TEST_CASE("the process tree, memory counters, logs, samples and frames find their processes") {
    const std::string interned =
        field(12, field(5, field(1, 1) + field(2, "main")) + field(17, field(1, 1) + field(2, "libc.so")) +
                      field(19, field(1, 1) + field(7, 1)) + field(6, field(1, 1) + field(2, 1) + field(3, 1)) +
                      field(6, field(1, 2) + field(3, 1) + field(4, 255)) +
                      field(7, field(1, 1) + field(2, 1) + field(2, 2)));
    const Trace trace = loadText(
        packet(field(6, snapshotClock(6, 0) + snapshotClock(1, 5'000'000))) +
        timedPacket(
            1, field(2, field(1, field(1, 10) + field(2, 1) + field(3, "/bin/app") + field(3, "-v") + field(5, 1000)) +
                            field(2, field(1, 11) + field(2, "render") + field(3, 10)))) +
        timedPacket(2, field(9, field(1, field(1, 10) + field(3, 4)))) +
        packet(field(39, field(1, field(2, 10) + field(3, 11) + field(5, 5'003'000) + field(6, "Tag") + field(7, 5) +
                                      field(8, "careful")))) +
        timedPacket(4, interned + field(66, field(2, 10) + field(3, 11) + field(4, 1))) +
        timedPacket(5, field(76, field(4, field(1, 1) + field(2, 77) + field(3, 78) + field(4, 10) + field(5, "Layer") +
                                              field(6, 2) + field(9, 64)))) +
        timedPacket(9, field(76, field(5, field(1, 1)))) + timedPacket(9, field(56, "")));
    CHECK(ask(trace, "SELECT name, cmdline, uid FROM process WHERE pid = 10") == "/bin/app|/bin/app -v|1000\n");
    CHECK(ask(trace, "SELECT name, value FROM counters") == "mem.rss|4096\n");
    CHECK(ask(trace, "SELECT ts, prio, tag, msg, name FROM android_logs JOIN thread USING(utid)") ==
          "3000|5|Tag|careful|render\n");
    CHECK(static_cast<bool>(trace.messages[0].color));
    CHECK(ask(trace, "SELECT stack, image FROM sample") == "main;libc.so+0xff|/libc.so\n");
    CHECK(ask(trace,
              "SELECT name, dur, layer_name, present_type, jank_type, jank_tag FROM actual_frame_timeline_slice WHERE "
              "name = '77'") == "77|4000|Layer|Late Present|App Deadline Missed|Self Jank\n");
    CHECK(ask(trace, "SELECT substr(description, instr(description, ': ') + 2) FROM stats") == "packet heap_graph\n");
}

TEST_CASE("a thread id with a second descriptor, used only later, is a new thread") {
    const Trace trace = loadText(threadPacket(1, 10, 11, "old") + slicePackets(1, "a", 1, 2) +
                                 threadPacket(2, 10, 11, "new") + slicePackets(2, "b", 5, 6));
    CHECK(ask(trace, "SELECT name, thread_name FROM thread_slice ORDER BY ts") == "a|old\nb|new\n");
}

TEST_CASE("compressed packets, gzip and any chunk size give the same trace") {
    const std::string file = mixedPackets();
    const std::string expected = dump(loadText(file));
    CHECK(expected.starts_with("a 1..9 self=7 n=3\n  marked 2..3 self=1\nb 10..19"));
    CHECK(dump(loadText(field(1, field(50, zlib(file))))) == expected);
    CHECK(dump(loadText(gzip(file))) == expected);
    for (const std::size_t chunk : {1, 7, 64}) CHECK(dump(loadText(file, chunk)) == expected);
}

TEST_CASE("a cut-off Perfetto trace gives what came before, and damage costs the packets that it hits") {
    const std::string file = mixedPackets();
    const Trace cut = loadText(file.substr(0, file.size() - 3));
    CHECK(problemCounts(cut) == "cut_off=1 unfinished_zone=1");
    CHECK(cut.zoneCount == loadText(file).zoneCount);

    const std::string head = threadPacket(1, 10, 11, "main") + slicePackets(1, "before", 1, 2);
    for (const std::string& damage : {std::string("garbage"), std::string("\x0A\xFF\xFF\x7F")}) {
        const Trace trace = loadText(head + damage + slicePackets(1, "after", 3, 4));
        CHECK(outline(trace) == "before 1..2 self=1\nafter 3..4 self=1\n");
        CHECK(problemCounts(trace) == "malformed_record=1");
    }
}

TEST_CASE("property: a Perfetto trace with any bytes changed loads, or is refused, and can be queried") {
    const std::string clean = mixedPackets();
    Random random(4);
    int loaded = 0;
    for (int round = 0; round < 600; ++round) {
        std::string file = clean;
        for (std::int64_t changes = 1 + random.below(4); changes > 0; --changes)
            file[random.below(std::ssize(file))] = static_cast<char>(random.below(256));
        if (!loadError(file).empty()) continue;
        ++loaded;
        if (round % 10 == 0)
            CHECK(ask(loadText(file), "SELECT count(*) FROM slice WHERE dur < -1 OR self_dur < 0") == "0\n");
    }
    CHECK(loaded > 500);
}

TEST_CASE("JSON that starts with a line feed is not taken for protobuf") {
    CHECK(loadText("\n[" + zoneEvent("a", 1, 2) + zoneEvent("b", 4, 2)).format == "chrome-json");
}
