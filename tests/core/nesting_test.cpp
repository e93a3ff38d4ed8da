#include <map>
#include <set>

#include "core/builder/trace_builder.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

TEST_CASE("a zone that partly overlaps another gets a row of its own, and is nobody's child") {
    const Trace trace = loadText("[" + zoneEvent("root", 0, 100) + zoneEvent("a", 10, 40) + zoneEvent("b", 40, 30) +
                                 zoneEvent("in b", 55, 5));
    CHECK(outline(trace) == "root 0..100 self=60\n  a 10..50 self=40\nb 40..70 self=25\n  in b 55..60 self=5\n");
}

TEST_CASE("of two zones with the same times, the parent is the one that the writer's order implies") {
    CHECK(outline(loadText("[" + zoneEvent("outer", 0, 5) + zoneEvent("inner", 0, 5))) ==
          "outer 0..5 self=0\n  inner 0..5 self=5\n");
    CHECK(outline(loadText("[" + zoneEvent("leaf", 1, 1) + zoneEvent("inner", 0, 5) + zoneEvent("outer", 0, 5))) ==
          "outer 0..5 self=0\n  inner 0..5 self=4\n    leaf 1..2 self=1\n");
}

TEST_CASE("begins and ends decide whether a zone of no length is inside its neighbour") {
    const Trace trace =
        loadText(R"([{"name":"a","ph":"B","ts":1},{"name":"in","ph":"B","ts":2},{"ph":"E","ts":2},{"ph":"E","ts":2},
        {"name":"between","ph":"B","ts":2},{"ph":"E","ts":2},{"name":"b","ph":"B","ts":2},{"ph":"E","ts":3}])");
    CHECK(outline(trace) == "a 1..2 self=1\n  in 2..2 self=0\nbetween 2..2 self=0\nb 2..3 self=1\n");
}

TEST_CASE("a hundred thousand nested or overlapping zones all load") {
    std::string nested = "[";
    std::string overlapping = "[";
    for (int index = 0; index < 100'000; ++index) {
        nested += zoneEvent("z", index, 1e6 - 2 * index);
        overlapping += zoneEvent("z", index, 1e6);
    }
    CHECK(loadText(nested).lanes.back().depth() == 99'999);
    CHECK(loadText(overlapping).lanes.size() == 100'000);
}

TEST_CASE("property: any zones are all kept, in lanes that do not overlap, each inside its parent") {
    for (int seed = 0; seed < 60; ++seed) {
        INFO("seed ", seed);
        Random random(seed);
        TraceBuilder builder;
        const TrackId track = builder.thread(builder.process({}), {});
        std::multiset<std::tuple<Nanos, Nanos, SiteId>> given;
        for (int count = 0; count < 400; ++count) {
            const StagedEvent zone{.time = random.below(3000) - 1000,
                                   .duration = random.scaled(4 + seed % 8),
                                   .facts = {.site = builder.site(builder.intern(std::to_string(random.below(9))))}};
            builder.stage(track, zone);
            given.emplace(zone.time, zone.duration, zone.facts.site);
        }
        const Trace trace = builder.finish({});

        std::multiset<std::tuple<Nanos, Nanos, SiteId>> kept;
        std::map<ZoneId, Nanos> childTime;
        for (const ZoneId id : allZones(trace)) {
            const Zone zone = trace.zone(id);
            kept.emplace(zone.start, zone.duration, zone.facts.site);
            if (id.index > 0) CHECK(trace.zone({id.lane, id.index - 1}).end() <= zone.start);
            const auto parent = trace.parentOf(id);
            if (!parent) continue;
            CHECK(trace.zone(*parent).range().contains(zone.range()));
            const ZoneRun siblings = trace.childrenOf(*parent);
            CHECK((siblings.first <= id.index && id.index < siblings.last));
            childTime[*parent] += zone.duration;
        }
        CHECK(kept == given);
        for (const ZoneId id : allZones(trace)) CHECK(trace.zone(id).childTime == childTime[id]);
    }
}
