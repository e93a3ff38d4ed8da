#include "tests/support/commands.h"

#include <stb_image.h>

#include <nlohmann/json.hpp>
#include <set>

#include "tests/support/traces.h"

using namespace zs::test;
using nlohmann::json;

namespace {

const std::string kLmflow = "tests/data/lmflow.json.gz";
const std::string kMessages = "tests/data/cases/coloured_messages.json";

bool mentions(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

}  // namespace

// Scripts depend on these keys and columns. More may be added; none may change or go.
TEST_CASE("info --json has every promised key") {
    const json info = json::parse(runCommand({"info", "tests/data/cases/cut_mid_event.json", "--json"}).out);
    const json expected = json::parse(
        R"({"format":"chrome-json","start_ns":10000,"end_ns":70000,"processes":1,"threads":1,"counters":0,"frame_sets":0,
        "locks":0,"zones":2,"gpu_zones":0,"messages":1,"counter_points":0,"frames":0,"flows":0,"sched_slices":0,"samples":0,"allocations":0})");
    for (const auto& entry : expected.items()) CHECK(info.at(entry.key()) == entry.value());
    CHECK(info["problems"][0]["kind"] == "cut_off");
    CHECK(info["problems"][0]["count"] == 1);
    CHECK(info["problems"][0]["message"].is_string());
}

TEST_CASE("zones, stats and messages print their promised columns") {
    const CommandResult zones = runCommand({"zones", "tests/data/cases/b_without_e.json", "--csv"});
    CHECK(zones.out ==
          "name,ts_ns,dur_ns,self_ns,running_ns,depth,pid,tid,track,label\r\n"
          "main,1000,-1,,,0,1,1,Thread 1,\r\nsetup,2000,3000,3000,,1,1,1,Thread 1,\r\nhang,6000,-1,,,1,1,1,Thread "
          "1,\r\n");
    CHECK(zones.status == 0);
    CHECK(mentions(zones.err, "never ended"));
    const CommandResult stats = runCommand({"stats", "tests/data/cases/b_without_e.json", "--csv"});
    CHECK(stats.out ==
          "name,src_file,src_line,count,total_ns,self_ns,running_ns,mean_ns,median_ns,min_ns,max_ns,p99_ns,std_ns,sum_"
          "ns\r\n"
          "setup,,,1,3000,3000,,3000,3000,3000,3000,3000,,3000\r\n");
    CHECK(mentions(stats.err, "left out 2 zones"));
    CHECK(runCommand({"messages", kMessages, "--color", "ff8800", "--filter", "-retry", "--csv"}).out ==
          "ts_ns,tid,thread,color,text\r\n30000,2,Thread 2,FF8800,连接超时\r\n");
    CHECK(json::parse(runCommand({"messages", kMessages, "--thread", "Thread 1", "--range", "10us..", "--json"}).out)
              .size() == 2);
    CHECK(json::parse(runCommand({"zones", "tests/data/cases/string_pid_tid.json", "--name", "launch", "--json"}).out)
              .at(0)["pid"] == "host");
}

TEST_CASE("text tables are aligned, with units") {
    CHECK(runCommand({"zones", "tests/data/cases/e_without_name.json"}).out ==
          "name           ts   dur  self  depth  pid  tid  track\n"
          "request         0  8 µs  4 µs      0    1    1  Thread 1\n"
          "query    1.000 µs  4 µs  4 µs      1    1    1  Thread 1\n");
}

TEST_CASE("find gives figures, a histogram and groups") {
    const json found = json::parse(
        runCommand({"find", kLmflow, "detect", "--group-by", "arg:phase", "--sort", "order", "--log-time", "--json"})
            .out);
    CHECK(found["count"] == 62);
    CHECK(found["total_ns"] == 150282000);
    CHECK(found["histogram"][0]["count"] == 1);
    CHECK(found["groups"][1]["group"] == "process");
    CHECK(found["groups"][1]["count"] == 60);
    CHECK(mentions(runCommand({"find", kLmflow, "^DE", "--regex", "-i"}).out, "count           124\n"));
    CHECK(mentions(runCommand({"find", kLmflow, "nothing"}).err, "no zone name matches"));
}

