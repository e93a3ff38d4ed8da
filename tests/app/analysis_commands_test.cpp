#include <nlohmann/json.hpp>

#include "tests/support/commands.h"
#include "tests/support/packets.h"
#include "tests/support/runs.h"

using namespace zs::test;

TEST_CASE("tree prints both directions, one name's callers, and folded stacks") {
    const TempFolder folder;
    const std::string file =
        folder.write("t.json", "[" + zoneEvent("a;b", 0, 10) + zoneEvent("f", 1, 6) + zoneEvent("f", 2, 2));
    CHECK(runCommand({"tree", file, "--folded"}).out == "a:b 4000\na:b;f 4000\na:b;f;f 2000\n");
    CHECK(runCommand({"tree", file, "--folded", "--bottom-up"}).out == "a:b 4000\nf;a:b 4000\nf;f;a:b 2000\n");
    CHECK(runCommand({"tree", file, "--bottom-up", "--name", "f", "--depth", "2", "--csv"}).out ==
          "name,depth,count,total_ns,self_ns,min_ns,mean_ns,max_ns,recursion,refs\r\nf,0,2,6000,6000,2000,4000,6000,,"
          "\r\na;b,1,1,6000,4000,6000,6000,6000,,\r\nf,1,1,2000,2000,2000,2000,2000,,\r\n");
    CHECK(runCommand({"tree", file}).out.find("\n    f ") != std::string::npos);
    CHECK(runCommand({"tree", file, "--samples"}).status == 1);
    CHECK(runCommand({"tree", file, "--depth", "0"}).status == 2);
}

TEST_CASE("profiles of different rates merge into right times, and other sets stay apart") {
    const TempFolder folder;
    const auto profile = [&](const std::string& name, const std::string& timebase, int samples) {
        std::string bytes =
            packet(field(59, field(12, field(1, timebase))) +
                       field(12, field(5, field(1, 1) + field(2, name)) + field(6, field(1, 1) + field(2, 1)) +
                                     field(7, field(1, 1) + field(2, 1))),
                   1);
        for (int index = 1; index <= samples; ++index)
            bytes += packet(field(8, index * 1'000'000) + field(66, field(2, 10) + field(3, 10) + field(4, 1)), 1);
        return folder.write(name, bytes);
    };
    const std::string slow = profile("slow", field(2, 100), 3);
    const std::string fast = profile("fast", field(2, 1000), 20);
    const std::string faults = profile("faults", field(1, 50) + field(4, 2), 4);
    CHECK(runCommand({"tree", fast, "--folded"}).out == "fast 20\n");
    const std::string all = (folder.path / "all.zscope").string();
    REQUIRE(runCommand({"convert", slow, fast, faults, "-o", all}).status == 0);
    const CommandResult merged = runCommand({"tree", all, "--folded"});
    CHECK(merged.out == "slow 30000000\nfast 20000000\n");
    CHECK(merged.err.find("--set takes running, page-faults") != std::string::npos);
    CHECK(
        runCommand({"tree", all, "--set", "page-faults", "--csv"}).out ==
        "name,depth,count,total_count,self_count,min_ns,mean_ns,max_ns,recursion,refs\r\nfaults,0,4,200,200,,,,,\r\n");
    CHECK(runCommand({"tree", slow, "--set", "waits"}).status == 1);
    CHECK(runCommand({"tree", "tests/data/profiles.json", "--set", "calls"}).out ==
          runCommand({"tree", "tests/data/profiles.json"}).out);
}

TEST_CASE("a file with only totals has statistics and a tree, and says why it has no more") {
    const CommandResult stats = runCommand({"stats", "tests/data/profiles.json", "--json"});
    const nlohmann::json top = nlohmann::json::parse(stats.out)[0];
    CHECK(top["count"] == 4);
    CHECK(top["median_ns"].is_null());
    CHECK(stats.err.find("no single calls") != std::string::npos);
    CHECK(runCommand({"tree", "tests/data/profiles.json", "--by-thread", "--folded"})
              .out.ends_with("Thread 7 (main thread);TMain.Click;TList.Sort 70000\n"));
    for (const char* command : {"explain", "find"}) {
        const CommandResult refused = runCommand(
            command == std::string("find") ? std::vector<std::string>{command, "tests/data/profiles.json", "a"}
                                           : std::vector<std::string>{command, "tests/data/profiles.json"});
        CHECK(refused.status == 1);
        CHECK(refused.err.find("no single calls") != std::string::npos);
    }
}

TEST_CASE("explain prints a zone's or a frame's parts, or the outliers") {
    const TempFolder folder;
    const std::string file = folder.write("t.json", stepsWith(100));
    const nlohmann::json zone = nlohmann::json::parse(runCommand({"explain", file, "--zone", "step", "--json"}).out);
    CHECK(zone["excess_ns"] == 2'000'000);
    CHECK(zone["parts"][0]["cause"] == "unusual");
    CHECK(zone["parts"][0]["name"] == "save");
    CHECK(runCommand({"explain", file, "--top", "1", "--csv"}).out ==
          "name,ts_ns,dur_ns,median_ns,excess_ns,track\r\nstep,60000000,2202000,202000,2000000,Thread 1\r\n");
    CHECK(runCommand({"explain", file, "--zone", "save"}).out.find("too few instances") != std::string::npos);
    CHECK(runCommand({"explain", file, "--zone", "ste"}).err ==
          "zonescope: no zone is named \"ste\"; is it \"step\"?\n");
    CHECK(runCommand({"explain", file, "--frame", "worst"}).status == 1);
    CHECK(runCommand({"explain", "tests/data/tracy/toygame-0.14.0.tracy", "--frame", "20"})
              .out.starts_with("Frame 20 took"));
    CHECK(runCommand({"explain", "tests/data/tracy/toygame-0.14.0.tracy", "--frame", "99999"}).status == 1);
}

