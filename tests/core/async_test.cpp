// Zones that are on no thread, and flows on instants.
#include <fmt/core.h>

#include "core/analysis/launches.h"
#include "core/analysis/neighbours.h"
#include "core/builder/merge.h"
#include "core/formats/chrome/writer.h"
#include "tests/support/packets.h"
#include "tests/support/saved.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

std::string asyncEvent(char phase, std::string_view name, std::int64_t micros, std::int64_t id = 1,
                       std::string_view more = {}) {
    return fmt::format(R"({{"ph":"{}","name":"{}","ts":{},"id":{},"pid":1,"tid":1{}}},)", phase, name, micros, id,
                       more);
}

constexpr const char* kNesting =
    "SELECT s.name, s.ts, s.dur, s.depth, s.self_dur, p.ts FROM slice s LEFT JOIN slice p ON p.id = s.parent_id ORDER "
    "BY 1, 2, 3, 4, 5, 6";

}  // namespace

TEST_CASE("property: async zones of one id nest as they would on a thread of their own, also after an export") {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Random random(seed);
        std::string async = "[";
        std::string threads = "[";
        std::array<std::vector<std::string>, 4> open;
        for (std::int64_t now = 0; now < 150 || open != decltype(open)(); now += random.below(2)) {
            const std::int64_t id = random.below(4);
            const bool begins = now < 150 && (open[id].empty() || random.below(5) < 2);
            if (begins) open[id].push_back(fmt::format("n{}", random.below(3)));
            if (open[id].empty()) continue;
            async += asyncEvent(begins ? 'b' : 'e', open[id].back(), now, id);
            threads += fmt::format(R"({{"ph":"{}","name":"{}","ts":{},"tid":{}}},)", begins ? 'B' : 'E',
                                   open[id].back(), now, id);
            if (!begins) open[id].pop_back();
        }
        const Trace trace = loadText(async);
        const std::string expected = ask(loadText(threads), kNesting);
        CHECK(ask(trace, kNesting) == expected);
        StringSink out;
        chrome::write(trace, out);
        CHECK(ask(loadText(out.bytes), kNesting) == expected);
    }
}

TEST_CASE("an async zone that outlasts the open one, or follows one that lost its end, is nobody's child") {
    CHECK(outline(loadText("[" + asyncEvent('b', "a", 0) + asyncEvent('b', "b", 1) + asyncEvent('e', "a", 2) +
                           asyncEvent('e', "b", 3))) == "a 0..2 self=2\nb 1..3 self=2\n");
    const Trace lost = loadText("[" + asyncEvent('b', "a", 0) + asyncEvent('b', "part", 1) +
                                asyncEvent('e', "part", 2) + asyncEvent('b', "a", 3) + zoneEvent("z", 9, 1));
    CHECK(ask(lost, "SELECT name, depth FROM slice WHERE name != 'z' ORDER BY ts") == "a|0\npart|1\na|0\n");
    CHECK(problemCounts(lost) == "unfinished_zone=2");
}

TEST_CASE("async zones that are written when they end, as clang's includes are, keep their own arguments") {
    const auto source = [](int start, int end, const char* file) {
        return asyncEvent('b', "Source", start, 0, fmt::format(R"(,"args":{{"file":"{}"}})", file)) +
               asyncEvent('e', "Source", end, 0);
    };
    CHECK(outline(loadText("[" + source(0, 2, "inner") + source(0, 5, "middle") + source(0, 9, "outer"))) ==
          "Source 0..9 self=4 file=outer\n  Source 0..5 self=3 file=middle\n    Source 0..2 self=2 file=inner\n");
}

TEST_CASE("a flow stays on its instant: in a saved file, a part, and the analyses of the zone around it") {
    const Trace trace = loadText(threadPacket(1, 10, 11, "main") + threadPacket(2, 10, 12, "worker") +
                                 eventPacket(9, kInstant, 2, "arrive", fixedField(47, 5)) +
                                 slicePackets(2, "handle", 12, 15, fixedField(48, 5) + fixedField(48, 6)) +
                                 eventPacket(1, kInstant, 1, "early") + eventPacket(2, kBegin, 1, "loop") +
                                 eventPacket(4, kInstant, 1, "post", fixedField(47, 5) + fixedField(47, 6)) +
                                 eventPacket(4, kInstant, 1, "other") + eventPacket(8, kEnd, 1));
    const std::multiset<std::string> expected{"post@4000>arrive@9000", "arrive@9000>handle@12000",
                                              "post@4000>handle@12000"};
    CHECK(arrowsOf(trace) == expected);
    CHECK(arrowsOf(loadText(saved(trace))) == expected);
    CHECK(arrowsOf(excerptOf(trace, {{3000, 20'000}})) == expected);
    CHECK(arrowsOf(excerptOf(trace, {{5000, 20'000}})).size() == 1);
    CHECK(ask(trace, "SELECT name FROM flow JOIN slice ON slice.id = slice_out ORDER BY 1") == "arrive\npost\npost\n");

    const ZoneId loop = zoneNamed(trace, "loop");
    CHECK(launchedBy(trace, loop) == std::vector{zoneNamed(trace, "handle")});
    CHECK(alongFlow(trace, loop, true) == zoneNamed(trace, "handle"));
    CHECK(alongFlow(trace, zoneNamed(trace, "handle"), false) == loop);
    CHECK(flowChain(trace, loop, 10).size() == 3);
}

TEST_CASE("in JSON a flow takes an instant of its time that came before it, unless it starts a zone") {
    const std::string events = "[" + zoneEvent("loop", 0, 20) + zoneEvent("run", 30, 5) + asyncEvent('i', "post", 4) +
                               asyncEvent('i', "note", 30) + zoneEvent("z", 40, 1);
    CHECK(arrowsOf(loadText(events + asyncEvent('s', "job", 4) + asyncEvent('f', "job", 30, 1, R"(,"bp":"e")"))) ==
          std::multiset<std::string>{"post@4000>run@30000"});
}
