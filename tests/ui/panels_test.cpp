#include "tests/support/driver.h"
#include "ui/widgets/imgui_version.h"

using namespace zs;
using namespace zs::test;
using ui::Key;

namespace {

/// Ten steps of 100 µs and one of 10 ms. In each, a child takes 60 µs and the thread runs for 25.
std::string steps() {
    std::string text = "[";
    for (int index = 0; index <= 10; ++index) {
        text += zoneEvent("step", index * 200, index == 10 ? 10'000 : 100, 1 + index % 2, R"("tdur":25)") +
                zoneEvent("Stepper", index * 200, 60, 1 + index % 2);
    }
    return text;
}

void search(Driver& ui, std::u32string_view text) {
    ui.pressWithControl('F', true);
    ui.type(text);
}

std::size_t litCount(Driver& ui) { return ui.session().highlight.zones ? ui.session().highlight.zones->size() : 0; }

}  // namespace

TEST_CASE("Find zone searches as you type, by case and by expression, for one name or several") {
    Driver ui;
    ui.openText(steps());
    search(ui, U"ste");
    CHECK(ui.shows("2 names"));
    CHECK(litCount(ui) == 22);
    ui.click("Stepper");
    CHECK(litCount(ui) == 11);
    ui.hold(Key::Control, true);
    ui.click("step");
    ui.hold(Key::Control, false);
    CHECK(litCount(ui) == 22);
    ui.click("Aa");
    CHECK(litCount(ui) == 11);
    ui.click(".*");
    search(ui, U"(");
    CHECK(ui.mentions("invalid search pattern"));
    CHECK(litCount(ui) == 0);
    search(ui, U"^s.*p$");
    ui.press(Key::Enter);
    CHECK(ui.session().trace->zone(ui.session().selection.zone.value()).duration == 10'000'000);
}

TEST_CASE("Escape leaves the search box with its text, and a range in Statistics goes on to Find zone") {
    Driver ui;
    ui.openText(steps());
    ui.pressWithControl('T');
    search(ui, U"ste");
    ui.press(Key::Escape);
    CHECK(ui.shows("2 names"));
    ui.click("Close the side panel");
    ui.session().selection.measured = TimeRange{0, 750'000};
    ui.click("Time range");
    ui.click("Measured range");
    ui.click(ui.all("Stepper").front().center());
    CHECK(litCount(ui) == 4);
}

TEST_CASE("self time and running time exclude each other") {
    Driver ui;
    ui.openText(steps());
    search(ui, U"step");
    ui.click("step");
    CHECK(ui.after("Median") == "100 µs");
    ui.click("Self time");
    CHECK(ui.after("Median") == "40 µs");
    ui.click("Running time");
    CHECK(ui.after("Median") == "25 µs");
    ui.click("Running time");
    CHECK(ui.after("Median") == "100 µs");
}

TEST_CASE("running time is disabled, and says why, when the file cannot give it") {
    Driver ui;
    ui.open("tests/data/lmflow.json.gz");
    search(ui, U"detect");
    const std::string median = ui.after("Median");
    ui.click("Running time");
    CHECK(ui.after("Median") == median);
    CHECK(ui.mentions("tdur"));
}

TEST_CASE("the histogram's options, selection and range limit change what is listed and lit") {
    Driver ui;
    ui.openText(steps());
    search(ui, U"step");
    ui.click("step");
    const std::string mode = ui.after("Mode");
    ui.click("Log time");
    CHECK(ui.after("Mode") != mode);
    ui.click("Cumulate time");
    CHECK(ui.after("Mode").ends_with("ms"));
    const ui::Rect plot = ui.find("histogram");
    ui.hover({plot.min.x + 1, plot.center().y});
    CHECK(ui.after("Longer") == "1");

    ui.drag(plot.center(), {plot.max.x + 5, plot.center().y});
    CHECK(litCount(ui) == 1);
    CHECK(ui.shows("1 group"));
    ui.click(plot.center());
    CHECK(litCount(ui) == 11);
    ui.click("Minimum values in a bin");
    ui.type(U"2");
    CHECK(ui.shows("1 zone trimmed from the histogram"));

    ui.session().selection.measured = TimeRange{0, 750'000};
    ui.click("Time range");
    ui.click("Measured range");
    CHECK(litCount(ui) == 4);
}

TEST_CASE("lmflow: group a node by phase, go to an instance, and follow its packet") {
    Driver ui;
    ui.open("tests/data/lmflow.json.gz");
    search(ui, U"detect");
    ui.click("Group by:");
    ui.click("phase");
    CHECK(ui.after("open") == "1");
    CHECK(ui.after("process") == "60");
    CHECK(ui.after("close") == "1");
    ui.click("process");
    CHECK(litCount(ui) == 60);
    CHECK(ui.mentions("Group: mean 2.49 ms"));
    const ui::Rect title = ui.find("Track");
    ui.click({title.min.x, title.center().y + 20});
    CHECK(ui.view().range().length() == doctest::Approx(1.2 * 4'420'000).epsilon(0.01));

    ui.click("Details tab");
    CHECK(ui.after("Rank") == "longest");
    ui.click({ui.find("Highlight zones with the same value").center().x, ui.find("input_ts").center().y});
    CHECK(litCount(ui) == 4);
    ui.press(Key::Escape);
    CHECK(litCount(ui) == 0);
}

TEST_CASE("messages are filtered by colour, text and thread, and link with the timeline") {
    Driver ui;
    ui.open("tests/data/cases/coloured_messages.json");
    ui.pressWithControl('M');
    ui.click("#FF8800");
    CHECK(ui.shows("2 of 5 messages"));
    CHECK(ui.shows("连接超时"));
    CHECK_FALSE(ui.shows("tick"));
    CHECK(ui::hasGlyph(*ui::Fonts::get(ui::Face::Regular), u'连'));
    ui.click("Filter: word, -word");
    ui.type(U"-连");
    CHECK(ui.shows("1 of 5 messages"));

    ui.click({ui.view().xOf(20'000), ui.find("frame", "timeline").min.y - 7});
    CHECK(ui.session().selection.message == 1U);
    CHECK(ui.shows("5 messages"));
    ui.wheel(0, 8);
    ui.click("tick");
    CHECK(ui.view().xOf(50'000) == doctest::Approx(ui.find("timeline").center().x).epsilon(0.01));
    ui.click("Threads");
    ui.click("None");
    CHECK(ui.shows("0 of 5 messages"));
}

TEST_CASE("a long list scrolls to its very last row") {
    Driver ui;
    std::string text = "[";
    for (int index = 0; index < 100'000; ++index)
        text += R"({"ph":"i","name":"m)" + std::to_string(index) + R"(","ts":)" + std::to_string(index) + "},";
    ui.openText(text);
    ui.pressWithControl('M');
    const ui::Rect bar = ui.find("list scrollbar");
    ui.drag({bar.center().x, bar.min.y + 5}, {bar.center().x, bar.max.y + 20});
    CHECK(ui.shows("m99999"));
    ui.hover(ui.find("m99999").center());
    ui.wheel(0, 1);
    CHECK(ui.shows("m99996"));
    CHECK_FALSE(ui.shows("m99997"));
}

TEST_CASE("Statistics sorts, filters and opens Find zone") {
    Driver ui;
    ui.open("tests/data/lmflow.json.gz");
    ui.pressWithControl('T');
    ui.click("Close the side panel");
    CHECK(ui.after("Max") == "detect");
    ui.click("Name");
    CHECK(ui.after("Max") == "decode");
    ui.click("Filter names");
    ui.type(U"-de");
    CHECK(ui.after("Max") == "draw");
    ui.click("draw");
    CHECK(litCount(ui) == 62);
    CHECK(ui.shows("histogram"));
}
