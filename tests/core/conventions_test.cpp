// Numbered names, and what is made of each producer's habits.
#include <fmt/core.h>

#include "core/analysis/compare/run_summary.h"
#include "core/analysis/findings.h"
#include "core/formats/file_set.h"
#include "core/model/labels.h"
#include "tests/support/commands.h"
#include "tests/support/explained.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace conventions_test {
namespace {

std::string familiesIn(const std::vector<std::string>& names) {
    std::string text = "[";
    for (std::size_t index = 0; index < names.size(); ++index)
        text += zoneEvent(names[index], 10.0 * static_cast<double>(index), 5);
    const Families families(loadText(text));
    std::string titles;
    for (const Families::Family& family : families.all())
        titles += fmt::format("{} ×{};", family.title, family.members.size());
    return titles;
}

/// A kernel on a stream, and the call that launched it.
std::string launch(const char* kernel, int id, double launched, double start, double time, int stream) {
    return zoneEvent("aten::op", launched - 1, 4) +
           zoneEvent("cudaLaunchKernel", launched, 2, 1,
                     fmt::format(R"("cat":"cuda_runtime","args":{{"correlation":{}}})", id)) +
           fmt::format(
               R"({{"ph":"X","cat":"{}","name":"{}","pid":0,"tid":{},"ts":{},"dur":{},"args":{{"correlation":{}}}}},)",
               std::string_view(kernel).starts_with("Memcpy") ? "gpu_memcpy" : "kernel", kernel, stream, start, time,
               id);
}

}  // namespace

TEST_CASE("names are one family only if their number runs") {
    CHECK(familiesIn({"Frame 1", "Frame 2", "ProfilerStep#11", "ProfilerStep#12", "ProfilerStep#13"}) ==
          "Frame N ×2;ProfilerStep#N ×3;");
    CHECK(familiesIn({"Pass 1", "Pass 2", "Pass 1", "Pass 2"}) == "");
    CHECK(familiesIn({"sha1", "sha256", "12", "13"}) == "");
    CHECK(familiesIn({"draw 4k tile 7", "draw 4k tile 8"}) == "draw 4k tile N ×2;");
}

TEST_CASE("property: a family's figures are those of the same zones under one name") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        std::array<std::string, 2> texts{"[", "["};
        for (int step = 0; step < 30; ++step) {
            const auto time = static_cast<double>(10 + random.below(80));
            const int thread = static_cast<int>(1 + random.below(3));
            for (const std::size_t side : {0, 1}) {
                const auto name = [&](int number) { return side == 0 ? fmt::format("Job {}", number) : "Job N"; };
                texts[side] += zoneEvent(name(step), step * 100, time, thread) +
                               zoneEvent(step % 4 == 0 ? name(step + 100) : "draw", step * 100 + 1, 5, thread);
            }
        }
        const Trace numbered = loadText(texts[0]);
        const Trace plain = loadText(texts[1]);
        Statistics merged = computeStatistics(numbered);
        mergeFamilies(numbered, Families(numbered), merged);
        const auto figures = [](const SiteFigures& row) {
            return std::array<Nanos, 7>{
                static_cast<Nanos>(row.count), row.total, row.self, row.sum, row.median, row.p99, row.max};
        };
        CHECK(merged.sites.size() == 2);
        CHECK(figures(merged.sites[0]) == figures(computeStatistics(plain).sites[0]));
        const auto totals = [](const RunSummary& run) {
            std::map<std::string, std::pair<Nanos, Nanos>> byName;
            for (const NameSummary& name : run.names) byName[name.name] = {name.figures.total, name.figures.median};
            return byName;
        };
        CHECK(totals(summariseRun(numbered)) == totals(summariseRun(plain)));
        CHECK(summariseRun(numbered, Naming::Raw).names.size() == 39);
    }
}

TEST_CASE("a GPU's time is split into compute, communication, copies and idle, and the straggler is named") {
    const auto rank = [](double reduceFrom) {
        return "[" + zoneEvent("ProfilerStep#1", 0, 2000) + launch("gemm", 1, 10, 100, 300, 7) +
               launch("gemm", 2, 20, 410, 90, 7) +
               launch("ncclKernel_AllReduce", 3, 30, reduceFrom, 800 - reduceFrom, 9) +
               launch("Memcpy DtoH", 4, 990, 1000, 50, 7);
    };
    const TempFolder folder;
    const Trace trace =
        loadFileSet(FileSet::of(std::array{folder.write("a.json", rank(450)), folder.write("b.json", rank(480))}));
    const Conventions conventions = findConventions(trace);
    const Findings found = findingsOf(trace, conventions, nullptr, 10);
    REQUIRE(found.gpuSteps.size() == 4);
    const GpuStep& step = found.gpuSteps[0];
    CHECK(step.title == "ProfilerStep#1");
    CHECK(std::array{step.time.length(), step.compute, step.communication, step.overlap, step.copies, step.idle,
                     step.idleForHost, step.idleForLaunch} ==
          std::array<Nanos, 8>{950'000, 390'000, 350'000, 50'000, 50'000, 210'000, 200'000, 10'000});
    CHECK(processName(trace, found.straggler.value().rank).ends_with("[b.json]"));
    CHECK(trace.name(found.kernels.at(0).site) == "gemm");
    CHECK(found.kernels[0].launcher == "aten::op");
}

