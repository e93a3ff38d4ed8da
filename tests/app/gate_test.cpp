#include <fmt/core.h>

#include "tests/support/commands.h"
#include "tests/support/runs.h"

using namespace zs;
using namespace zs::test;

TEST_CASE("the gate fails on a hang, on a new zone in some runs, and on slower runs that are cut off") {
    const TempFolder folder;
    const auto runs = [&](const std::string& name, const std::function<std::string(int)>& text) {
        std::filesystem::create_directory(folder.path / name);
        for (int run = 0; run < 10; ++run) folder.write(fmt::format("{}/{}.json", name, run), text(run));
        return folder.path / name;
    };
    const std::string steps = stepsWith(100);
    std::string closed = steps + zoneEvent("shutdown", 1e5, 1000);
    std::string hung =
        steps + R"({"ph":"B","name":"shutdown","ts":1e5,"pid":1,"tid":1},{"ph":"i","name":"killed","ts":6e7},)";
    const std::string base = runs("base", [&](int) { return closed; }).string();
    const auto gate = [](const std::filesystem::path& before, const std::filesystem::path& after) {
        return runCommand({"diff", before, after, "--fail-above", "10"});
    };

    const std::string hanging = runs("hanging", [&](int) { return hung; }).string();
    CHECK(gate(base, hanging).status == 3);
    CHECK(gate(base, hanging).err.find("shutdown ends in the base") != std::string::npos);
    CHECK(gate(hanging, hanging).status == 0);

    const auto withNewZone = [&](int count) {
        return runs(fmt::format("new{}", count),
                    [&](int run) { return closed + (run < count ? zoneEvent("verify", 2e5, 5e6) : ""); });
    };
    CHECK(gate(base, withNewZone(4)).status == 3);
    CHECK(gate(base, withNewZone(1)).status == 0);

    CHECK(gate(base, runs("cut", [&](int run) { return run == 0 ? closed : stepsWith(400) + R"({"name":"shut)"; }))
              .status == 3);
}

TEST_CASE("profiles that are not of time are compared in their own unit, and only with their like") {
    const TempFolder folder;
    const auto profile = [&](int decode) {
        return folder.write(
            fmt::format("{}.folded", decode),
            fmt::format("main;a 100\nmain;b 90\nmain;c 80\nmain;d 70\nmain;e 60\nmain;decode {}\n", decode));
    };
    const auto gate = [&](const std::string& after, const std::string& least = "0%") {
        return runCommand({"diff", profile(100), after, "--fail-above", "10", "--least-change", least, "--csv"});
    };
    CHECK(gate(profile(101)).status == 0);
    const CommandResult slower = gate(profile(900));
    CHECK(slower.status == 3);
    CHECK(slower.out.find("base_total_count,new_total_count") != std::string::npos);
    CHECK(slower.out.find("decode,zone,slower,1,1,0,100,900,800") != std::string::npos);
    const char* const heap = "tests/data/fuzz/cpuprofile/seed-heap";
    CHECK(runCommand({"diff", heap, heap, "--json"}).out.find(R"("base_median_bytes": null)") != std::string::npos);
    CHECK(gate(profile(900), "5us").err.find("must be a percentage") != std::string::npos);
    CHECK(gate(folder.write("steps.json", stepsWith(100))).err.find("different things: samples and time") !=
          std::string::npos);
}
