#include <cmath>

#include "tests/support/driver.h"
#include "ui/timeline/counter_layout.h"
#include "ui/timeline/lane_layout.h"

using namespace zs;
using namespace zs::test;
using ui::Key;

namespace {

const std::string kFrame =
    "[" + zoneEvent("frame", 0, 1000) +
    zoneEvent("physics", 100, 300, 1, R"("tdur":150,"bind_id":1,"flow_out":true,"args":{"bodies":12})") +
    zoneEvent("void gfx::Scene::draw(int)", 500, 400) + zoneEvent("mix", 600, 200, 2, R"("bind_id":1,"flow_in":true)") +
    R"({"name":"heap","ph":"C","ts":10,"pid":1,"args":{"bytes":2048}},)";

ImVec2 at(Driver& ui, Nanos time, std::string_view labelInLane) {
    return {ui.view().xOf(time), ui.find(labelInLane, "timeline").center().y};
}

}  // namespace

TEST_CASE("the wheel zooms at the pointer, down to nanoseconds at an epoch timestamp") {
    Driver ui;
    ui.openText(
        R"([{"name":"hour","ph":"X","ts":1760000000000000,"dur":3600000000},{"name":"tick","ph":"X","ts":1760001234000000.007,"dur":0.003}])");
    constexpr Nanos kTick = 1760001234000000008;
    for (int turn = 0; turn < 30; ++turn) {
        const ImVec2 pointer{std::floor(ui.view().xOf(kTick)), 300};
        ui.hover(pointer);
        const Nanos before = ui.view().timeAt(pointer.x);
        const double pixel = ui.view().nanosPerPixel();
        ui.wheel(0, 4);
        CHECK(static_cast<double>(std::abs(ui.view().timeAt(pointer.x) - before)) <= 1 + pixel / 100);
    }
    CHECK(ui.session().camera.window().span == ui::Camera::kMinSpan);
    CHECK(ui.view().xOf(kTick + 1) - ui.view().xOf(kTick) == doctest::Approx(ui.find("timeline").width() / 10));
    ui.click(at(ui, kTick, "tick"));
    CHECK(ui.selectedName() == "tick");
    ui.press(Key::Home);
    CHECK(ui.view().range().contains(ui.session().trace->bounds));
}

TEST_CASE("a zoom is animated, short, and holds its anchor still on the way") {
    ui::Camera camera({1'760'000'000'000'000'000, 1'760'000'000'000'100'000});
    const Nanos anchor = ui::Viewport(camera.window(), 0, 1000).timeAt(300);
    camera.zoom(0.01, 0.3);
    int frames = 0;
    for (; camera.moving(); ++frames) {
        camera.advance(1.0F / 60);
        CHECK(std::abs(ui::Viewport(camera.window(), 0, 1000).xOf(anchor) - 300) < 0.5);
    }
    CHECK((frames > 3 && frames < 15));
}

TEST_CASE("dragging, keys, a touchpad and the overview all pan") {
    Driver ui;
    ui.openText(kFrame);
    ui.hover({600, 400});
    ui.wheel(0, 6);
    const Nanos grabbed = ui.view().timeAt(600);
    ui.drag({600, 400}, {450, 400});
    CHECK(ui.view().xOf(grabbed) == doctest::Approx(450).epsilon(0.001));
    CHECK(ui.selectedName().empty());

    const auto moves = [&](auto action) {
        const ui::TimeWindow before = ui.session().camera.window();
        action();
        const ui::TimeWindow after = ui.session().camera.window();
        return after.span != before.span    ? (after.span < before.span ? 'i' : 'o')
               : after.start > before.start ? 'r'
               : after.start < before.start ? 'l'
                                            : '-';
    };
    CHECK(moves([&] { ui.press(ui::letterKey('D')); }) == 'r');
    CHECK(moves([&] { ui.press(ui::letterKey('A')); }) == 'l');
    CHECK(moves([&] { ui.press(ui::letterKey('W')); }) == 'i');
    CHECK(moves([&] { ui.press(ui::letterKey('S')); }) == 'o');
    CHECK(moves([&] { ui.wheel(1, 0); }) == 'l');
    const ImVec2 middle = ui.find("activity").center();
    CHECK(moves([&] { ui.drag(middle, {middle.x + 200, middle.y}); }) == 'r');
    ui.pressWithControl('F', true);
    CHECK(moves([&] { ui.press(ui::letterKey('D')); }) == '-');
}

