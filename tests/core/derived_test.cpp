#include <fmt/core.h>

#include "core/analysis/frames.h"
#include "core/analysis/locks.h"
#include "core/analysis/memory.h"
#include "core/analysis/samples.h"
#include "core/builder/lock_replay.h"
#include "core/builder/schedule_writer.h"
#include "core/builder/trace_builder.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

std::string statesOf(const Strip& strip) {
    std::string out;
    for (ZoneIndex i = 0; i < strip.size(); ++i)
        out += fmt::format("{}{}-{} ", "-HBW"[strip.key(i)], strip.range(i).start, strip.range(i).end);
    return out;
}

/// Outermost first.
StackId stackOf(TraceBuilder& builder, std::initializer_list<const char*> functions) {
    StackId stack = StackId::None;
    for (const char* function : functions)
        stack = builder.trace().stacks.add({.function = builder.intern(function), .caller = stack});
    return stack;
}

}  // namespace

TEST_CASE("a lock's events become holding, blocking and waiting") {
    using enum LockAction;
    ByteHeap heap;
    BlockStore store(heap);
    LockReplay replay(store, 3);
    for (const auto& [time, user, action] :
         std::initializer_list<std::tuple<Nanos, std::size_t, LockAction>>{{0, 0, WaitShared},
                                                                           {1, 0, ObtainShared},
                                                                           {2, 1, WaitShared},
                                                                           {3, 1, ObtainShared},
                                                                           {4, 2, Wait},
                                                                           {5, 1, ReleaseShared},
                                                                           {6, 0, ReleaseShared},
                                                                           {8, 2, Obtain},
                                                                           {9, 2, Obtain},
                                                                           {10, 2, Release}}) {
        replay.apply(time, user, action);
    }
    const Lock lock = replay.finish(20);
    CHECK(statesOf(lock.users[0].states) == "H1-4 B4-6 ");
    CHECK(statesOf(lock.users[1].contention) == "B4-5 ");
    CHECK(statesOf(lock.users[2].states) == "W4-8 H8-20 ");
    CHECK(lockUsersAt(lock, 4, false).size() == 2);
    const LockStatistics figures = lockStatistics(lock);
    CHECK((figures.count == 3 && figures.wait == 6 && figures.hold == 19 && figures.longestWait == 4));
}

TEST_CASE("a release that is recorded after the next obtain belongs to the earlier holder") {
    using enum LockAction;
    ByteHeap heap;
    BlockStore store(heap);
    LockReplay replay(store, 2);
    for (const auto& [time, user, action] : std::initializer_list<std::tuple<Nanos, std::size_t, LockAction>>{
             {0, 0, Obtain}, {1, 1, Wait}, {4, 1, Obtain}, {5, 1, Release}, {9, 1, Release}}) {
        replay.apply(time, user, action);
    }
    const Lock lock = replay.finish(20);
    CHECK(statesOf(lock.users[0].states) == "H0-1 B1-4 ");
    CHECK(statesOf(lock.users[1].states) == "W1-4 H4-9 ");
}

TEST_CASE("in real captures, a mutex is taken once a job and has one holder at a time") {
    for (const char* file : {"tests/data/tracy/toygame-0.14.0.tracy", "tests/data/tracy/game-0.9.1.tracy"}) {
        const Trace trace = loadTraceFile(file);
        const Lock& mutex = *std::ranges::find(trace.locks, false, &Lock::shared);
        const LockStatistics figures = lockStatistics(mutex);
        CHECK(figures.count == 360);
        CHECK(figures.hold < trace.names.totals(trace.zone(zoneNamed(trace, "Take job")).facts.site).total);
        for (const Lock::Acquisition& taken : mutex.acquisitions)
            CHECK(lockUsersAt(mutex, taken.obtained, false).size() <= 1);
    }
}

