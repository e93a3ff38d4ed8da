#include "ui/saved_view.h"

#include <thread>

#include "tests/support/driver.h"
#include "tests/support/runs.h"

using namespace zs;
using namespace zs::test;
using ui::Key;

TEST_CASE("marks, the view and pinned tracks come back, and the trace file is untouched") {
    const TempFolder home;
    const std::string text = stepsWith(300) + zoneEvent("audio", 0, 90'000, 2);
    const std::string file = home.write("run.json", text);
    TimeRange view;
    {
        Driver ui(home.path / "settings.json");
        ui.open(file);
        ui.rightClick(ui.find("audio", "timeline").center());
        ui.click("Pin to the top");
        ui.session().goTo(zoneNamed(*ui.session().trace, "save"));
        ui.settle();
        ui.press(ui::letterKey('M'));
        ui.type(U"The hitch");
        ui.click("Note", "marks");
        ui.type(U"100% autosave");
        view = ui.session().camera.target().range();
    }
    Driver ui(home.path / "settings.json");
    ui.open(file);
    CHECK(ui.session().marks == std::vector<Bookmark>{{{60'322'000, 62'322'000}, "The hitch", "100% autosave"}});
    CHECK(ui.shows("The hitch", "timeline"));
    CHECK(std::abs(ui.session().camera.target().range().start - view.start) <= 1);
    CHECK(ui.find("audio", "timeline").min.y < ui.find("save", "timeline").min.y);
    CHECK(readFile(file) == text);
    ui.click("Delete the mark");
    CHECK(!ui.shows("The hitch", "timeline"));
}

TEST_CASE("a saved view of version 1 opens whole, and a damaged one is set aside with a notice") {
    const ui::SavedView view = ui::loadView("tests/data/view-v1.json");
    CHECK(view.window == TimeRange{1000, 9000});
    CHECK(view.marks == std::vector<Bookmark>{{{2000, 3000}, "Hitch", "See bug 12"}});
    REQUIRE(view.nodes.size() == 1);
    CHECK(view.nodes.begin()->second == ui::NodeState{true, true, true, true, 3, 80, -2});
    CHECK(view.queries == std::vector<std::string>{"SELECT ts, dur FROM slice"});
    CHECK(view.alignment == Alignment::Start);
    CHECK(view.offsets == std::vector<Nanos>{0, -1500});

    const TempFolder home;
    const std::string file = home.write("run.json", stepsWith(300));
    const std::filesystem::path stored = ui::savedViewFile(home.path / "views", {{{file}}});
    std::filesystem::create_directory(home.path / "views");
    home.write("views/" + stored.filename().string(), R"({"version":1,"marks":[{"na)");
    Driver ui(home.path / "settings.json");
    ui.open(file);
    CHECK(ui.mentions(".unread"));
    CHECK(readFile(stored.string() + ".unread") == R"({"version":1,"marks":[{"na)");
    CHECK(ui.session().trace->zoneCount == 41);
}

TEST_CASE("a file that changes is offered for reloading, and F5 keeps the view") {
    Driver ui;
    ui.openText(stepsWith(300));
    ui.session().goTo(zoneNamed(*ui.session().trace, "save"));
    ui.settle();
    const TimeRange view = ui.session().camera.target().range();
    ui.folder.write("trace.json", stepsWith(300) + zoneEvent("late", 99'000, 5));
    for (int tries = 0; tries < 3000 && !ui.interface.wantsFrame(); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    ui.settle();
    CHECK(ui.shows("The file has changed."));
    ui.press(Key::F5);
    CHECK(!ui.shows("The file has changed."));
    CHECK(ui.session().trace->zoneCount == 42);
    CHECK(std::abs(ui.session().camera.target().range().start - view.start) <= 1);
}

TEST_CASE("several files share a timeline, and Info aligns them") {
    Driver ui;
    ui.interface.drop({ui.folder.write("client.json", "[" + zoneEvent("ask", 0, 100)),
                       ui.folder.write("server.json", "[" + zoneEvent("answer", 5e6, 50))});
    ui.settle();
    const auto answerStart = [&] { return ui.session().trace->zone(zoneNamed(*ui.session().trace, "answer")).start; };
    CHECK(ui.session().trace->processCount() == 2);
    CHECK(answerStart() == 5'000'000'000);
    ui.click("Start", "info");
    CHECK(answerStart() == 0);
    ui.click(ui.all("Offset", "info").back().center());
    ui.type(U"25us");
    ui.press(Key::Enter);
    CHECK(answerStart() == 25'000);
    ui.click("Take this file off the timeline");
    CHECK(ui.session().trace->zoneCount == 1);
}

TEST_CASE("taking a file off the timeline keeps the marks that the other has of its own") {
    const TempFolder home;
    const std::string first = home.write("a.json", "[" + zoneEvent("ask", 0, 100));
    const std::string second = home.write("b.json", "[" + zoneEvent("answer", 20, 50));
    Driver ui(home.path / "settings.json");
    ui.open(second);
    ui.session().marks.push_back({{30'000, 30'000}, "mine"});
    ui.interface.drop({first, second});
    ui.settle();
    ui.session().marks.push_back({{90'000, 90'000}, "beyond the second file"});
    ui.click("Info");
    ui.click("Take this file off the timeline");
    ui.pressWithControl('W');
    ui.open(second);
    CHECK(ui.session().marks == std::vector<Bookmark>{{{30'000, 30'000}, "mine"}});
}
