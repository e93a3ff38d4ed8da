#include "tests/support/driver.h"
#include "tests/support/system.h"
#include "ui/shell/actions.h"
#include "ui/widgets/imgui_version.h"

using namespace zs;
using namespace zs::test;
using ui::Key;

TEST_CASE("a file that cannot be opened names the cause, and the open trace stays") {
    Driver ui;
    ui.open("missing.json");
    CHECK(ui.mentions("there is no such file"));
    ui.open("tests/data/lmflow.json.gz");
    CHECK_FALSE(ui.mentions("no such file"));
    ui.openText("\xFF\xFE[");
    CHECK(ui.mentions("UTF-16"));
    CHECK(ui.interface.title() == "lmflow.json.gz – Zonescope");
    ui.openText("[]");
    CHECK(ui.mentions("it has no events"));
}

TEST_CASE("problems show in the status bar, and are listed with their offsets") {
    Driver ui;
    ui.open("tests/data/cases/cut_mid_event.json");
    ui.click("1 problem");
    CHECK(ui.mentions("The file is cut off"));
    CHECK(ui.shows("At byte 194"));
}

TEST_CASE("a load runs in the background and can be cancelled") {
    Driver ui;
    SilentPipe pipe;
    ui.interface.drop({pipe.path.string()});
    for (int frames = 0; frames < 5; ++frames) ui.frame();
    pipe.waitForReader();
    CHECK(ui.shows("Reading silent"));
    const ImVec2 cancel = ui.find("Cancel").center();
    ui.interface.push(ui::MouseMoved{cancel.x, cancel.y});
    for (const bool down : {true, false}) ui.interface.push(ui::ButtonChanged{ui::MouseButton::Left, down});
    ui.settle();
    CHECK_FALSE(ui.mentions("silent"));
}

TEST_CASE("the file browser opens a trace, which the next run lists as recent, with the options as they were") {
    const TempFolder home;
    const std::filesystem::path settings = home.path / "config/settings.json";
    {
        Driver ui(settings);
        ui.pressWithControl('O');
        ui.click("tests");
        ui.type(U"da");
        ui.press(Key::Enter);
        ui.click("lmflow.json.gz");
        REQUIRE(ui.interface.workspace().session);
        ui.choose("Analyse", "Options");
        ui.click("Plain");
    }
    Driver ui(settings);
    ui.click("lmflow.json.gz");
    CHECK(ui.session().trace->zoneCount == 248);
    CHECK(ui.interface.workspace().settings.timeline.colors == ui::ZoneColors::Plain);
    CHECK(ui.shows("Zone colours"));
}

TEST_CASE("the arrow keys choose a file in the browser") {
    Driver ui;
    (void)ui.folder.write("a.json", "[]");
    (void)ui.folder.write("b.json", "[]");
    ui.pressWithControl('O');
    const std::string path = ui.folder.path.string() + "/";
    ui.type(std::u32string(path.begin(), path.end()));
    for (const Key key : {Key::Down, Key::Down, Key::Enter}) ui.press(key);
    CHECK(ui.interface.title() == "b.json – Zonescope");
}

TEST_CASE("settings of version 1 open whole") {
    const TempFolder folder;
    const ui::Settings settings =
        ui::loadSettings(folder.write("settings.json", readFile("tests/data/settings-v1.json")));
    CHECK(settings.timeline.shorten == ShortenMode::Minimal);
    CHECK(settings.timeline.colors == ui::ZoneColors::ByThread);
    CHECK_FALSE((settings.timeline.drawEmptyLanes || settings.timeline.drawZones || settings.timeline.drawPlots ||
                 settings.timeline.wheelZooms));
    const ui::TimelineOptions& options = settings.timeline;
    CHECK((options.drawFrameTargets && options.targetFps == 144 && options.drawSampledZones));
    CHECK_FALSE((options.drawFrameBars || options.drawContextSwitches || options.darkenInactive ||
                 options.drawCpuData || options.drawCpuUsage));
    CHECK_FALSE((options.drawSamples || options.drawLocks || options.onlyContended || options.drawGpuZones));
    CHECK(settings.side == ui::DockSettings{"options", 500});
    CHECK(settings.drawer == ui::DockSettings{"messages", 300});
    CHECK(settings.recentFiles == std::vector<std::string>{"/traces/描画.json"});
}

