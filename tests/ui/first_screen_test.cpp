#include <fmt/format.h>

#include "core/analysis/overview.h"
#include "core/base/natural_order.h"
#include "core/model/labels.h"
#include "tests/support/driver.h"
#include "ui/widgets/pixel_row.h"

using namespace zs;
using namespace zs::test;

namespace {

std::string threadNamed(int tid, std::string_view name) {
    return fmt::format(R"({{"ph":"M","name":"thread_name","pid":1,"tid":{},"args":{{"name":"{}"}}}},)", tid, name);
}

std::string drawnOrder(const ui::Outline& outline) {
    std::vector<std::string> titles;
    outline.visit(std::nullopt, [&](std::uint32_t node) {
        if (outline.nodes()[node].level > 0) titles.push_back(outline.nodes()[node].title);
        return !outline.isFolded(node);
    });
    return fmt::format("{}", fmt::join(titles, ", "));
}

void clickOnRow(Driver& ui, std::string_view heading, float below, Nanos time) {
    ui.click({ui.view().xOf(time), ui.find(heading, "timeline").max.y + below});
}

}  // namespace

TEST_CASE("the main thread comes first, then the busiest, and quiet ones share a row") {
    std::string text =
        "[" + threadNamed(1, "Main") + threadNamed(2, "io") + zoneEvent("idle", 0, 1, 1) + zoneEvent("read", 0, 100, 2);
    for (const int stream : {38, 7}) {
        text += threadNamed(stream, fmt::format("stream {}", stream));
        for (int index = 0; index < 200; ++index) text += zoneEvent("kernel", index * 5, 4, stream);
    }
    for (int tid = 100; tid < 105; ++tid) text += zoneEvent("tick", tid, 0.1, tid);
    Driver ui;
    ui.openText(text + "]");
    CHECK(drawnOrder(ui.session().outline) == "Main, stream 7, stream 38, io, 5 quiet threads");
    ui.click("5 quiet threads");
    CHECK(ui.shows("Thread 104", "timeline"));
}

