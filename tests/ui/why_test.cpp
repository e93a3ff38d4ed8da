#include "tests/support/driver.h"
#include "tests/support/runs.h"

using namespace zs;
using namespace zs::test;

TEST_CASE("the flame graph zooms, searches, follows a range and leads to Find zone") {
    Driver ui;
    ui.openText(stepsWith(100));
    ui.pressWithControl('G');
    CHECK(ui.shows("step  6.04 ms"));
    ui.click("Search");
    ui.type(U"SAVE");
    CHECK(ui.shows("33.1% matches"));
    ui.click("draw  2.04 ms");
    CHECK(!ui.shows("save  2 ms"));
    ui.click("Find all");
    CHECK(ui.session().highlight.zones->size() == 20);

    ui.session().selection.measured = TimeRange{0, 50'000};
    ui.click("Whole trace", "flame");
    ui.click("Measured range");
    CHECK(ui.shows("draw  40 µs"));
    ui.click("Zoom out");
    CHECK(ui.find("draw  40 µs").min.x == ui.find("step  50 µs").min.x);
}

TEST_CASE("the call tree opens downward and upward, and lists one name's callers and callees") {
    Driver ui;
    ui.openText(stepsWith(100));
    ui.choose("Analyse", "Call tree");
    CHECK(ui.shows("draw", "tree"));
    ui.click("step", "tree");
    CHECK(!ui.shows("draw", "tree"));
    ui.click("Bottom-up");
    CHECK(ui.all("step", "tree").size() == 1);
    ui.click("draw", "tree");
    CHECK(ui.all("step", "tree").size() == 2);
    ui.click("step", "tree");
    ui.click("Callers and callees");
    CHECK(ui.shows("Callers"));
    CHECK(ui.find("save", "tree").min.x > ui.find("Callees").min.x);
}

TEST_CASE("a QProfile file opens on its flame graph and tree, with the main thread, origins and recursion") {
    Driver ui;
    ui.open("tests/data/profiles.json");
    CHECK(ui.shows("Active for 2 ms"));
    CHECK(ui.shows("Thread 7 (main thread)"));
    CHECK(ui.shows("recursion 5 deep"));
    CHECK(ui.shows("origin arrow"));
    ui.click("TMain.Click.Queued", "flame");
    ui.click("Queued by TMain.Click");
    CHECK(ui.shows("TList.Sort (×5 deep)  70 µs"));
    CHECK(!ui.shows("TMain.Click.Queued  400 µs"));
    ui.click("Statistics tab");
    CHECK(ui.mentions("no median: the file has totals"));
    ui.click("TList.Sort", "statistics");
    CHECK(ui.shows("Callers"));
}

TEST_CASE("a profile with no times gives all the room to its flame graph, and counts stacks") {
    Driver ui;
    ui.openText("main;load 30\nmain;draw 10\n");
    CHECK(ui.find("Flame graph tab").min.y < 100);
    CHECK(ui.mentions("2 stacks"));
    ui.pressWithControl('J');
    CHECK(ui.mentions("no timeline"));
}

TEST_CASE("a count of billions is drawn whole in a list") {
    Driver ui;
    ui.openText(R"({"freq":1000,"threads":[{"threadId":1,"startTime":0,"latestTime":9,"chains":[
        {"name":"often","runs":1111111111,"totalTime":5},{"name":"seldom","runs":1111,"totalTime":4}]}]})");
    ui.click("Statistics tab");
    CHECK(ui.find("1,111,111,111", "statistics").width() > 2.5F * ui.find("1,111", "statistics").width());
}

TEST_CASE("Explain starts from the outliers, and each part leads to the timeline") {
    Driver ui;
    ui.openText(stepsWith(100));
    ui.press(ui::letterKey('Y'));
    ui.click("+2 ms");
    CHECK(ui.selectedName() == "step");
    CHECK(ui.shows("2 ms slower than usual"));
    ui.click("save is not normally there");
    CHECK(ui.selectedName() == "save");
    CHECK(ui.shows("2 ms slower than usual"));
    ui.click("Details tab");
    ui.click("Why was this slow?");
    CHECK(ui.mentions("too few instances"));

    ui.open("tests/data/tracy/toygame-0.14.0.tracy");
    ui.click("The worst frame");
    CHECK(ui.mentions("Followed on"));
    CHECK(ui.mentions("is not normally there"));
}

