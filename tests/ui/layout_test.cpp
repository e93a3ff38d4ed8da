#include "tests/support/driver.h"

using namespace zs;
using namespace zs::test;

namespace {

void movePanel(Driver& ui, const std::string& title, std::string_view where) {
    ui.rightClick(ui.find(title + " tab").center());
    ui.click(where, "menu");
}

/// Those of the demo's threads that have zones on the timeline as it is scrolled.
int demoThreadsInView(Driver& ui) {
    const ui::Rect lanes = ui.find("timeline");
    int count = 0;
    for (const ui::OutlineNode& node : ui.session().outline.nodes()) {
        for (const ui::Rect& title : ui.all(node.title, "timeline"))
            count +=
                node.kind == ui::OutlineNode::Kind::Track && title.max.y + 3 * ui::laneHeight() < lanes.max.y ? 1 : 0;
    }
    return count;
}

}  // namespace

TEST_CASE("Find zone, a zone's details and Statistics show at once, and the layout is remembered and reset") {
    const TempFolder home;
    const auto show = [](Driver& ui) {
        ui.screen.size = {1920, 1080};
        ui.open("assets/demo.tracy");
    };
    {
        Driver ui(home.path / "settings.json");
        show(ui);
        ui.choose("Analyse", "Find zone");
        movePanel(ui, "Find zone", "Move to the left");
        ui.choose("Analyse", "Details");
        ui.choose("Analyse", "Flame graph");
        movePanel(ui, "Flame graph", "Float");
        const ui::Rect before = ui.find("flame");
        ui.drag({before.center().x, before.min.y - 12}, {before.center().x + 70, before.min.y - 112});
        CHECK(ui.find("flame").min.x == before.min.x + 70);
        ui.choose("Analyse", "Statistics");
        const ui::Rect timeline = ui.find("timeline");
        CHECK(ui.find("find").max.x <= timeline.min.x);
        CHECK(ui.find("zone").min.x >= timeline.max.x);
        CHECK(ui.find("statistics").min.y >= timeline.max.y);
    }
    Driver ui(home.path / "settings.json");
    show(ui);
    CHECK(ui.find("find").min.x == 0);
    CHECK(ui.find("flame").min.x == (1920 - 760) / 2 + 70);
    ui.choose("View", "Reset the layout");
    CHECK(ui.shows("Overview tab"));
    for (const char* panel : {"find", "flame", "statistics"}) CHECK_FALSE(ui.shows(panel));
    CHECK(ui.find("timeline").min.x == 0);
}

TEST_CASE("the drawer is only as tall as its content") {
    const auto heightFor = [](int messages) {
        std::string text = "[";
        for (int index = 0; index < messages; ++index) text += R"({"ph":"i","name":"note","ts":1,"pid":1,"tid":1},)";
        Driver ui;
        ui.openText(text + zoneEvent("work", 0, 10) + "]");
        CHECK_FALSE(ui.shows("messages"));
        ui.pressWithControl('M');
        CHECK(std::ssize(ui.all("note", "messages")) >= std::min(messages, 8));
        return ui.find("messages").height();
    };
    CHECK(heightFor(2) < 120);
    CHECK(heightFor(5) > heightFor(2));
    CHECK(heightFor(500) == heightFor(100));
}

TEST_CASE("a small screen still shows the demo's threads beside Find zone") {
    Driver ui;
    int least = 3;
    SUBCASE("1280x720") { ui.screen = {{1280, 720}}; }
    SUBCASE("200%") {
        ui.screen = {{1920, 1080}, 2};
        least = 2;
    }
    ui.open("assets/demo.tracy");
    ui.choose("Analyse", "Find zone");
    CHECK(demoThreadsInView(ui) >= least);
}

TEST_CASE("the Overview leads to the longest frame, its cause, and the costliest zone") {
    Driver ui;
    ui.open("assets/demo.tracy");
    CHECK(ui.shows("3 slow frames, by cause and cost"));
    ui.click("Frame 148", "overview");
    const FrameSet& frames = *ui.session().frameSets.chosen();
    const TimeRange view = ui.session().camera.target().range();
    CHECK(frames.frameTitle(frames.frames.at(view.start + view.length() / 2).value()) == "Frame 148");
    ui.click("Why?");
    CHECK(ui.shows("Collect garbage is not normally there"));

    ui.openText("[" + zoneEvent("ProfilerStep#1", 0, 10) + zoneEvent("ProfilerStep#2", 10, 50) +
                zoneEvent("copy", 12, 45) + zoneEvent("ProfilerStep#3", 60, 11) + "]");
    ui.click("Overview tab");
    CHECK(ui.after("Longest frames") == "3 frames of ProfilerStep#N: median 11 µs, P99 50 µs");
    CHECK(ui.after("Most self time") == "copy");
    ui.click("ProfilerStep#2", "overview");
    CHECK(ui.session().camera.target().range().contains(TimeRange{10'000, 60'000}));
}

TEST_CASE("in Find zone an exact name wins over those that contain it") {
    Driver ui;
    ui.openText("[" + zoneEvent("DrawAll", 0, 100) + zoneEvent("Draw", 10, 5) + zoneEvent("draw", 20, 5) + "]");
    ui.pressWithControl('F', true);
    ui.type(U"Draw");
    CHECK(ui.shows("1 of 3 names"));
    CHECK(ui.session().highlight.zones->size() == 1);
    ui.click("All names");
    CHECK(ui.session().highlight.zones->size() == 3);
}

TEST_CASE("Options has the visible threads, and empty labels start off") {
    Driver ui;
    ui.openText("[" + zoneEvent("one", 0, 100, 1) + zoneEvent("two", 0, 100, 2) + "]");
    ui.choose("Analyse", "Options");
    CHECK(ui.shows("Draw empty labels"));
    CHECK_FALSE(ui.context().options.drawEmptyLanes);
    CHECK(ui.find("Visible threads").max.y < ui.find("Thread 2", "options").min.y);
    ui.click("Thread 2", "options");
    CHECK(ui.shows("one", "timeline"));
    CHECK_FALSE(ui.shows("two", "timeline"));
}

TEST_CASE("Ctrl+K leaves the trace open") {
    Driver ui;
    ui.openText("[" + zoneEvent("work", 0, 100) + "]");
    ui.pressWithControl('K');
    CHECK(ui.shows("Host or host:port"));
    CHECK(ui.shows("work", "timeline"));
    ui.press(ui::Key::Escape);
    CHECK_FALSE(ui.shows("Host or host:port"));
    CHECK(ui.shows("work", "timeline"));
}