TEST_CASE("a panel's settings come back, and those of a panel that is not known are kept") {
    const TempFolder home;
    const std::string file = home.write("settings.json", readFile("tests/data/settings-v1-panels.json"));
    const std::string trace = "[" + zoneEvent("step", 0, 10) + zoneEvent("step", 20, 900);
    {
        Driver ui(file);
        ui.openText(trace);
        ui.choose("Analyse", "SQL");
        CHECK(ui.find("SQL editor").width() == doctest::Approx(ui.find("sql").width() / 4).epsilon(0.05));
        ui.click("Tables");
        ui.click("step", "find");
        ui.click("Log time");
    }
    CHECK(ui::loadSettings(file).panels == std::map<std::string, ui::SettingValue>{{"find.cumulate", true},
                                                                                   {"find.log_time", true},
                                                                                   {"later_panel.size", 3.0F},
                                                                                   {"sql.editor_share", 0.25F},
                                                                                   {"sql.tables", true}});
    Driver ui(file);
    ui.openText(trace);
    CHECK(ui.shows("counter", "sql"));
}

TEST_CASE("each panel is in the palette, and no two panels or commands share a key") {
    std::set<std::string> keys;
    for (const ui::PanelKind& kind : ui::panelKinds()) {
        CHECK(keys.emplace(kind.key).second);
        CHECK(std::ranges::count(ui::actions(), kind.title, &ui::Action::title) == 1);
    }
    for (const ui::Action& action : ui::actions()) {
        INFO(action.title);
        CHECK((action.shortcut == ui::Shortcut() || keys.insert(action.shortcut.text()).second));
    }
}

TEST_CASE("keys have the names that the system gives them") {
    CHECK(ui::withKeyNames("Ctrl+O, or Alt+Left", System::Mac) == "Cmd+O, or Option+Left");
    CHECK(ui::withKeyNames("Ctrl+M", System::Mac) == "Ctrl+M");
    CHECK(ui::withKeyNames("Ctrl+O, or Alt+Left", System::Windows) == "Ctrl+O, or Alt+Left");
}

TEST_CASE("damaged settings are set aside with a notice") {
    const TempFolder folder;
    const Driver ui(folder.write("settings.json", "{\"version\": 1, \"draw_z"));
    CHECK(ui.mentions("settings are damaged"));
    CHECK(readFile(folder.path / "settings.json.unread") == "{\"version\": 1, \"draw_z");
}

TEST_CASE("settings that cannot be written are a notice, and the option still changes") {
    const TempFolder folder;
    Driver ui(std::filesystem::path(folder.write("not a folder", "")) / "settings.json");
    ui.pressWithControl('=');
    ui.settle();
    CHECK(ui.mentions("Marks and settings will not be remembered: cannot write"));
    CHECK(ui.interface.workspace().settings.timeline.scalePercent == 125);
}

TEST_CASE("panels resize, and the interface scales") {
    Driver ui;
    ui.open("tests/data/lmflow.json.gz");
    const ImVec2 handle = ui.find("side splitter").center();
    ui.drag(handle, {900, handle.y});
    CHECK(ui.find("side splitter").min.x == 900);
    const float height = ui.find("Analyse").height();
    ui.screen = {{3200, 2000}, 2};
    ui.settle();
    CHECK(ui.find("Analyse").height() == 2 * height);
    CHECK(ui.find("side splitter").min.x == 1800);
}

TEST_CASE("names that look like format strings or widget ids are plain text, in any script") {
    Driver ui;
    const std::string name = "%s%n {} a##b###c größe Жук 描画 テスト";
    ui.openText("[" + zoneEvent(name, 0, 10));
    ui.click(name, "timeline");
    CHECK(ui.all(name).size() >= 3);
    for (const ImWchar character : {u'ö', u'Ж', u'描', u'テ'})
        CHECK(ui::hasGlyph(*ui::Fonts::get(ui::Face::Small), character));
}