TEST_CASE("the zone under the pointer stays there in a zoom that empties the threads above it") {
    Driver ui;
    ui.openText("[" + threadNamed(1, "Main") + zoneEvent("early", 0, 100, 1) + zoneEvent("inner", 0, 90, 1) +
                zoneEvent("late", 900, 100, 2) + "]");
    const ImVec2 pointer{ui.view().xOf(950'000), ui.find("late", "timeline").center().y};
    ui.hover(pointer);
    ui.wheel(0, 6);
    CHECK_FALSE(ui.shows("Main", "timeline"));
    CHECK(ui.find("late", "timeline").center().y == pointer.y);
    ui.hover(ui.find("Help").center());
    CHECK(ui.find("late", "timeline").center().y < pointer.y);
}

TEST_CASE("names sort as their numbers do") {
    Random random(3);
    for (int count = 0; count < 2000; ++count) {
        const std::int64_t one = random.scaled(60);
        const std::int64_t other = random.scaled(60);
        CHECK((naturalKey(fmt::format("Stream {} b", one)) < naturalKey(fmt::format("stream {} b", other))) ==
              (one < other));
    }
}

TEST_CASE("a stray event is a marker at the edge, and not the first view") {
    constexpr double kNow = 1.7e15;
    std::string text = "[" + zoneEvent("unset", 0, 0);
    for (int index = 0; index < 20; ++index) text += zoneEvent("work", kNow + index * 1000, 900);
    Driver ui;
    ui.openText(text + "]");
    const auto isOnWork = [&] { return ui.session().camera.target().span < 25e6 && ui.shows("work", "timeline"); };
    CHECK(isOnWork());
    const auto marker = std::ranges::find_if(
        ui.items(), [](const auto& item) { return item.text.ends_with("1 event, 53 years earlier"); });
    REQUIRE(marker != ui.items().end());
    ui.click(marker->rect.center());
    CHECK(ui.session().camera.target().range().contains(0));
    ui.press(ui::Key::Home);
    CHECK(isOnWork());
}

TEST_CASE("slivers are drawn to the pixel: with their gaps, and in no one colour") {
    std::string text = "[";
    for (int index = 0; index < 20'000; ++index)
        text += index < 9'900 || index >= 10'000 ? zoneEvent("tiny", index, 0.9) : "";
    Driver ui;
    ui.openText(text + "]");
    const auto columnOf = [&](double micros) {
        return static_cast<std::size_t>(ui.view().xOf(static_cast<Nanos>(micros * 1000)));
    };
    const std::vector<ImU32>& pixels = ui::pixelRows.pixels;
    REQUIRE(std::ssize(pixels) == ui::pixelRows.width);
    CHECK(pixels[columnOf(9'950)] == 0);
    for (std::size_t x = columnOf(100); x < columnOf(9'800); ++x) {
        CHECK(pixels[x] != 0);
        CHECK(std::count(&pixels[x], &pixels[x + 8], pixels[x]) < 8);
    }
}

TEST_CASE("a thread's wait is selected, and followed to its waker, its core, and back") {
    Driver ui;
    ui.openText(R"(# tracer: nop
 waker-2 [001] .... 1.000000: sched_switch: prev_comm=swapper prev_pid=0 prev_prio=120 prev_state=R ==> next_comm=waker next_pid=2 next_prio=120
 sleeper-1 [000] .... 1.000000: sched_switch: prev_comm=swapper prev_pid=0 prev_prio=120 prev_state=R ==> next_comm=sleeper next_pid=1 next_prio=120
 sleeper-1 [000] .... 1.100000: sched_switch: prev_comm=sleeper prev_pid=1 prev_prio=120 prev_state=S ==> next_comm=swapper next_pid=0 next_prio=120
 waker-2 [001] .... 1.600000: sched_wakeup: comm=sleeper pid=1 prio=120 target_cpu=000
 <idle>-0 [000] .... 1.700000: sched_switch: prev_comm=swapper prev_pid=0 prev_prio=120 prev_state=R ==> next_comm=sleeper next_pid=1 next_prio=120
 waker-2 [001] .... 1.900000: sched_switch: prev_comm=waker prev_pid=2 prev_prio=120 prev_state=S ==> next_comm=swapper next_pid=0 next_prio=120
 sleeper-1 [000] .... 2.000000: sched_switch: prev_comm=sleeper prev_pid=1 prev_prio=120 prev_state=S ==> next_comm=swapper next_pid=0 next_prio=120
)");
    const Trace& trace = *ui.session().trace;
    const auto spot = [&] { return ui.session().selection.spot.value(); };
    for (std::uint32_t id = 0; id < trace.tracks.size(); ++id)
        ui.session().outline.reveal(ui.session().outline.nodeOf(TrackId{id}));
    ui.settle();
    ui.click({ui.view().xOf(1'300'000'000), ui.all("sleeper", "timeline").back().max.y + 5});
    CHECK(spot().kind == ui::Spot::Kind::Waiting);
    CHECK(ui.session().spotTime() == TimeRange{1'100'000'000, 1'600'000'000});
    CHECK(ui.shows("waker", "zone"));
    ui.press(ui::letterKey('J'));
    CHECK(trackName(trace, spot().thread) == "waker");
    ui.press(ui::letterKey('K'));
    CHECK(spot() == ui::Spot{ui::Spot::Kind::CoreSlice, TrackId::None, 1, 0});
    ui.choose("Go", "Back");
    ui.choose("Go", "Back");
    CHECK(spot().kind == ui::Spot::Kind::Waiting);
    ui.press(ui::Key::Right);
    CHECK(ui.session().spotTime() == TimeRange{1'600'000'000, 1'700'000'000});
}

TEST_CASE("a counter's point is selected, and its scale is set") {
    std::string text = "[";
    for (int index = 0; index < 100; ++index)
        text += fmt::format(R"({{"ph":"C","name":"depth","pid":1,"ts":{},"args":{{"value":{}}}}},)", index * 10,
                            index == 50 ? 1'000'000 : 100 + index);
    Driver ui;
    ui.openText(text + "]");
    const std::string title(ui.session().trace->strings[ui.session().trace->counters[0].name]);
    clickOnRow(ui, title, 20, 205'000);
    CHECK(ui.after("Value") == "120");
    CHECK(ui.shows("1,000,000", "timeline"));
    ui.rightClick(ui.find(title, "timeline").center());
    ui.click("Leave out outliers");
    CHECK_FALSE(ui.shows("1,000,000", "timeline"));
    CHECK(ui.shows("199", "timeline"));
}

TEST_CASE("a measured range snaps to the edges of zones") {
    Driver ui;
    ui.openText("[" + zoneEvent("first", 0, 333.333) + zoneEvent("second", 500.001, 277.777) +
                zoneEvent("third", 900, 100) + "]");
    const float y = ui.find("first", "timeline").center().y;
    ui.hold(ui::Key::Shift, true);
    ui.drag({ui.view().xOf(333'333) + 4, y}, {ui.view().xOf(777'778) - 3, y});
    CHECK(ui.session().selection.measured == TimeRange{333'333, 777'778});
}

TEST_CASE("a zone's time shows in the frame bars, and its samples in its details") {
    Driver ui;
    ui.open("assets/demo.tracy");
    const Trace& trace = *ui.session().trace;
    ui.pressWithControl('F', true);
    ui.type(U"Collect garbage");
    ui.click("In frame bars");
    CHECK(ui.all("zone time").size() == 1);

    const ZoneId zone = zoneNamed(trace, "Collect garbage");
    const TimeRange time = trace.zone(zone).range();
    ZoneSet zones;
    zones.add(zone);
    const std::vector<Nanos> times = timeInFrames(trace, trace.frameSets[0], zones);
    CHECK(times.at(trace.frameSets[0].frames.at(time.start).value()) == time.length());
    ui.session().select(zone);
    ui.click("Details tab");
    std::string count = ask(trace, fmt::format("SELECT count(*) FROM sample JOIN thread USING (utid) WHERE thread.name "
                                               "= 'Main thread' AND ts BETWEEN {} AND {}",
                                               time.start, time.end));
    count.pop_back();
    CHECK(ui.shows("Samples (" + count + ")"));
}

TEST_CASE("corpus: the first screen shows where the work is" * needsCorpus()) {
    Driver ui;
    ui.screen.size = {1920, 1080};
    ui.open((kCorpus / "perfetto/android-13-pixel6a-startup.pftrace.gz").string());
    for (const char* text : {"system_server", "android.anim", "surfaceflinger", "binder reply"})
        CHECK(ui.shows(text, "timeline"));
    ui.open((kCorpus / "chrome/pytorch-kineto-2021-resnet50.json.gz").string());
    for (const char* text : {"aten::conv2d", "stream 7", "11 quiet threads"}) CHECK(ui.shows(text, "timeline"));
}
