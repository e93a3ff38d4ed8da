#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/support/driver.h"

using namespace zs;
using namespace zs::test;
using ui::Key;

namespace filter_test {

/// Each of two threads has ten zones of `work`, 1 ms apart, and one zone and one message of its own in each half.
std::string twoThreads() {
    std::string text = "[";
    for (const int tid : {1, 2}) {
        for (int index = 0; index < 10; ++index)
            text += zoneEvent("work", index * 1000, index % 5 == 1 ? 300 * tid + index : 100, tid);
        for (const auto& [half, start] : {std::pair("early", 2500), std::pair("late", 8500)}) {
            text += zoneEvent(fmt::format("{} {}", half, tid), start, 400, tid);
            text += fmt::format(R"({{"name":"said {} {}","ph":"i","ts":{},"pid":1,"tid":{}}},)", half, tid, start, tid);
        }
    }
    return text;
}

/// With the first half of the second thread selected.
struct Filtered : Driver {
    Filtered() {
        openText(twoThreads());
        const float y = find("early 2", "timeline").center().y;
        hold(Key::Control, true);
        drag({view().xOf(0) - 2, y - 3}, {view().xOf(4'800'000), y + 3});
        hold(Key::Control, false);
    }
    void back() {
        hold(Key::Alt, true);
        press(Key::Left);
        hold(Key::Alt, false);
    }

    const char* chip = "Filter: Selected area, 1 of 2 tracks";
};

TEST_CASE("filter: every panel that counts keeps to the selected times and tracks") {
    Filtered ui;
    for (const auto& [tab, panel, prefix] : {std::tuple("Statistics tab", "statistics", ""),
                                             {"Call tree tab", "tree", ""},
                                             {"Messages tab", "messages", "said "}}) {
        INFO(std::string(panel));
        ui.click(tab);
        CHECK(ui.shows(std::string(prefix) + "early 2", panel));
        CHECK(!ui.shows(std::string(prefix) + "early 1", panel));
        CHECK(!ui.shows(std::string(prefix) + "late 2", panel));
    }
    ui.choose("Analyse", "Flame graph");
    CHECK(ui.shows("All  1.4 ms"));

    ui.choose("Analyse", "Busy");
    CHECK(ui.shows("1.4 ms", "busy"));
    CHECK(!ui.shows("Thread 1", "busy"));

    ui.click("Explain tab");
    CHECK(ui.all("work", "explain").size() == 1);
    CHECK(ui.shows("+501 µs", "explain"));

    ui::findText(ui.context(), "work");
    ui.settle();
    CHECK(ui.session().highlight.zones->size() == 5);
    CHECK(ui.after("Max") == "601 µs");
    CHECK(ui.shows("1 group"));
}

TEST_CASE("filter: Compare takes only that part of the open trace, and says so") {
    Filtered ui;
    ui::compareWith(ui.context(), ui.folder.write("base.json", twoThreads()));
    ui.settle();
    CHECK(ui.shows("New: trace.json, filtered"));
    CHECK(ui.all("vanished").size() == 3);
    ui.click(ui.chip);
    CHECK(ui.shows("New: trace.json"));
    CHECK(!ui.shows("vanished"));
}

TEST_CASE("filter: the status bar shows and clears it, and Back brings it back") {
    Filtered ui;
    ui.click(ui.chip);
    CHECK(!ui.mentions("Filter: S"));
    CHECK(ui.shows("late 1", "statistics"));
    ui.back();
    CHECK(ui.shows(ui.chip));
    CHECK(!ui.shows("late 1", "statistics"));
    ui.back();
    CHECK(!ui.session().filter().isOn());
}

TEST_CASE("filter: what is chosen in one panel holds in the next, until Escape") {
    Driver ui;
    ui.openText(twoThreads());
    ui.pressWithControl('B');
    ui.pressWithControl('M');
    ui.click("Threads");
    ui.click("None");
    ui.click("Thread 1");
    ui.press(Key::Escape);
    ui.session().camera.frame({5'000'000, 9'000'000}, 0);
    ui.click("Time range");
    ui.click("Visible range");
    CHECK(ui.shows("1 of 4 messages"));
    ui.click("Statistics tab");
    CHECK(ui.shows("Filter: Visible range, 1 of 2 tracks"));
    CHECK((ui.shows("late 1", "statistics") && ui.shows("2 names")));
    ui.press(Key::Escape);
    CHECK(ui.shows("5 names"));
}

TEST_CASE("filter: Memory lists the allocations of those times and threads") {
    Driver ui;
    ui.open("tests/data/tracy/toygame-0.14.0.tracy");
    ui.choose("Analyse", "Memory");
    ui.click("Lifetime");
    ui.click("Allocated in");
    const auto& all = ui.session().trace->memoryPools[0].allocations;
    const Allocation& first = all[0];
    const auto shows = [&](auto passes) {
        std::uint64_t count = 0;
        std::uint64_t bytes = 0;
        for (const Allocation& each : all) {
            count += passes(each) ? 1 : 0;
            bytes += passes(each) ? each.size : 0;
        }
        ui.settle();
        return count < all.size() && ui.shows(formatCount(count, "allocation") + " · " + formatBytes(bytes));
    };
    ui.session().selection = {.measured = {{first.time, first.time + 1}}, .scope = ui::RangeScope::Measured};
    CHECK(shows([&](const Allocation& each) { return each.time <= first.time + 1; }));
    ui.session().selection = {.hidden = ui::HiddenTracks({first.thread})};
    CHECK(shows([&](const Allocation& each) { return each.thread != first.thread; }));
}

}  // namespace filter_test
