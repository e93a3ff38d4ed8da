#include "core/analysis/explain/explain.h"

#include <numeric>

#include "core/analysis/explain/outliers.h"
#include "core/builder/schedule_writer.h"
#include "core/builder/strips.h"
#include "core/builder/trace_builder.h"
#include "tests/support/explained.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

constexpr int kSlowStep = 17;

/// Forty noisy steps, each with some calls, a nap and a short wait for a lock. One has 3 ms more, for one cause.
class PlantedRun {
public:
    PlantedRun(Cause cause, std::uint64_t seed) : random_(seed) {
        Trace& trace = builder_.trace();
        trace.systemThreads = {{.tid = 1, .track = main_}, {.tid = 2, .track = other_}};
        trace.tracks[raw(other_)].name = builder_.intern("loader");
        for (int step = 0; step < 40; ++step) {
            const auto extra = [&](Cause planted) { return step == kSlowStep && cause == planted ? 3'000'000 : 0; };
            const Nanos start = now_;
            edge("step");
            work(100'000 + extra(Cause::OwnCode));
            edge("update");
            for (Nanos calls = 8 + random_.below(2) + extra(Cause::MoreOften) / 50'000; calls > 0; --calls)
                call("entity", 50'000);
            if (extra(Cause::Unusual) > 0) call("collect", extra(Cause::Unusual));
            wait(Cause::NoCore, extra(Cause::NoCore));
            edge("");
            edge("render");
            call("sort", 400'000 + extra(Cause::Longer));
            wait(Cause::Asleep, 60'000 + extra(Cause::Asleep));
            work(20'000);
            wait(Cause::Lock, 10'000 + extra(Cause::Lock));
            edge("");
            edge("");
            frames_.append({start, now_ += 5000});
        }
    }

    Trace finish() {
        Trace& trace = builder_.trace();
        runs_.back().time.end = now_;
        ScheduleWriter runs(builder_.blocks());
        for (const Run& run : runs_) runs.add(run);
        trace.tracks[raw(main_)].schedule = runs.finish();
        trace.cpus.push_back({.slices = core_.finish()});
        Lock& lock = trace.locks.emplace_back(Lock{.name = builder_.intern("queue")});
        lock.users.push_back({.thread = main_, .contention = waiting_.finish()});
        lock.users.push_back({.thread = other_, .states = holding_.finish()});
        trace.frameSets.push_back({.frames = frames_.finish(), .endOfWhole = 40});
        return builder_.finish({});
    }

private:
    void edge(std::string_view name) {
        builder_.stage(main_, {.kind = name.empty() ? StagedEvent::Kind::End : StagedEvent::Kind::Begin,
                               .time = now_,
                               .facts = {.site = name.empty() ? SiteId::None : builder_.site(builder_.intern(name))}});
    }
    void work(Nanos time) { now_ += time * (85 + random_.below(30)) / 100; }
    void call(std::string_view name, Nanos time) {
        edge(name);
        work(time);
        edge("");
    }
    void wait(Cause cause, Nanos time) {
        if (time == 0) return;
        const Nanos start = runs_.back().time.end = now_;
        work(time);
        runs_.push_back(
            {.time = {now_, now_}, .delay = cause == Cause::NoCore ? now_ - start : 0, .waker = SystemThreadId{1}});
        core_.append({start, now_}, 1);
        if (cause != Cause::Lock) return;
        waiting_.append({start, now_}, raw(LockState::Waiting));
        holding_.append({start, now_}, raw(LockState::Blocking));
    }

    Random random_;
    TraceBuilder builder_;
    TrackId main_ = builder_.thread(builder_.process({}), {.number = 1});
    TrackId other_ = builder_.thread(builder_.process({}), {.number = 2});
    Nanos now_ = 0;
    std::vector<Run> runs_{1};
    StripWriter core_{builder_.blocks()};
    StripWriter waiting_{builder_.blocks()};
    StripWriter holding_{builder_.blocks()};
    StripWriter frames_{builder_.blocks()};
};

Nanos sumOfParts(const Explanation& result) {
    return std::accumulate(result.parts.begin(), result.parts.end(), Nanos{0},
                           [](Nanos sum, const ExcessPart& part) { return sum + part.excess; });
}

/// How much is left to the catch-all part, which would hide a fault in the sums.
Nanos restOf(const Explanation& result) {
    return !result.parts.empty() && result.parts.back().cause == Cause::Rest ? std::abs(result.parts.back().excess) : 0;
}

}  // namespace

TEST_CASE("property: Explain ranks a planted cause of each kind first, for the zone and for its frame") {
    const std::map<Cause, std::pair<std::string, std::string>> kWords{
        {Cause::Longer, {"sort ran longer", "in render"}},
        {Cause::MoreOften, {"entity ran more often", "instead of 8."}},
        {Cause::Unusual, {"collect is not normally there", "in update"}},
        {Cause::OwnCode, {"Its own code ran longer", "instead of"}},
        {Cause::NoCore, {"Waited for a core in update", "the core went to loader"}},
        {Cause::Asleep, {"Slept in render", "loader"}},
        {Cause::Lock, {"Waited for a lock in render", "queue, held by loader"}}};
    for (const auto& [cause, words] : kWords) {
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            CAPTURE(words.first);
            Explained run(PlantedRun(cause, seed).finish());
            const Trace& trace = run.trace;
            const ZoneId slow{LaneId{0}, kSlowStep};
            const Explanation zone = run.explainer.explain(slow);
            REQUIRE(!zone.parts.empty());
            CHECK(zone.parts[0].cause == cause);
            CHECK(run.words.title(zone, zone.parts[0]) == words.first);
            CHECK(run.words.detail(zone.parts[0]).find(words.second) != std::string::npos);
            CHECK(std::abs(zone.parts[0].excess - 3'000'000) < 600'000);
            CHECK(trace.zone(slow).range().contains(zone.parts[0].time));
            CHECK(sumOfParts(zone) == zone.excess());
            CHECK(restOf(zone) < 100'000);

            const Explanation frame = run.worstFrame();
            CHECK(run.words.title(frame, frame.parts[0]) ==
                  (cause == Cause::OwnCode ? "step ran longer" : words.first));
            CHECK(sumOfParts(frame) == frame.excess());
            CHECK(std::ranges::count(findOutliers(run.explainer.inquiry, 3), slow, &Outlier::zone) == 1);
        }
    }
}

TEST_CASE("Explain says what grew inside a zone's own time: functions, allocations and page faults") {
    TraceBuilder builder;
    Trace& trace = builder.trace();
    const TrackId thread = builder.thread(builder.process({}), {.number = 1});
    SampleList running{.set = builder.sampleSet(SampleSet::running())};
    SampleList faults{.set = builder.sampleSet({.name = "page-faults", .unit = SampleUnit::Count})};
    MemoryPool& pool = trace.memoryPools.emplace_back();
    for (Nanos step = 0; step < 10; ++step) {
        const TimeRange time{step * 10'000, step * 10'000 + (step == 6 ? 5000 : 1000)};
        builder.stage(thread, {.kind = StagedEvent::Kind::Begin,
                               .time = time.start,
                               .facts = {.site = builder.site(builder.intern("parse"))}});
        builder.stage(thread, {.kind = StagedEvent::Kind::End, .time = time.end});
        for (Nanos now = time.start + 50; now < time.end; now += 100) {
            const bool isExtra = now > time.start + 1000;
            const StackId stack = trace.stacks.intern({.function = builder.intern(isExtra ? "rehash" : "scan")});
            running.samples.push({now, stack, 100});
            if (isExtra) faults.samples.push({now, stack, 2});
            if (isExtra) pool.allocations.push({.time = now, .size = 1024, .thread = thread});
        }
    }
    trace.tracks[raw(thread)].samples.push_back(std::move(running));
    trace.tracks[raw(thread)].samples.push_back(std::move(faults));
    Explained run(builder.finish({}));
    const Explanation result = run.explainer.explain({LaneId{0}, 6});
    CHECK(run.causeOf(result) ==
          "Its own code ran longer: 5 µs instead of 1 µs; by the samples: rehash 4 µs; 40 allocations; 40 KiB "
          "allocated; 80 page faults");
    CHECK(run.words.advice(result) == "");
}

TEST_CASE("Explain uses a stated CPU time, and says when there is too little to compare") {
    std::string text = "[" + zoneEvent("rare", 0, 5, 2) + zoneEvent("rare", 10, 50, 2);
    for (int index = 0; index < 6; ++index)
        text += zoneEvent("read", index * 1000, index == 5 ? 900 : 100, 1, R"("tdur":90)");
    Explained run(loadText(text));
    const std::vector<Outlier> outliers = findOutliers(run.explainer.inquiry, 10);
    REQUIRE(outliers.size() == 1);
    const Explanation slow = run.explainer.explain(outliers[0].zone);
    REQUIRE(slow.parts.size() == 1);
    CHECK(std::pair(slow.parts[0].cause, slow.parts[0].excess) == std::pair(Cause::OffCpu, Nanos{800'000}));
    CHECK(run.words.advice(slow) == "To see what it waited for, record context switches and wake-ups, or add flows.");
    CHECK(run.words.whyNot(run.explainer.explain(zoneNamed(run.trace, "rare"))) ==
          "There are too few instances to compare: it takes 4 other zones, and the trace has 1.");
}

TEST_CASE("corpus: the worst frame of the game is explained by its planted spike" * needsCorpus()) {
    for (const char* version : {"0.10", "0.12.2", "0.14.0"}) {
        const std::filesystem::path file = kCorpus / "tracy" / ("game-" + std::string(version) + ".tracy");
        Explained run(loadTraceFile(file));
        const Explanation result = run.worstFrame();
        CHECK(run.words.title(result, result.parts.at(0)) == "Collect garbage is not normally there");
        CHECK(restOf(result) < result.excess() / 20);
    }
}
