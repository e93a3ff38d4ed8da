#include "core/analysis/samples.h"
#include "core/analysis/statistics.h"
#include "core/analysis/zone_contents.h"
#include "core/model/labels.h"
#include "tests/support/traces.h"
#include "tests/support/tracy_file.h"

using namespace zs;
using namespace zs::test;

namespace {

Trace load(const TracyFile& file) { return loadText(packTracy(file.body())); }

}  // namespace

TEST_CASE("every layout since 0.9 is read to its end, those of development builds too") {
    for (const auto& [minor, patch] : std::initializer_list<std::pair<int, int>>{{9, 0},
                                                                                 {9, 2},
                                                                                 {10, 0},
                                                                                 {11, 0},
                                                                                 {11, 1},
                                                                                 {11, 2},
                                                                                 {11, 3},
                                                                                 {12, 2},
                                                                                 {12, 3},
                                                                                 {12, 4},
                                                                                 {13, 1},
                                                                                 {13, 2},
                                                                                 {13, 4},
                                                                                 {13, 5},
                                                                                 {14, 0},
                                                                                 {14, 1}}) {
        const TracyFile file{.minor = minor, .patch = patch};
        INFO("0.", file.minor, ".", file.patch);
        const Trace trace = load(file);
        CHECK(problemCounts(trace) == "unresolved_gpu_zone=1");
        CHECK(outline(trace) == std::string("work 1..5 self=3\n  work 2..3 self=1\nwork 4..4.5 self=0.5\n") +
                                    (minor * 10 + patch >= 134 ? "work 1..\n" : ""));
        CHECK(trace.zoneCount == 2);
        CHECK(trackName(trace, trace.messages[0].thread) == "Thread 7");
        CHECK(trace.runningTime({}) == 1500);
        CHECK(trace.strings[trace.tracks[0].schedule[0].endReason] == "Suspended");
        CHECK(trackName(trace, TrackId{1}) == "Vulkan context");
        CHECK(trace.strings[trace.crash().value().reason] == "SIGSEGV");
    }
}

TEST_CASE("a newer capture is named, with the range that is read") {
    CHECK(loadError(packTracy(TracyFile{.patch = 2}.body()))
              .starts_with("it is a Tracy 0.14.2 capture, and Zonescope reads 0.1 to 0.14.1"));
    CHECK(loadError("tZst").find("cut off") != std::string::npos);
}

TEST_CASE("a plot's colour is the same before and after Tracy swapped its bytes") {
    CHECK(load({.patch = 0, .plotColor = 0x102030}).counters.at(0).color.hex() == "102030");
    CHECK(load({.patch = 1, .plotColor = 0x302010}).counters.at(0).color.hex() == "102030");
}

TEST_CASE("zones that never ended are kept as unfinished") {
    const Trace trace = load({.minor = 10, .edges = {{1000, 2}, {2000, 0}, {3000}, {4000, 0}, {-1}, {-1}}});
    CHECK(outline(trace).starts_with("work 1..\n  work 2..3 self=1\n  work 4..\n"));
    CHECK(trace.problems.count(problem::kUnfinishedZone) == 2);
}

TEST_CASE("zones whose times run backwards are neither dropped nor cut") {
    const Trace trace = load({.minor = 10,
                              .edges = {{1000, 1}, {2000, 0}, {3000}, {5000}, {4000, 0}, {6000}, {7000, 0}, {6500}},
                              .roots = 3});
    CHECK(outline(trace).starts_with("work 1..5 self=3\n  work 2..3 self=1\nwork 7..7 self=0\nwork 4..6 self=2\n"));
    CHECK(trace.problems.count(problem::kEndsBeforeStart) == 1);
}

TEST_CASE("a body far longer than zstd's window unpacks exactly, in any number of streams") {
    Random random(6);
    std::string body;
    while (body.size() < 40'000'000) {
        body += std::to_string(random.below(1'000'000));
        body += body.substr(body.size() - 1 - random.below(std::min<std::int64_t>(std::ssize(body), 3'000'000)), 2000);
    }
    for (const int streams : {0, 1, 3}) CHECK((unpackTracy(packTracy(body, streams)) == body));
}

TEST_CASE("a capture cut anywhere gives what came before, with a warning") {
    const std::string file = readFile("tests/data/tracy/toygame-0.14.0.tracy");
    std::uint64_t zones = 0;
    for (std::size_t size = 40'000; size < file.size(); size += 11'003) {
        const Trace trace = loadText(std::string_view(file).substr(0, size));
        CHECK(trace.problems.count(problem::kCutOff) == 1);
        CHECK(trace.frameCount() == 392);
        CHECK(trace.zoneCount >= std::exchange(zones, trace.zoneCount));
    }
    CHECK(zones == 5083);
}

TEST_CASE("property: damage to a capture's body or blocks is survived, and huge counts allocate nothing") {
    const std::string file = readFile("tests/data/tracy/toygame-0.14.0.tracy");
    const std::string body = unpackTracy(file);
    const std::string small = TracyFile().body();
    Random random(7);
    int noticed = 0;
    for (int round = 0; round < 600; ++round) {
        const bool real = round % 4 == 0;
        std::string bytes = round % 16 == 0 ? file : real ? body : small;
        for (int change = 0; change < (real ? 20 : 1); ++change) {
            bytes[8 + random.below(real ? std::ssize(bytes) - 8 : 900)] =
                static_cast<char>(random.below(2) == 0 ? 0xFF : random.below(256));
        }
        if (round % 16 != 0) bytes = packTracy(bytes);
        if (!loadError(bytes).empty()) continue;
        const Trace trace = loadText(bytes);
        noticed += trace.problems.total() > 1 || (real && !trace.problems.empty()) ? 1 : 0;
        const Statistics statistics = computeStatistics(trace);
        std::uint64_t counted = statistics.unfinished;
        for (const SiteStatistics& row : statistics.sites) counted += row.count;
        CHECK(counted == trace.zoneCount);
        for (const SampledFunction& function : sampledFunctions(trace, {}))
            REQUIRE(function.self <= function.inclusive);
    }
    CHECK(noticed > 150);
}

TEST_CASE("in a real capture, each zone's running time and waits add up to its duration") {
    const Trace trace = loadTraceFile("tests/data/tracy/toygame-0.14.0.tracy");
    int woken = 0;
    for (const ZoneId id : allZones(trace)) {
        const Track& thread = trace.track(trace.lane(id.lane).track());
        if (thread.kind != TrackKind::Thread) continue;
        Nanos waited = 0;
        for (const Wait& wait : zoneContents(trace, id).waits) {
            waited += wait.time.length();
            woken += thread.schedule[wait.nextRun].waker != SystemThreadId::None &&
                             waitStackAfter(trace, thread, wait.nextRun - 1) != StackId::None
                         ? 1
                         : 0;
        }
        REQUIRE(trace.runningTime(id).value() + waited == trace.zone(id).duration);
    }
    CHECK(woken > 1000);
}