TEST_CASE("the Overview groups hitches, and Explain draws the critical path and hides the other threads") {
    Driver ui;
    ui.open("assets/demo.tracy");
    CHECK(ui.shows("1 × no free core"));
    ui.click(ui.all("Why?").at(1).center());
    CHECK(ui.shows("Frame 148"));
    CHECK(ui.mentions("held by Loader, which ran Decode texture"));
    CHECK(ui.all("critical path").size() >= 3);
    const auto hasHeading = [&](std::string_view thread) { return ui.shows(thread, "timeline"); };
    CHECK(hasHeading("Worker 1"));
    ui.click("Only the critical path's threads");
    CHECK(std::array{hasHeading("Main thread"), hasHeading("Loader"), hasHeading("Worker 1")} ==
          std::array{true, true, false});
    ui.click("Overview tab");
    CHECK(!ui.shows("critical path"));
    CHECK(!ui.session().outline.isFiltered());
}

TEST_CASE("numbered names are frames, and one name in Statistics and Find zone unless the user keeps them apart") {
    std::string text = "[";
    for (int step = 0; step < 6; ++step) text += zoneEvent("Step " + std::to_string(10 + step), step * 100, 50 + step);
    Driver ui;
    ui.openText(text);
    CHECK(ui.session().frameSets.chosen()->frames.size() == 6);
    ui.pressWithControl('T');
    ui.click("Step N", "statistics");
    CHECK(ui.session().highlight.zones->size() == 6);
    ui::findText(ui.context(), "Step 12");
    ui.settle();
    CHECK(ui.session().highlight.zones->size() == 1);
    ui.choose("Analyse", "Options");
    ui.click("Group numbered names");
    CHECK(ui.shows("Step 12", "statistics"));
    CHECK(!ui.shows("Step N", "statistics"));
}

TEST_CASE("the Report follows a pipeline's slowest item with arrows") {
    std::string text = "[";
    for (int item = 0; item < 4; ++item) {
        const std::string args = R"("args":{"input_ts":)" + std::to_string(item) + "}";
        text += zoneEvent("decode", item * 10, 10, 1, args) + zoneEvent("detect", 10 + item * 30, 30, 2, args);
    }
    Driver ui;
    ui.openText(text);
    CHECK(ui.mentions("The bottleneck is detect"));
    ui.click("Each node, and the latency");
    ui.click("Follow the slowest item");
    CHECK(ui.session().trace->zone(ui.session().selection.zone.value()).start == 30'000);
    CHECK(ui.all("flow arrow").size() == 1);
}

TEST_CASE("Compare opens a second trace, judges each name, swaps sides and colours a flame graph") {
    Driver ui;
    ui.openText(stepsWith(500));
    const std::string base = ui.folder.write("base.json", stepsWith(100) + zoneEvent("old", 0, 1, 2));
    ui.choose("Analyse", "Compare");
    ui.click("Open a trace to compare with");
    ui.type(U"/" + std::u32string(base.begin(), base.end()));
    ui.press(ui::Key::Enter);
    CHECK(ui.all("slower").size() == 2);
    CHECK(ui.shows("vanished"));
    ui.click("draw", "compare");
    CHECK(ui.shows("More than noise: p <0.001, effect size +1.00"));
    CHECK(ui.shows("both histograms"));
    CHECK((ui.shows("102 µs") && ui.shows("502 µs") && ui.shows("+400 µs") && ui.shows("Hitches")));
    ui.click("Swap");
    CHECK(ui.all("faster").size() == 2);
    CHECK(ui.shows("appeared"));
    ui.click("Flame");
    ui.hover(ui.find("draw  2.04 ms").center());
    CHECK(ui.after("Base") == "10.04 ms");
}

TEST_CASE("Compare takes a folder of runs on each side, and a least change") {
    const std::array<TempFolder, 2> sides;
    for (int run = 0; run < 8; ++run) {
        sides[0].write(std::to_string(run), stepsWith(100 + run % 3));
        sides[1].write(std::to_string(run), stepsWith(160 + run % 3));
    }
    Driver ui;
    ui.openText(stepsWith(100));
    ui.choose("Analyse", "Compare");
    for (const std::size_t side : {0, 1}) {
        ui.click(side == 0 ? "Open a trace to compare with" : "New: choose a trace, or a folder of runs");
        ui.type(U"/" + sides[side].path.u32string() + U"/");
        ui.click("Use all runs here");
        CHECK(ui.all("slower").size() == 2 * side);
    }
    CHECK(ui.mentions("8 runs"));
    ui.click("Least change");
    ui.type(U"45%");
    CHECK(ui.all("slower").size() == 1);
    ui.click("Use the open trace again");
    CHECK(ui.shows("New: trace.json"));
}

TEST_CASE("a profile with no times opens on its flame graph, which leads to a function's hot line") {
    Driver ui;
    ui.folder.write("a.go", std::string(8, '\n') + "hot()\n");
    ui.openText(readFile("tests/data/fuzz/pprof/seed-all"));
    ui.rightClick(ui.find("work  20 ms").center());
    ui.click("Show its source, with the cost of each line");
    CHECK(ui.shows("hot()", "source"));
    CHECK(ui.shows("20 ms", "source"));
}
