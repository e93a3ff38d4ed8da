#include <thread>

#include "tests/support/driver.h"
#include "tests/support/runs.h"
#include "ui/view_store.h"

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

namespace saved_view_test {

/// A user's folder, with a trace in it that starts at 1 ms.
struct Home : TempFolder {
    /// The names of the marks that a new window shows for a file.
    [[nodiscard]] std::string marksOn(const std::string& trace) const {
        Driver window(settings);
        window.open(trace);
        return namesOf(window.session().marks);
    }
    void mark(const std::vector<std::string>& traces, const Bookmark& mark) const {
        Driver window(settings);
        window.interface.drop(traces);
        window.settle();
        window.session().marks.push_back(mark);
    }
    static std::string namesOf(const std::vector<Bookmark>& marks) {
        std::string names;
        for (const Bookmark& mark : marks) names += mark.name + mark.note + ";";
        return names;
    }

    std::filesystem::path settings = path / "settings.json";
    ui::ViewStore store{path};
    std::string text = "[" + zoneEvent("ask", 1000, 100) + zoneEvent("audio", 1000, 900, 2);
    std::string file = write("run.json", text);
};

Bookmark markAt(Nanos micros, std::string name) { return {{micros * 1000, micros * 1000}, std::move(name)}; }

}  // namespace saved_view_test

using saved_view_test::Home;
using saved_view_test::markAt;

TEST_CASE("a saved view of each version opens whole") {
    for (const char* sample : {"tests/data/view-v1.json", "tests/data/view-v2.json"}) {
        const ui::SavedView view = ui::loadView(sample, 500).value();
        CHECK(view.window == TimeRange{1000, 9000});
        CHECK(view.marks == std::vector<Bookmark>{{{2500, 3500}, "Hitch", "See bug 12"}});
        REQUIRE(view.nodes.size() == 1);
        CHECK(view.nodes.begin()->second == ui::NodeState{true, true, true, true, 3, 80, -2});
        CHECK(view.queries == std::vector<std::string>{"SELECT ts, dur FROM slice"});
        CHECK(view.alignment == Alignment::Start);
        CHECK(view.offsets == std::vector<Nanos>{0, -1500});
    }
}

TEST_CASE("the names of stored views never change") {
    const Home home;
    const std::optional<Fingerprint> small = fingerprintOf(home.write("small", "[]"));
    CHECK(home.store.fileOf(std::array{small.value()}).filename() == "content-ee4522a613e69abd.json");
    CHECK(home.store.firstVersionFileOf({{"/traces/a.json"}}).filename() == "d136f60732ba8892.json");
    std::filesystem::resize_file(home.path / "small", 100'000'000);
    CHECK(fingerprintOf(home.path / "small").value().hash == 0x55CEB29050BE2764U);
}

TEST_CASE("a view of version 1 moves to its trace's content, and a damaged view is set aside with a notice") {
    const Home home;
    const ui::ViewKey key = home.store.keyOf({{{home.file}}});
    std::filesystem::create_directory(home.path / "views");
    std::filesystem::copy_file("tests/data/view-v1.json", home.store.firstVersionFileOf(key));
    CHECK(home.marksOn(home.file) == "HitchSee bug 12;");
    const ui::SavedView moved = ui::loadView(home.store.fileOf(key.contents), 0).value();
    CHECK(moved.marks.at(0).time == TimeRange{1'002'000, 1'003'000});
    CHECK(moved.queries == std::vector<std::string>{"SELECT ts, dur FROM slice"});
    CHECK(moved.alignment == Alignment::Start);
    CHECK(home.marksOn(home.write("copy.json", home.text)) == "HitchSee bug 12;");
    CHECK(home.marksOn(home.write("run.json", stepsWith(300))).empty());

    const std::filesystem::path stored = home.store.fileOf(key.contents);
    home.write("views/" + stored.filename().string(), R"({"version":2,"marks":[{"na)");
    Driver ui(home.settings);
    ui.open((home.path / "copy.json").string());
    CHECK(ui.mentions(".unread"));
    CHECK(readFile(stored.string() + ".unread") == R"({"version":2,"marks":[{"na)");
    CHECK(ui.session().trace->zoneCount == 2);
}

TEST_CASE("marks follow a file that is renamed or grows, and another recording gets only the view") {
    const Home home;
    {
        Driver ui(home.settings);
        ui.open(home.file);
        ui.rightClick(ui.find("audio", "timeline").center());
        ui.click("Pin to the top");
        ui.session().marks.push_back(markAt(1050, "mine"));
        home.write("run.json", home.text + zoneEvent("late", 1500, 5));
        ui.press(Key::F5);
        CHECK(Home::namesOf(ui.session().marks) == "mine;");
    }
    CHECK(home.marksOn(home.write("run.json", readFile(home.file) + zoneEvent("later", 1600, 5))) == "mine;");
    std::filesystem::rename(home.file, home.path / "kept.json");
    CHECK(home.marksOn((home.path / "kept.json").string()) == "mine;");

    const auto recordAnew = [&](double length) {
        home.write("run.json", "[" + zoneEvent("ask", 1000, length) + zoneEvent("audio", 1000, 900, 2));
    };
    recordAnew(101);
    Driver ui(home.settings);
    ui.open(home.file);
    CHECK(ui.session().marks.empty());
    CHECK(ui.find("audio", "timeline").min.y < ui.find("ask", "timeline").min.y);
    ui.session().marks.push_back(markAt(1050, "second"));
    recordAnew(102);
    ui.press(Key::F5);
    CHECK(ui.session().marks.empty());
    recordAnew(101);
    ui.press(Key::F5);
    CHECK(Home::namesOf(ui.session().marks) == "second;");
}