TEST_CASE("a Tracy capture's GPU zones, labels and severities are reached by flags") {
    const std::string demo = "tests/data/tracy/toygame-0.14.0.tracy";
    const json info = json::parse(runCommand({"info", demo, "--json"}).out);
    const json expected = json::parse(
        R"({"format":"tracy","zones":5083,"gpu_zones":360,"frame_sets":3,"frames":392,"locks":2,"sched_slices":8411,
        "samples":7918,"allocations":604,"threads":9,"problems":[]})");
    for (const auto& entry : expected.items()) CHECK(info.at(entry.key()) == entry.value());
    CHECK(json::parse(runCommand({"zones", demo, "--json"}).out).size() == 5083);
    CHECK(json::parse(runCommand({"zones", demo, "--gpu", "--json"}).out).size() == 360);
    CHECK(json::parse(runCommand({"zones", demo, "--name", "Draw", "--json"}).out).at(0)["label"] == "Draw opaque");
    CHECK(json::parse(runCommand({"stats", demo, "--gpu", "--json"}).out).at(0)["total_ns"] == 101896000);
    CHECK(json::parse(runCommand({"find", demo, "绘制", "--json"}).out)["count"] == 120);
    CHECK(json::parse(runCommand({"find", demo, "Draw", "--running", "--json"}).out)["total_ns"] == 178815963);
    CHECK(json::parse(runCommand({"messages", demo, "--severity", "error", "--json"}).out).at(0)["color"] == "FF4040");
}

TEST_CASE("text from a trace is never a formula or a terminal's escape") {
    const TempFolder folder;
    const std::string file = folder.write("t.json", "[" + zoneEvent(R"(=cmd,\"x\"\u001b[2J\u009b {} %s)", 1, 1));
    CHECK(mentions(runCommand({"stats", file, "--csv"}).out, R"("'=cmd,""x""\x1b[2J\x9b {} %s",)"));
    CHECK(mentions(runCommand({"zones", file}).out, R"(=cmd,"x"\x1b[2J\x9b {} %s)"));
    const std::string exact = runCommand({"zones", file, "--json"}).out;
    CHECK(mentions(exact, R"(\u001b[2J\u009b)"));
    CHECK(json::parse(exact)[0]["name"] == "=cmd,\"x\"\x1b[2J\u009b {} %s");
}

TEST_CASE("the exit status tells bad input from bad usage") {
    CHECK(runCommand({"--help"}).status == 0);
    CHECK(runCommand({"info", "missing.json"}).status == 1);
    CHECK(runCommand({"find", kLmflow, "detect", "--running"}).status == 1);
    CHECK(runCommand({"find", kLmflow, "detect", "--group-by", "arg:missing"}).status == 1);
    for (const std::vector<std::string>& arguments :
         std::vector<std::vector<std::string>>{{"info"},
                                               {"stat", kLmflow},
                                               {"find", kLmflow, "x", "--self", "--running"},
                                               {"find", kLmflow, "(", "--regex"},
                                               {"zones", kLmflow, "--range", "2s..1s"},
                                               {"zones", kLmflow, "--csv", "--json"},
                                               {"messages", kLmflow, "--color", "red"},
                                               {"render", kLmflow, "-o", "x.png", "--size", "big"},
                                               {"render", kLmflow, "-o", kLmflow}}) {
        const CommandResult result = runCommand(arguments);
        INFO(result.err);
        CHECK(result.status == 2);
        CHECK(result.out.empty());
    }
}

TEST_CASE("render draws the interface with no display") {
    const TempFolder folder;
    const auto highlightedPixels = [&](const std::string& search) {
        const std::string file = (folder.path / "out.png").string();
        REQUIRE(runCommand({"render", kLmflow, "-o", file, "--size", "1000x600", "--find", search}).status == 0);
        int width = 0;
        int height = 0;
        const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
            stbi_load(file.c_str(), &width, &height, nullptr, 3), stbi_image_free);
        REQUIRE(width * height == 600'000);
        int count = 0;
        for (int at = 0; at < 3 * width * height; at += 3)
            count += pixels.get()[at] == 0xF2 && pixels.get()[at + 1] == 0xC9 ? 1 : 0;
        return count;
    };
    CHECK(highlightedPixels("detect") > 3000);
    CHECK(highlightedPixels("nothing") == 0);
}
