#include "tests/support/driver.h"
#include "tests/support/runs.h"

using namespace zs;
using namespace zs::test;
using ui::Key;

namespace {

const std::string kOperators =
    "[" + zoneEvent("conv", 0, 400) + zoneEvent("launch", 50, 100, 1, R"("bind_id":1,"flow_out":true)") +
    zoneEvent("check", 200, 100, 1, R"("args":{"file":"Weights.bin"})") + zoneEvent("conv", 600, 400) +
    zoneEvent("kernel", 300, 250, 2, R"("bind_id":1,"flow_in":true)") + zoneEvent("copy", 900, 100, 2) +
    R"({"name":"thread_name","ph":"M","pid":1,"tid":2,"args":{"name":"stream of weights"}},)"
    R"({"name":"weights loaded","ph":"i","ts":700,"pid":1,"tid":1},)";

void pressWith(Driver& ui, Key modifier, Key key) {
    ui.hold(modifier, true);
    ui.press(key);
    ui.hold(modifier, false);
}

}  // namespace

TEST_CASE("one search finds tracks, arguments and messages, counts them, and steps both ways") {
    Driver ui;
    ui.openText(kOperators);
    const std::size_t plain = ui.picture();
    ui.pressWithControl('F');
    ui.type(U"weights");
    CHECK(ui.shows("3 hits"));
    CHECK(ui.picture() != plain);
    ui.press(Key::Enter);
    CHECK(ui.shows("1 of 3"));
    ui.press(Key::Enter);
    CHECK(ui.selectedName() == "check");
    ui.press(Key::F3);
    CHECK(ui.session().selection.message.has_value());
    pressWith(ui, Key::Shift, Key::F3);
    CHECK(ui.shows("2 of 3"));
    CHECK(ui.selectedName() == "check");
    ui.pressWithControl('F');
    ui.type(U"%s absent");
    CHECK(ui.shows("No hits"));
}

TEST_CASE("the palette runs a command by a part of its name, and ? lists the keys") {
    Driver ui;
    ui.openText(kOperators);
    ui.pressWithControl('P');
    ui.type(U"flame");
    ui.press(Key::Enter);
    CHECK(ui.interface.workspace().settings.drawer.panel == "flame");
    ui.pressWithControl('P');
    ui.type(U"no such thing");
    CHECK(ui.shows("No command matches."));
    ui.press(Key::Enter);
    ui.type(U"?");
    CHECK(ui.shows("Next zone of this name"));
}

TEST_CASE("keys walk to parent, child, sibling, namesake and along a flow") {
    Driver ui;
    ui.openText(kOperators);
    ui.click("conv", "timeline");
    const auto walk = [&](Key key) {
        ui.press(key);
        return ui.selectedName();
    };
    CHECK(walk(Key::Down) == "launch");
    CHECK(walk(Key::Right) == "check");
    CHECK(walk(Key::Right) == "check");
    CHECK(walk(Key::Left) == "launch");
    CHECK(walk(ui::letterKey('K')) == "kernel");
    CHECK(walk(ui::letterKey('J')) == "launch");
    CHECK(walk(Key::Up) == "conv");
    ui.press(ui::letterKey('E'));
    CHECK(ui.session().trace->zone(ui.session().selection.zone.value()).start == 600'000);
    ui.press(ui::letterKey('Q'));
    CHECK(ui.session().trace->zone(ui.session().selection.zone.value()).start == 0);
}

TEST_CASE("back and forward retrace the view") {
    Driver ui;
    ui.openText(kOperators);
    const auto whole = ui.session().camera.target();
    ui.click(ui.find("kernel", "timeline").center(), 2);
    const auto close = ui.session().camera.target();
    REQUIRE(close != whole);
    ui.press(Key::Home);
    pressWith(ui, Key::Alt, Key::Left);
    CHECK(ui.session().camera.target() == close);
    pressWith(ui, Key::Alt, Key::Right);
    CHECK(ui.session().camera.target() == whole);
}

TEST_CASE("a rectangle limits Statistics and the flame graph to its tracks and times") {
    Driver ui;
    ui.openText(kOperators);
    const float y = ui.find("kernel", "timeline").center().y;
    ui.hold(Key::Control, true);
    ui.drag({ui.view().xOf(20'000), y - 3}, {ui.view().xOf(800'000), y + 3});
    ui.hold(Key::Control, false);
    CHECK(ui.shows("Selected area"));
    CHECK(ui.shows("kernel", "statistics"));
    CHECK(!ui.shows("copy", "statistics"));
    CHECK(!ui.shows("check", "statistics"));
    ui.pressWithControl('G');
    CHECK(ui.shows("kernel  250 µs"));
    CHECK(!ui.mentions("conv  "));
    ui.press(Key::Escape);
    CHECK(ui.shows("conv  800 µs"));
}

TEST_CASE("an operator shows the time of the kernels that it launched, and the chain") {
    Driver ui;
    ui.openText(kOperators);
    ui.click("conv", "timeline");
    CHECK(ui.after("Launched") == "250 µs");
    ui.click("kernel", "zone");
    CHECK(ui.selectedName() == "kernel");
    CHECK(ui.mentions("Flow chain (2)"));
    ui.pressWithControl('T');
    CHECK(ui.shows("Launched", "statistics"));
}

TEST_CASE("Busy gives a track's share of the time, and goes to its longest gap") {
    Driver ui;
    ui.openText(kOperators);
    ui.rightClick(ui.find("kernel", "timeline").center());
    ui.click("How busy was it?");
    CHECK(ui.shows("35.0%", "busy"));
    CHECK(ui.shows("80.0%", "busy"));
    ui.click(ui.all("350 µs", "busy").back().center());
    CHECK(ui.session().selection.measured == TimeRange{550'000, 900'000});
}