TEST_CASE("two windows keep each other's marks, notes and settings") {
    const Home home;
    home.mark({home.file}, markAt(1010, "noted"));
    home.mark({home.file}, markAt(1020, "deleted"));
    {
        // Each has its own workspace; only one interface can exist at a time.
        std::array<ui::Workspace, 2> windows{{{home.settings, {}}, {home.settings, {}}}};
        for (ui::Workspace& window : windows) {
            for (window.open(std::filesystem::path(home.file)); window.loading() != nullptr; std::this_thread::yield())
                window.update();
        }
        windows[0].session->marks[0].note = "!";
        windows[0].session->marks.push_back(markAt(1030, "first"));
        windows[0].settings.noteQuery("SELECT 1");
        windows[0].settings.timeline.lightTheme = true;
        windows[1].session->marks[1] = markAt(1040, "second");
        windows[1].settings.noteQuery("SELECT 2");
        for (const std::size_t window : {0, 1}) windows[window].save(true);
        windows[0].session->marks.push_back(markAt(1050, "last"));
        windows[0].save(true);
    }
    CHECK(home.marksOn(home.file) == "noted!;first;second;last;");
    const ui::Settings settings = ui::loadSettings(home.settings);
    CHECK(settings.queries == std::vector<std::string>{"SELECT 2", "SELECT 1"});
    CHECK(settings.timeline.lightTheme);
}

TEST_CASE("property: windows that write at the same time store what one list would hold") {
    const Home home;
    const ui::ViewKey key = home.store.keyOf({{{home.file}}});
    std::array<ui::SavedView, 4> views;
    std::vector<std::jthread> windows;
    windows.reserve(views.size());
    for (std::size_t window = 0; window < views.size(); ++window) {
        windows.emplace_back([&, window, &view = views[window]] {
            std::mt19937 engine(static_cast<unsigned>(window));
            for (Nanos step = 0; step < 12; ++step) {
                const ui::SavedView before = view;
                const auto action = view.marks.empty() ? 0 : engine() % 4;
                if (action < 2) view.marks.push_back(markAt(4 * step + static_cast<Nanos>(window), "m"));
                else if (action == 2) view.marks[engine() % view.marks.size()].note += "x";
                else view.marks.erase(view.marks.begin());
                std::ignore = home.store.write(key, before, view);
            }
        });
    }
    windows.clear();
    std::vector<Bookmark> all;
    for (const ui::SavedView& view : views) all.insert(all.end(), view.marks.begin(), view.marks.end());
    CHECK(all.size() > 4);
    CHECK(std::ranges::is_permutation(home.store.read(key, 0).view.marks, all));
}

TEST_CASE("converting carries the marks of each file and of all together, and a part has only its own") {
    const Home home;
    const std::string second = home.write("b.json", "[" + zoneEvent("answer", 1200, 50));
    home.mark({home.file}, markAt(1010, "a"));
    home.mark({second}, markAt(1210, "b"));
    home.mark({home.file, second}, markAt(1800, "both"));
    FileSet files{{{home.file}, {second}}};
    const auto converted = [&](const char* name, const SaveOptions& options) {
        CHECK(ui::convertWithMarks(files, home.path / name, options, home.store).problems.empty());
        return loadTraceFile(home.path / name).marks;
    };
    const SaveOptions part{.part = [](const Trace&) { return Excerpt{.range = {1'100'000, 1'300'000}}; }};
    CHECK(Home::namesOf(converted("all.zscope", {})) == "a;b;both;");
    CHECK(Home::namesOf(converted("part.zscope", part)) == "b;");
    CHECK(converted("part.json", part).empty());
    CHECK(home.marksOn((home.path / "part.json").string()) == "b;");
    files.alignment = Alignment::Start;
    CHECK(converted("aligned.zscope", {}).at(1) == markAt(1010, "b"));

    // One of the file's own that was deleted stays away.
    {
        Driver ui(home.settings);
        ui.open((home.path / "all.zscope").string());
        ui.session().marks.pop_back();
    }
    files = {{{home.path / "all.zscope"}}};
    CHECK(Home::namesOf(converted("again.zscope", {})) == "a;b;");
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
    ui.choose("Analyse", "Info");
    ui.click("Take this file off the timeline");
    ui.pressWithControl('W');
    ui.open(second);
    CHECK(ui.session().marks == std::vector<Bookmark>{{{30'000, 30'000}, "mine"}});
}
