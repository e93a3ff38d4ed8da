#include <fmt/core.h>

#include "tests/support/driver.h"
#include "tests/support/runs.h"
#include "tests/support/saved.h"

using namespace zs;
using namespace zs::test;
using ui::Key;

TEST_CASE("Ctrl+S saves the trace with its marks, beside the original, and over itself later") {
    Driver ui;
    ui.openText(stepsWith(300));
    ui.session().marks.push_back({{1000, 2000}, "Here", "A note"});
    ui.pressWithControl('S');
    ui.press(Key::Enter);
    CHECK(ui.shows("Saved trace.zscope"));
    const std::string file = (ui.folder.path / "trace.zscope").string();
    ui.open(file);
    CHECK(ui.session().trace->format == "zscope");
    CHECK(ui.shows("Here", "timeline"));

    ui.session().marks[0].name = "Renamed";
    ui.pressWithControl('S');
    ui.press(Key::Enter);
    ui.click("Replace");
    CHECK(loadTraceFile(file).marks == std::vector<Bookmark>{{{1000, 2000}, "Renamed", "A note"}});
    CHECK(ui.session().marks == loadTraceFile(file).marks);
    CHECK(!ui.shows("The file has changed."));
}

TEST_CASE("a long name leaves the status bar's problems in view") {
    Driver ui;
    const std::string name(200, 'n');
    ui.open(ui.folder.write(name + ".json", stepsWith(300) + R"({"ph":"X","na)"));
    ui.pressWithControl('S');
    ui.press(Key::Enter);
    CHECK(ui.find("Saved " + name + ".zscope").max.x <= ui.find("1 problem").min.x);
    CHECK(ui.find(name + ".json").max.x <= ui.find("Saved " + name + ".zscope").min.x);
}

TEST_CASE("a trace from a folder that cannot be written to is saved where the last file went") {
    Driver ui;
    ui.openText(stepsWith(300));
    ui.pressWithControl('S');
    ui.press(Key::Enter);
    {
        const TempFolder gone;
        ui.open(gone.write("other.json", stepsWith(300)));
    }
    ui.pressWithControl('S');
    ui.press(Key::Enter);
    CHECK(std::filesystem::exists(ui.folder.path / "other.zscope"));
}

TEST_CASE("a range and the visible tracks are saved alone, and the trace itself is never replaced") {
    Driver ui;
    const std::string text = stepsWith(300) + zoneEvent("audio", 0, 90'000, 2) + zoneEvent("whole", 0, 99'000, 3);
    ui.openText(text);
    ui.rightClick(ui.find("audio", "timeline").center());
    ui.click("Hide");
    ui.session().selection.measured = TimeRange{59'000'000, 63'000'000};
    ui.pressWithControl('S');
    const std::string own = (ui.folder.path / "trace.json").string();
    ui.type(std::u32string(own.begin(), own.end()));
    ui.press(Key::Enter);
    CHECK(ui.mentions("That is the trace itself"));
    CHECK(readFile(own) == text);
    ui.click("Cancel");

    ui.pressWithControl('S');
    ui.click("Measured range");
    ui.click("Only the visible tracks");
    ui.click("Save");
    ui.open((ui.folder.path / "trace.zscope").string());
    CHECK(ask(*ui.session().trace, "SELECT name FROM slice ORDER BY ts") == "whole\nstep\ndraw\nsave\n");
    CHECK(std::abs(ui.session().camera.target().range().start - 59'000'000) <= 1);
}

TEST_CASE("a trace that may not fit in memory is offered for converting, and then opens") {
    Driver ui;
    ui.interface.workspace().freeMemory = [] { return std::uint64_t{100}; };
    ui.openText(stepsWith(300));
    REQUIRE(ui.interface.workspace().session == nullptr);
    ui.click("Open it anyway");
    CHECK(ui.session().trace->format == "chrome-json");
    ui.openText(stepsWith(300));
    ui.click("Convert it first");
    ui.click("Save");
    CHECK(ui.session().trace->format == "zscope");
    CHECK(ui.session().trace->zoneCount == 41);
}

TEST_CASE("damage that is met while drawing closes the trace with a message, and the window works on") {
    std::string text = "[";
    for (int index = 0; index < 40'000; ++index)
        text += zoneEvent(fmt::format("n{}", index % 50), index * 10, 5 + index % 3);
    std::string bytes = saved(loadText(text));
    bytes[bytes.find("ZONE") + 40'000] ^= 1;
    Driver ui;
    ui.open(ui.folder.write("damaged.zscope", bytes));
    for (Nanos start = 0; start < 400'000'000 && ui.interface.workspace().session; start += 20'000'000) {
        ui.session().camera.frame({start, start + 1'000'000});
        ui.interface.redraw();
        ui.settle();
    }
    CHECK(ui.interface.workspace().session == nullptr);
    CHECK(ui.mentions("checksum is wrong"));
    ui.openText(stepsWith(300));
    CHECK(ui.shows("step", "overview"));
}