TEST_CASE("property: running time is the overlap with a thread's runs") {
    Random random(8);
    std::vector<Run> runs;
    for (Nanos time = 10; time < 50'000; time = runs.back().time.end + random.below(30))
        runs.push_back({.time = {time, time + 1 + random.below(20)}});
    ByteHeap heap;
    BlockStore store(heap);
    ScheduleWriter writer(store);
    for (const Run& run : runs) writer.add(run);
    const Schedule schedule = writer.finish();
    for (int query = 0; query < 1000; ++query) {
        const Nanos start = random.below(50'100);
        const TimeRange range{start, start + random.scaled(16)};
        std::optional<Nanos> plain;
        for (const Run& run : runs) {
            const Nanos overlap = std::min(run.time.end, range.end) - std::max(run.time.start, range.start);
            if (overlap >= 0) plain = plain.value_or(0) + overlap;
        }
        CHECK(schedule.runningTime(range) == plain);
    }
}

TEST_CASE("samples become nested zones and statistics, and wait stacks neither") {
    TraceBuilder builder;
    const TrackId id = builder.thread(builder.process({}), {});
    const StackId deep = stackOf(builder, {"main", "walk", "walk"});
    const StackId draw = stackOf(builder, {"main", "draw"});
    Track& thread = builder.trace().tracks[raw(id)];
    for (const Sample sample : {Sample{1000, deep}, Sample{2000, deep}, Sample{3000, draw}, Sample{9000, draw}})
        thread.listFor(builder.sampleSet(SampleSet::running())).samples.push(sample);
    thread.listFor(builder.sampleSet(SampleSet::waits())).samples.push({4000, stackOf(builder, {"sleep"}), 1});
    const Trace trace = builder.finish({});
    CHECK(outline(trace) ==
          "main 1..4 self=0\n  walk 1..3 self=0\n    walk 1..3 self=2\n  draw 3..4 self=1\nmain 9..10 self=0\n  draw "
          "9..10 self=1\n");
    CHECK(trace.zoneCount == 0);
    std::string counts;
    for (const SampledFunction& function : sampledFunctions(trace, trace.mainSamples().value()))
        counts += fmt::format("{} {}/{} ", trace.strings[function.frame.function], function.self, function.inclusive);
    CHECK(counts == "walk 2/2 draw 2/2 main 0/4 ");
}

TEST_CASE("allocations are found by lifetime, and summed by call stack") {
    TraceBuilder builder;
    Table<Allocation>& made = builder.trace().memoryPools.emplace_back().allocations;
    made.push({.time = 1, .freed = 4, .size = 1, .stack = stackOf(builder, {"main", "load"})});
    made.push({.time = 2, .size = 10, .stack = stackOf(builder, {"main", "cache"})});
    made.push({.time = 5, .freed = 9, .size = 100});
    const Trace trace = builder.finish({});
    CHECK(findAllocations(trace, {0, Lifetime::Leaked}).bytes == 10);
    CHECK(findAllocations(trace, {0, Lifetime::AliveAtEnd, {3, 6}}).bytes == 110);
    CHECK(findAllocations(trace, {0, Lifetime::AliveDuring, {3, 6}}).bytes == 111);
    CHECK(findAllocations(trace, {0, Lifetime::MadeDuring, {3, 6}}).bytes == 100);
    std::string tree;
    for (const AllocationNode& node : allocationTree(trace, findAllocations(trace, {0, Lifetime::MadeDuring}))) {
        tree += fmt::format("{}:{}={}>{} ", node.depth, trace.strings[node.function], node.bytes, node.end);
    }
    CHECK(tree == "0:=100>1 0:main=11>4 1:cache=10>3 1:load=1>4 ");
}

TEST_CASE("zones become frames, and those that overlap are one frame") {
    const Trace trace = loadText("[" + zoneEvent("tick", 0, 10) + zoneEvent("tick", 2, 2) + zoneEvent("tick", 8, 6, 2) +
                                 zoneEvent("tick", 20, 3));
    const auto set = framesFromZones(trace, trace.zone({}).facts.site);
    REQUIRE(set->frames.size() == 2);
    CHECK(set->frames.range(0) == TimeRange{0, 14'000});
    CHECK(set->frameTitle(1) == "tick 2");
    CHECK(set->worst() == 0U);
}

TEST_CASE("a frame's image is decoded from its blocks, the right way up") {
    FrameImages images;
    images.add({4, 4, true},
               std::string("\x00\xF8\x1F\x00\xE4\x00\x00\x00", 8));  // red, blue and the two between, then red
    const std::vector<std::uint8_t> pixels = images.pixels(0);
    CHECK(std::vector(pixels.begin() + 48, pixels.end()) ==
          std::vector<std::uint8_t>{255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255});
}
