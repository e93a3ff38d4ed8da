// Traces that are written for Tracy, and read back.
#include <fmt/core.h>

#include "core/formats/load.h"
#include "core/formats/tracy/writer/writer.h"
#include "tests/support/random_traces.h"
#include "tests/support/saved.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace tracy_writer_test {

Trace throughTracy(const Trace& trace) {
    StringSink out;
    tracy::write(trace, out, {});
    return loadText(out.bytes);
}

void checkSameRows(const Trace& trace) {
    const Trace back = throughTracy(trace);
    for (const char* query :
         {"SELECT name, ts, dur, label, text, src_file, src_line FROM slice",
          ("SELECT name, ts, depth, tid, thread_name FROM thread_slice "
           "JOIN (SELECT utid FROM thread WHERE tid < 1 << 48) USING(utid)"),
          "SELECT ts, text, color, stack FROM message",
          "SELECT ts, name, value FROM counters WHERE name NOT GLOB 'Memory*'",
          "SELECT ts, dur, size, address, pool, stack FROM allocation", "SELECT ts, stack, weight, is_wait FROM sample",
          "SELECT ts, dur, cpu, tid FROM sched JOIN thread USING(utid) WHERE dur >= 0",
          "SELECT ts, dur, name, is_whole FROM frame"}) {
        INFO(std::string(query));
        const std::string sorted = std::string(query) + " ORDER BY 1, 2, 3";
        CHECK(bool(ask(back, sorted) == ask(trace, sorted)));
    }
    CHECK(std::ssize(back.locks) == std::ranges::count(trace.locks, false, &Lock::shared));
    for (const Lock& lock : back.locks) {
        const std::string spans =
            fmt::format("SELECT state, count(), sum(dur) FROM lock_event WHERE name = '{}' AND dur > 0 GROUP BY 1",
                        back.strings[lock.name]);
        CHECK(ask(back, spans) == ask(trace, spans));
    }
    CHECK(back.frameImages.size() == trace.frameImages.size());
    CHECK(back.info.sourceFiles.size() == trace.info.sourceFiles.size());
}

TEST_CASE("a capture of Tracy's own comes back with the same events") {
    checkSameRows(loadTraceFile("assets/demo.tracy"));
}

TEST_CASE("corpus: so do those of a whole system, and one made on demand" * needsCorpus()) {
    for (const char* name : {"system-0.14.0.tracy", "ondemand-0.14.0.tracy"})
        checkSameRows(loadTraceFile(kCorpus / "tracy" / name));
}

TEST_CASE("property: any trace keeps its zones, their self time and their arguments, and its instants") {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Random random(seed);
        const Trace trace = loadText(randomJson(random, 300));
        const Trace back = throughTracy(trace);
        const Nanos origin = trace.bounds.start - 1;
        CHECK(ask(back, "SELECT name, ts, dur, self_dur, text FROM slice ORDER BY 5") ==
              ask(trace, fmt::format("SELECT name, ts - {}, dur, self_dur, 'id: ' || extract_arg(arg_set_id, "
                                     "'args.id') AS id FROM slice "
                                     "WHERE extract_arg(arg_set_id, 'args.id') GLOB 'zone*' ORDER BY 5",
                                     origin)));
        CHECK(back.messages.size() == trace.messages.size());
    }
}

TEST_CASE(
    "overlapping zones become further threads, names beyond Tracy's table become labels, and too long a trace is "
    "refused") {
    CHECK(ask(throughTracy(loadText("[" + zoneEvent("a", 0, 10) + zoneEvent("b", 5, 10))),
              "SELECT name, thread_name FROM thread_slice ORDER BY 1") == "a|Thread 1\nb|Thread 1 (2)\n");
    std::string many = "[";
    for (int index = 0; index < 66'000; ++index) many += zoneEvent(fmt::format("n{}", index), index, 1);
    CHECK(ask(throughTracy(loadText(many)),
              "SELECT count(), sum(coalesce(label, name) = 'n' || (ts / 1000)) FROM slice") == "66000|66000\n");
    CHECK_THROWS_WITH(throughTracy(loadText("[" + zoneEvent("a", 0, 2e11))), doctest::Contains("39 hours"));
}

TEST_CASE("property: samples of any weights keep each stack's sum, to within half of Tracy's period") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        std::string text;
        for (int index = 0; index < 200; ++index)
            text += fmt::format("app 7 {}.0: {} cpu-clock:\n\t10 f{}+0x1 (/app)\n\n", index + 1, 1 + random.scaled(20),
                                random.below(5));
        const Trace trace = loadText(text);
        const Trace back = throughTracy(trace);
        const std::int64_t period = std::stoll(ask(back, "SELECT max(weight) FROM sample"));
        CHECK(back.sampleCount() <= 9 * trace.sampleCount());
        for (int function = 0; function < 5; ++function) {
            const std::string sum = fmt::format("SELECT total(weight) FROM sample WHERE function = 'f{}'", function);
            CHECK(2 * std::abs(std::stod(ask(back, sum)) - std::stod(ask(trace, sum))) <= static_cast<double>(period));
        }
    }
}

TEST_CASE("clang's totals and PyTorch's repeats on a stream do not become work") {
    const Trace trace = loadText("[" + zoneEvent("Parse", 0, 10) +
                                 zoneEvent("Total Parse", 0, 10, 2, R"("args":{"count":1,"avg ms":0})") +
                                 zoneEvent("Parse", 2, 5, 1, R"("cat":"gpu_user_annotation")"));
    StringSink out;
    CHECK(tracy::write(trace, out, {}) == std::vector<std::string>{"1 summary zone"});
    CHECK(ask(loadText(out.bytes), "SELECT s.name, kind FROM slice s JOIN track t ON t.id = track_id ORDER BY ts") ==
          "Parse|thread\nParse|gpu\n");
}

}  // namespace tracy_writer_test