TEST_CASE("ranks in one file keep their own GPUs through JSON, and are told apart by pid") {
    std::string text = "[";
    for (const int pid : {11, 12}) {
        text += fmt::format(R"({{"ph":"M","name":"process_name","pid":{0},"args":{{"name":"python"}}}},
            {{"ph":"M","name":"process_parent","pid":"GPU of {0}","args":{{"pid":{0}}}}},
            {{"ph":"X","name":"aten::op, seq = {0}, op_id = 5","pid":{0},"ts":0,"dur":9}},
            {{"ph":"X","name":"launch","cat":"cuda_runtime","pid":{0},"ts":1,"dur":1,"args":{{"correlation":1}}}},
            {{"ph":"X","name":"nccl","cat":"kernel","pid":"GPU of {0}","tid":7,"ts":5,"dur":{0},"args":{{"correlation":1}}}},)",
                            pid);
    }
    const TempFolder folder;
    REQUIRE(runCommand({"convert", folder.write("a.json", text), "-o", folder.path / "b.json"}).status == 0);
    const std::string report = runCommand({"report", folder.path / "b.json"}).out;
    CHECK(report.find("The straggler is python (11)") != std::string::npos);
    const Trace trace = loadTraceFile(folder.path / "b.json");
    const KernelCost kernel = kernelCosts(trace, findConventions(trace)).at(0);
    CHECK(kernel.launcher == "aten::op");
    CHECK(kernel.byLauncher == kernel.total);
}

TEST_CASE("the report on a profile with no times has its most sampled functions") {
    const Trace trace = loadText("main;load 3\nmain;draw 1\n");
    const Findings found = findingsOf(trace, findConventions(trace), nullptr, 10);
    CHECK(trace.strings[found.functions.at(0).frame.function] == "load");
    CHECK(found.sampledWeight == 4);
}

TEST_CASE("a pipeline's items are followed through its nodes") {
    std::string text = "[" + zoneEvent("detect", 0, 900, 2, R"("args":{"input_ts":"Unstarted"})");
    for (int item = 0; item < 8; ++item) {
        const std::string args = fmt::format(R"("args":{{"input_ts":{}}})", item);
        text += zoneEvent("decode", 1000 + item * 10, 10, 1, args) + zoneEvent("detect", 1010 + item * 30, 30, 2, args);
    }
    const Explained run(loadText(text));
    const Findings found = findingsOf(run.trace, run.conventions, nullptr, 10);
    const PipelineFigures& pipeline = found.pipeline.value();
    CHECK(run.trace.name(pipeline.nodes.at(pipeline.bottleneck).site) == "detect");
    CHECK(std::pair(pipeline.latency.min(), pipeline.latency.max()) == std::pair<Nanos, Nanos>(40'000, 180'000));
    CHECK(pipeline.nodes.at(1).queueing.max() == 140'000);
    CHECK(run.conventions.chainOf(pipeline.slowest, 10).size() == 1);
    CHECK(found.hitches.count == 0);
}

TEST_CASE("a build's headers and templates are summed over its files") {
    const auto step = [](const char* kind, const char* detail, double start, double time) {
        return zoneEvent(kind, start, time, 1, fmt::format(R"("args":{{"detail":"{}"}})", detail));
    };
    const TempFolder folder;
    const std::string first = "[" + step("Source", "/inc/a/../map", 0, 50) +
                              step("InstantiateClass", "std::tuple<int>", 60, 20) +
                              step("InstantiateClass", "std::tuple<>", 65, 5);
    const std::string second = "[" + step("Source", "/inc/map", 0, 40) + step("Source", "/inc/set", 50, 60);
    const Trace trace =
        loadFileSet(FileSet::of(std::array{folder.write("a.json", first), folder.write("b.json", second)}));
    const Conventions conventions = findConventions(trace);
    const auto top = [&](BuildStep::Kind kind) {
        const BuildCost cost = buildCosts(trace, conventions, kind).at(0);
        return fmt::format("{} {} {} {}", cost.name, cost.total, cost.count, cost.files);
    };
    CHECK(top(BuildStep::Kind::Header) == "/inc/map 90000 2 2");
    CHECK(top(BuildStep::Kind::Template) == "std::tuple<> 20000 2 1");
}

TEST_CASE("corpus: Android's frames have deadlines and causes, and its start-ups are found" * needsCorpus()) {
    Explained janky(loadTraceFile(kCorpus / "perfetto/android-13-pixel7pro-atrace-only.pftrace"));
    const Explanation worst = janky.worstFrame();
    CHECK(std::pair(worst.deadline, worst.verdict) == std::pair<Nanos, std::string>(16'600'000, "App Deadline Missed"));
    const Hitches hitches = findHitches(janky.explainer, janky.frames);
    CHECK(hitches.groups.at(0).name == "AndroidOwner:measureAndLayout");
    CHECK(fmt::format("{}\n", hitches.count) ==
          ask(janky.trace,
              "SELECT count(DISTINCT name) FROM actual_frame_timeline_slice WHERE jank_tag = 'Self Jank' AND "
              "upid = (SELECT upid FROM process WHERE pid = 9305)"));

    const Explained launch(loadTraceFile(kCorpus / "perfetto/android-13-pixel6a-startup.pftrace.gz"));
    const Findings found = findingsOf(launch.trace, launch.conventions, launch.frames, 10);
    REQUIRE(found.startups.size() == 1);
    CHECK(launch.causeOf(found.startups[0].explanation)
              .starts_with("Slept in sleep: woken by a timer or an interrupt; in activityResume"));
}

}  // namespace conventions_test
