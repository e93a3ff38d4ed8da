#include "tests/support/driver.h"
#include "ui/widgets/theme.h"

using namespace zs;
using namespace zs::test;
using ui::Key;

namespace {

const std::string kTwoZones = "[" + zoneEvent("=first", 7'000'000, 1500) + zoneEvent("a, b", 7'002'000, 250);

}  // namespace

TEST_CASE("times are shown in the chosen unit, from the start or as the file has them") {
    Driver ui;
    ui.openText(kTwoZones);
    ui.choose("Analyse", "Options");
    ui.click("Any unit");
    ui.click("Microseconds");
    ui.click("=first", "timeline");
    CHECK(ui.shows("1,500 µs", "zone"));
    const std::string relative = ui::timeText(7'002'000'000);
    CHECK(relative == "2,000 µs");
    ui.choose("Analyse", "Options");
    ui.click("Absolute times");
    CHECK(ui::timeText(7'002'000'000) == "7,002,000 µs");
}

TEST_CASE("a right-click copies a value, or copies or exports its table") {
    Driver ui;
    ui.openText(kTwoZones);
    ui.pressWithControl('T');
    const auto choose = [&](std::string_view item) {
        ui.rightClick(ui.find("a, b", "statistics").center());
        ui.click(item);
    };
    choose("Copy");
    CHECK(std::string(ImGui::GetClipboardText()) == "a, b");
    choose("Export the table as CSV");
    const std::string target = (ui.folder.path / "table.csv").string();
    ui.type(std::u32string(target.begin(), target.end()));
    ui.press(Key::Enter);
    const std::string csv = readFile(target);
    CHECK(csv.starts_with("Name,File,Line,Count,Total (ns),Self (ns),"));
    CHECK(csv.find("\n'=first,,,1,1500000,1500000,") != std::string::npos);
    CHECK(csv.find("\n\"a, b\",") != std::string::npos);
    CHECK(std::ranges::count(csv, '\n') == 3);
}

TEST_CASE("a copied table has every row in the order shown, and exact numbers whatever the unit") {
    std::string text = "[";
    for (int index = 0; index < 25'000; ++index)
        text += zoneEvent("z" + std::to_string(index), index * 30'000.0, 1 + index);
    Driver ui;
    ui.interface.workspace().settings.timeline.timeUnit = TimeUnit::Seconds;
    ui.interface.workspace().settings.timeline.groupNumbered = false;
    ui.openText(text);
    ui.pressWithControl('T');
    ui.click("Filter names");
    ui.type(U"-z24999");
    ui.rightClick(ui.find("z24998", "statistics").center());
    ui.click("Copy the table");
    const std::string copied = ImGui::GetClipboardText();
    CHECK(std::ranges::count(copied, '\n') == 25'000);
    CHECK(copied.find("\nz24998\t\t\t1\t24999000\t") == copied.find('\n'));
    CHECK(copied.find("\nz0\t\t\t1\t1000\t") == copied.rfind('\n', copied.size() - 2));
}

TEST_CASE("the view is saved as a picture, and an existing file is replaced only when asked") {
    Driver ui;
    ui.openText(kTwoZones);
    const std::string target = ui.folder.write("view.png", "old");
    ui.pressWithControl('S', true);
    REQUIRE(ui.interface.wantsPicture());
    ui.interface.savePicture("pixels");
    ui.settle();
    ui.type(std::u32string(target.begin(), target.end()));
    ui.press(Key::Enter);
    CHECK(readFile(target) == "old");
    ui.click("Replace");
    CHECK(readFile(target) == "pixels");
}

TEST_CASE("the theme, the palette and the scale change what is drawn") {
    Driver ui;
    ui.open("tests/data/tracy/toygame-0.14.0.tracy");
    ui.choose("Analyse", "Options");
    std::set<std::size_t> pictures{ui.picture()};
    for (const char* option : {"Light theme", "Colour-blind safe"}) {
        ui.click(option);
        CHECK(pictures.insert(ui.picture()).second);
    }
    CHECK((ui::color::kCanvas & 0xFFU) > 200);
    const float width = ui.find("Analyse").width();
    for (int step = 0; step < 4; ++step) ui.pressWithControl('=');
    CHECK(ui.find("Analyse").width() == doctest::Approx(2 * width).epsilon(0.1));
}

TEST_CASE("at 1280x720 the toolbar's last button and every panel are inside the window") {
    Driver ui;
    ui.screen.size = {1280, 720};
    ui.open("tests/data/tracy/toygame-0.14.0.tracy");
    CHECK(ui.find("The side panel (Ctrl+B)").max.x <= 1280);
    for (const ui::PanelKind& kind : ui::panelKinds()) {
        ui.interface.workspace().panels.open(kind.key);
        ui.interface.redraw();
        ui.settle();
        INFO(kind.key);
        CHECK(ui.find(kind.key).max.x <= 1280);
        CHECK(ui.find(kind.key).max.y <= 720);
        CHECK(ui.find("timeline").height() > 150);
    }
}
