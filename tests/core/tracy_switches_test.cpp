// Context switches that were lost, that have no times, or that end in a rare state.
#include <fmt/core.h>

#include "core/formats/tracy/wire/recording.h"
#include "tests/support/traces.h"
#include "tests/support/tracy_file.h"
#include "tests/support/wire_script.h"

using namespace zs;
using namespace zs::test;

namespace tracy_switches_test {

using tracy::wire::Field;
using tracy::wire::Kind;

constexpr std::uint64_t kSleeping = 104;

struct Switch {
    std::uint64_t time = 0;
    std::uint64_t cpu = 0;
    std::uint64_t out = 0;
    std::uint64_t in = 0;
    std::uint64_t state = kSleeping;
    std::uint64_t reason = 100;  // Linux gives none
};

/// Threads 1 and 2 are the program's, and the first two tracks.
Trace received(std::initializer_list<Switch> switches) {
    WireScript script;
    script.thread(1).begin(1, 9).location("work").end(1000).thread(2).begin(1, 9).end(1000);
    for (const auto& [time, cpu, out, in, state, reason] : switches) {
        script.add(Kind::ContextSwitch, {{Field::Time, time},
                                         {Field::Cpu, cpu},
                                         {Field::Thread, out},
                                         {Field::NewThread, in},
                                         {Field::State, state},
                                         {Field::Reason, reason}});
    }
    tracy::wire::Recording recording(tracy::wire::protocols()[0]);
    recording.take(script.take());
    return recording.finish();
}

/// An edge that was not seen has a question mark.
std::string runsOf(const Trace& trace, std::size_t track = 0) {
    std::string text;
    for (std::size_t index = 0; index < trace.tracks.at(track).schedule.size(); ++index) {
        const Run run = trace.tracks[track].schedule[index];
        text += fmt::format("{}{}-{}{}{} ", run.seen == Run::Seen::OnlyEnd ? "?" : "", run.time.start, run.time.end,
                            run.seen == Run::Seen::NoEnd ? "?" : "", trace.strings[run.endState]);
    }
    return text;
}

TEST_CASE("a lost switch-in does not stretch the thread's earlier run over its sleep") {
    const Trace trace = received({{100, 0, 0, 1}, {200, 0, 1, 0}, {800, 0, 1, 0}});
    CHECK(runsOf(trace) == "100-200S ?800-800S ");
    CHECK(trace.cpus.at(0).slices.range(0) == TimeRange{100, 200});
    CHECK(trace.systemThreads.at(0).runningTime == 100);
    CHECK(problemCounts(trace) == "lost_events=1");
}

TEST_CASE("a lost switch-out ends a run when its CPU is next seen with another thread") {
    const Trace trace = received({{100, 0, 0, 1}, {300, 0, 2, 0}, {600, 1, 0, 1}, {700, 1, 1, 0}});
    CHECK(runsOf(trace) == "100-300? 600-700S ");
    CHECK(runsOf(trace, 1) == "?300-300S ");
    CHECK(problemCounts(trace) == "lost_events=1");
}

TEST_CASE("no switch is lost when one CPU's buffer is read after another's") {
    const Trace trace =
        received({{100, 0, 0, 1}, {500, 0, 1, 0}, {700, 0, 0, 1}, {550, 1, 0, 1}, {600, 1, 1, 0}, {800, 0, 1, 0}});
    CHECK(runsOf(trace) == "100-500S 550-600S 700-800S ");
    CHECK(trace.systemThreads.at(0).runningTime == 550);
    CHECK(problemCounts(trace).empty());
}

TEST_CASE("in a file, the CPU's slices mend the runs that Tracy stretched over a lost switch") {
    const auto load = [](std::vector<TracyFile::Run> runs, std::vector<TimeRange> slices) {
        const Trace trace = loadText(packTracy(TracyFile{.runs = std::move(runs), .slices = std::move(slices)}.body()));
        CHECK(trace.problems.count(problem::kLostEvents) == 1);
        return runsOf(trace);
    };
    CHECK(load({{100, 100, 800, 0, 5, 5}}, {{100, 200}}) == "100-200 ");
    CHECK(load({{100, 100, -1, 0, -1, -1}, {600, 600, 700, 0, 5, 5}}, {{100, 300}, {600, 700}}) ==
          "100-300? 600-700S ");
    CHECK(load({{100, 100, 200, 0, 5, 5}, {400, 400, 800, 0, 5, 5}}, {{100, 200}}) == "100-200S ?800-800S ");
}

TEST_CASE("on Windows, a thread on standby is ready to run, and a terminated one is not waiting") {
    constexpr std::uint64_t kStandby = 3;
    constexpr std::uint64_t kTerminated = 4;
    constexpr std::uint64_t kUserRequest = 6;
    const Trace trace = received(
        {{100, 0, 0, 1}, {200, 0, 1, 0, kStandby, 32}, {500, 0, 0, 1}, {600, 0, 1, 0, kTerminated, kUserRequest}});
    CHECK(runsOf(trace) == "100-200R 500-600X ");
    const Schedule& schedule = trace.tracks[0].schedule;
    CHECK(TimeRange{schedule[1].ready(), schedule[1].time.start} == TimeRange{200, 500});
    CHECK(trace.strings[schedule[1].endReason] == describeTaskState("X"));
}

TEST_CASE("context switches with no times are reported, and give no runs, CPUs or running time") {
    // Tick 0, as it is after half an hour's uptime, and after days, once Tracy has cut it to 48 bits.
    for (const Nanos never : {-(Nanos{1} << 41), Nanos{1} << 46}) {
        const Trace trace = loadText(packTracy(TracyFile{
            .runs = {{never, never, never}, {never, never, -1}},
            .slices = {{never, never},
                       {never, -1}}}.body()));
        CHECK(trace.problems.count(tracy::kTimeless) == 2);
        CHECK(runsOf(trace).empty());
        CHECK(trace.cpus.empty());
        CHECK(trace.bounds == TimeRange{0, 9000});
    }
    const Trace trace = received({{0, 0, 0, 1}, {0, 0, 1, 2}});
    CHECK(problemCounts(trace) == "no_time=2");
    CHECK(trace.cpus.empty());
    CHECK_FALSE(trace.runningTime({}).has_value());
}

}  // namespace tracy_switches_test