TEST_CASE("diff exits with 3 only for a real slowdown above the limit, and never passes having tested nothing") {
    const TempFolder folder;
    const std::string base = folder.write("base.json", stepsWith(100, "a|b*"));
    const std::string slow = folder.write("slow.json", stepsWith(304, "a|b*"));
    CHECK(runCommand({"diff", base, slow}).status == 0);
    CHECK(runCommand({"diff", base, slow, "--fail-above", "10"}).status == 3);
    CHECK(runCommand({"diff", base, slow, "--fail-above", "250"}).status == 0);
    CHECK(runCommand({"diff", base, slow, "--fail-above", "10", "--least-change", "1ms"}).status == 0);
    CHECK(runCommand({"diff", slow, base, "--fail-above", "0"}).status == 0);
    CHECK(runCommand({"diff", base, folder.write("empty.json", "[]"), "--fail-above", "10"}).status == 1);
    CHECK(runCommand({"diff", base, slow, "--fail-above", "ten"}).status == 2);
    CHECK(runCommand({"diff", base, slow, "--least-change", "5"}).status == 2);
    CHECK(runCommand({"diff", base, slow, "--markdown"})
              .out.find("| a\\|b\\* | **slower** | 102 µs | 306 µs | +200% | 20 → 20 |") != std::string::npos);
    const nlohmann::json rows =
        nlohmann::json::parse(runCommand({"diff", base, "tests/data/profiles.json", "--json"}).out);
    CHECK(rows.front()["verdict"] == "appeared");
    CHECK(rows.back()["verdict"] == "vanished");
}

TEST_CASE("diff takes folders of runs, which tell what one run cannot, and says what it leaves out") {
    const TempFolder base;
    const TempFolder slow;
    for (int run = 0; run < 8; ++run) {
        base.write(std::to_string(run), stepsWith(100 + run % 3) + zoneEvent("end", 0, 1, 2) + "{}]");
        slow.write(std::to_string(run), stepsWith(130 + run % 3) + zoneEvent("end", 0, 1, 2) + "{}]");
    }
    const CommandResult single = runCommand({"diff", base.path / "0", slow.path / "0", "--fail-above", "10"});
    CHECK(single.status == 0);
    CHECK(single.err.find("cannot be told from noise") != std::string::npos);

    slow.write("notes.txt", "no trace");
    const CommandResult all = runCommand({"diff", base.path, slow.path, "--fail-above", "10", "--json"});
    CHECK(all.status == 3);
    CHECK(all.err.find("warning: left out " + (slow.path / "notes.txt").string()) != std::string::npos);
    const nlohmann::json rows = nlohmann::json::parse(all.out);
    const auto step = std::ranges::find_if(rows, [](const nlohmann::json& row) { return row["name"] == "step"; });
    CHECK(std::array<int, 4>{step->at("base_runs"), step->at("new_runs"), step->at("new_hitches"),
                             step->at("new_count")} == std::array{8, 8, 1, 20});
    CHECK(runCommand({"diff", base.path, TempFolder().path}).status == 1);
}

TEST_CASE("a profile keeps its stacks and weights through pprof and folded stacks") {
    const TempFolder folder;
    const std::string file = "tests/data/fuzz/folded/seed-all";
    for (const char* name : {"out.pb.gz", "out.folded"}) {
        REQUIRE(runCommand({"convert", file, "-o", folder.path / name}).status == 0);
        CHECK(runCommand({"tree", folder.path / name, "--folded"}).out ==
              "main;load 10\nmain;load;parse 30\nmain;draw a frame;main 5\n");
    }
    CHECK(runCommand({"tree", file, "--folded", "--focus", "load", "--merge", "parse"}).out == "load 40\n");
}

TEST_CASE("source gives each line's cost, with its text from a mapped folder") {
    const TempFolder folder;
    folder.write("my app.js", std::string(10, '\n') + "hot();\n");
    const CommandResult result =
        runCommand({"source", "tests/data/fuzz/cpuprofile/seed-cpu", "(anonymous my app.js:10)", "--map",
                    "/srv=" + folder.path.string(), "--csv"});
    CHECK(result.out.find("100000,100000,/srv/my app.js,11,hot();") != std::string::npos);
    CHECK(runCommand({"source", "tests/data/fuzz/cpuprofile/seed-cpu", "absent"}).status == 1);
}

TEST_CASE("report names the demo's hitches in each of its forms") {
    for (const char* form : {"--json", "--markdown", "--top=3"})
        CHECK(runCommand({"report", "assets/demo.tracy", form}).out.find("Collect garbage") != std::string::npos);
    CHECK(
        nlohmann::json::parse(runCommand({"report", "assets/demo.tracy", "--json"}).out)["sections"]["hitches"]["rows"]
            .size() == 3);
}