TEST_CASE("Shift and the wheel scroll, and so does the wheel alone once it is told not to zoom") {
    Driver ui;
    std::string text = "[";
    for (int tid = 1; tid <= 60; ++tid) text += zoneEvent("work", 0, 10, tid);
    ui.openText(text);
    const float top = ui.find("Thread 9").min.y;
    ui.hover({600, 400});
    ui.hold(Key::Shift, true);
    ui.wheel(0, -1);
    ui.hold(Key::Shift, false);
    CHECK(ui.find("Thread 9").min.y == top - 70);
    ui.choose("Analyse", "Options");
    ui.click("Wheel zooms");
    ui.hover({600, 400});
    ui.wheel(0, -1);
    CHECK(ui.find("Thread 9", "timeline").min.y == top - 140);
}

TEST_CASE("hovering describes a zone, a click opens it, and a double click or F zooms to it") {
    Driver ui;
    ui.openText(kFrame);
    ui.hover(at(ui, 200'000, "physics"));
    CHECK(ui.after("bodies") == "12");
    ui.click("Close the side panel");
    ui.click(at(ui, 200'000, "physics"));
    ui.hover({1, 1});
    CHECK(ui.after("Time") == "300 µs");
    CHECK(ui.after("Running") == "150 µs");
    CHECK(ui.after("Parents") == "frame");
    CHECK(ui.shows("mix", "zone"));
    CHECK(ui.shows("flow arrow"));
    ui.click("Copy");
    CHECK(std::string(ImGui::GetClipboardText()).starts_with("physics\ntrack: Thread 1\nstart: 100 µs\n"));

    ui.press(ui::letterKey('F'));
    CHECK(ui.view().range() == TimeRange{70'000, 430'000});
    ui.click(at(ui, 200'000, "frame"), 2);
    CHECK(ui.selectedName() == "frame");
    CHECK(ui.view().range().contains({0, 1'000'000}));
    CHECK(ui.after("Self") == "300 µs");
    CHECK(ui.shows("Children (2)"));
}

TEST_CASE("Shift and a drag measure a range, and Escape clears it") {
    Driver ui;
    ui.openText(kFrame);
    ui.hold(Key::Shift, true);
    ui.drag({ui.view().xOf(250'000), 400}, {ui.view().xOf(750'000), 400});
    ui.hold(Key::Shift, false);
    REQUIRE(ui.session().selection.measured);
    CHECK(std::abs(ui.session().selection.measured->length() - 500'000) < 2000);
    ui.press(Key::Escape);
    CHECK_FALSE(ui.session().selection.measured);
}

TEST_CASE("headings fold what is under them") {
    Driver ui;
    ui.openText(kFrame);
    ui.click("Thread 1", "timeline");
    CHECK_FALSE(ui.shows("physics", "timeline"));
    CHECK(ui.shows("mix", "timeline"));
    ui.click("Process 1", "timeline");
    CHECK_FALSE(ui.shows("Thread 2", "timeline"));
}

TEST_CASE("each option changes what the timeline draws") {
    Driver ui;
    ui.openText(kFrame);
    ui.choose("Analyse", "Options");
    CHECK(ui.shows("gfx::Scene::draw()", "timeline"));
    ui.click("As needed");
    CHECK(ui.shows("void gfx::Scene::draw(int)", "timeline"));
    ui.click("Minimal length");
    CHECK(ui.shows("draw()", "timeline"));
    for (const char* option : {"By thread", "Plain", "By name"}) {
        const std::size_t before = ui.picture();
        ui.click(option);
        CHECK(ui.picture() != before);
    }
    ui.session().camera.frame({100'000, 200'000});
    ui.click("Draw empty labels");
    CHECK(ui.shows("Thread 2", "timeline"));
    ui.click("Draw empty labels");
    CHECK_FALSE(ui.shows("Thread 2", "timeline"));
    ui.click("Draw plots");
    CHECK_FALSE(ui.shows("heap bytes", "timeline"));
    ui.click("Thread 1");
    CHECK_FALSE(ui.shows("physics", "timeline"));
    ui.click("Thread 1");
    CHECK(ui.shows("physics", "timeline"));
    ui.click("Draw zones");
    CHECK_FALSE(ui.shows("physics", "timeline"));
}

TEST_CASE("a counter's spike survives any zoom") {
    Series series;
    for (Nanos time = 0; time < 200'000; ++time) series.append({time, time == 123'457 ? 99.0 : 1.0});
    const auto bands = ui::layOutCounter(series, ui::Viewport(ui::TimeWindow::of({0, 200'000}), 0, 500), 200'000);
    CHECK(bands.size() <= 500);
    CHECK(std::ranges::count(bands, ValueRange{1, 99}, &ui::CounterBand::values) == 1);
}

TEST_CASE("among many zones in a pixel, the longest is under the pointer and a highlighted one is drawn") {
    std::string text = "[";
    for (int index = 0; index < 50'000; ++index) text += zoneEvent("z", index * 10, index == 25'010 ? 9 : 1);
    const Trace trace = loadText(text);
    const ui::Viewport view(ui::TimeWindow::of(trace.bounds), 0, 1000);
    CHECK(ui::zoneAt(trace.lanes[0], view, view.xOf(250'050'000), 3) == 25'010U);
    ui::LaneLayout layout;
    ZoneSet lit;
    lit.add({{}, 40'001});
    const std::span<const ui::Box> boxes = layout.layOut(trace.lanes[0], {}, view, lit.blocks());
    CHECK(boxes.size() < 1000);
    CHECK(std::ranges::count(boxes, true, &ui::Box::lit) == 1);
    CHECK(boxes.back().left == 800);
}

TEST_CASE("property: after any pans and zooms, slivers are painted where zones are, and nowhere else") {
    Random random(5);
    std::string text = "[";
    for (Nanos time = 0, count = 0; count < 20'000; ++count) {
        text += zoneEvent("tick", static_cast<double>(time), 1);
        time += 1 + random.scaled(random.below(200) == 0 ? 12 : 2);
    }
    Driver ui;
    ui.openText(text);
    const Trace& trace = *ui.session().trace;
    for (int turn = 0; turn < 40; ++turn) {
        ui::Camera& camera = ui.session().camera;
        if (turn % 2 == 0) camera.zoom(camera.target().span < 1e7 || random.below(2) == 0 ? 1.4 : 0.6, 0.3);
        else camera.pan(static_cast<double>(random.below(100) - 50) / 100);
        ui.frame();
        ui.settle();
        const ui::Viewport view = ui.view();
        REQUIRE(std::ssize(ui::pixelRows.pixels) == ui::pixelRows.width);
        int wrong = 0;
        for (int column = static_cast<int>(view.left()) + 2; column + 2 < static_cast<int>(view.right()); ++column) {
            const auto middle = static_cast<float>(column) + 0.5F;
            const auto busy = [&](float reach) {
                return trace.lanes[0].busyIn({view.timeAt(middle - reach), view.timeAt(middle + reach)}).has_value();
            };
            const auto painted = [&](int offset) { return ui::pixelRows.pixels[column + offset] != 0; };
            wrong += (painted(0) && !busy(2)) || (busy(0.5F) && !painted(-1) && !painted(0) && !painted(1)) ? 1 : 0;
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("among many threads, rows far off the screen follow a zoom too") {
    std::string text = "[";
    for (int tid = 1; tid <= 900; ++tid) text += zoneEvent("work", tid <= 450 ? 0 : 1000, 100, tid);
    Driver ui;
    ui.openText(text);
    for (const Nanos start : {1'000'000, 0}) {
        ui.hover({1, 1});
        ui.session().camera.frame({start, start + 100'000});
        ui.settle();
        ui.hover({600, 400});
        ui.hold(Key::Shift, true);
        ui.wheel(0, -10'000);
        ui.hold(Key::Shift, false);
        CHECK(ui.shows(start == 0 ? "Thread 450" : "Thread 900", "timeline"));
    }
}
