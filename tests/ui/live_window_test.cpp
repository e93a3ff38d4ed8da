#include "core/base/units.h"
#include "core/formats/tracy/wire/recording.h"
#include "tests/support/driver.h"
#include "tests/support/fake_client.h"
#include "tests/support/wire_script.h"
#include "ui/panels/panel.h"

using namespace zs;
using namespace zs::test;

namespace live_window_test {

using Kind = WireScript::Kind;
using Field = WireScript::Field;

std::u32string wide(const std::string& text) { return {text.begin(), text.end()}; }

/// A window that is connected to a scripted program, which draws once a second inside a zone that stays open.
struct Live {
    explicit Live(bool hasFolder = false) {
        if (hasFolder) workspace().captures.folder = ui.folder.path / "captures";
        script.thread(1).begin(1, 100).location("run").answer(Kind::ThreadName, 1, "Main");
        script.begin(2, 200).location("draw").end(3);
        client.send(script.take());
        ui.pressWithControl('K');
        ui.type(wide(client.address().text()));
        ui.press(ui::Key::Enter);
        waitFor("Following");
    }
    void waitFor(std::string_view text) {
        INFO(text);
        REQUIRE(eventually([&] {
            ui.settle();
            return ui.shows(text);
        }));
    }
    void runFor(int seconds) {
        for (script.thread(1); seconds > 0; --seconds) {
            now += 1'000'000'000;
            script.begin(now - 500'000'000, 200)
                .end(now)
                .text("tick")
                .add(Kind::Message, {{Field::Time, now}, {Field::Meta, raw(Severity::Info) << 4}});
        }
        client.send(script.take());
        REQUIRE(eventually([&] {
            ui.settle();
            return ui.session().trace->bounds.end == static_cast<Nanos>(now);
        }));
    }
    ui::Workspace& workspace() { return ui.interface.workspace(); }

    FakeClient client{{}};
    WireScript script;
    Driver ui;
    std::uint64_t now = 0;
};

TEST_CASE("live: slivers that arrive in a view that stands still are drawn") {
    Live live;
    const auto painted = [] {
        return std::ranges::count_if(ui::pixelRows.pixels, [](ImU32 pixel) { return pixel != 0; });
    };
    live.script.thread(1).begin(10, 200).end(11).thread(2).begin(1, 200).end(1'000'000'000);
    live.client.send(live.script.take());
    REQUIRE(eventually([&] {
        live.ui.settle();
        return live.ui.session().trace->bounds.end == 1'000'000'000;
    }));
    live.ui.press(ui::Key::Home);
    const auto before = painted();
    const std::uint64_t zones = live.ui.session().trace->zoneCount;
    live.script.thread(1);
    for (std::uint64_t index = 1; index <= 50; ++index)
        live.script.begin(index * 10'000'000, 200).end(index * 10'000'000 + 5);
    live.client.send(live.script.take());
    REQUIRE(eventually([&] {
        live.ui.settle();
        return live.ui.session().trace->zoneCount == zones + 50;
    }));
    CHECK(painted() == before + 50);
}

TEST_CASE("live: the view follows the newest data until the user moves it, and again on a click") {
    Live live;
    const auto showsEnd = [&] { return live.ui.view().range().contains(static_cast<Nanos>(live.now)); };
    live.runFor(10);
    CHECK(showsEnd());
    CHECK(live.ui.view().range().start > 7'000'000'000);
    CHECK(live.ui.shows("game"));
    CHECK(live.ui.shows("12 zones"));
    live.ui.click("run", "timeline");
    live.waitFor("still open");

    live.ui.press(ui::letterKey('A'));
    const TimeRange left = live.ui.view().range();
    live.runFor(5);
    CHECK(live.ui.view().range() == left);
    live.ui.click("Follow");
    CHECK(showsEnd());
    live.ui.press(ui::Key::Space);
    live.runFor(5);
    CHECK_FALSE(showsEnd());
}

TEST_CASE("live: Find zone, Messages, Statistics and SQL keep up, and the selection outlasts new lanes") {
    Live live;
    live.script.thread(2).begin(5, 300).location("load").end(900'000'000);
    live.runFor(1);
    live.ui.click("load", "timeline");
    live.ui.pressWithControl('M');
    live.waitFor("1 message");
    live.ui.pressWithControl('F', true);
    live.ui.type(U"draw");
    live.script.thread(1).begin(live.now, 200).begin(live.now, 400).location("inner").end(live.now).end(live.now);
    live.runFor(20);
    CHECK(live.ui.selectedName() == "load");
    live.waitFor("21 messages");
    live.runFor(20);
    live.waitFor("41 messages");
    REQUIRE(eventually([&] {
        live.ui.settle();
        return live.ui.all("43", "find").size() >= 2;  // the name's count, and that of the zones that were found
    }));
    live.ui.pressWithControl('T');
    live.runFor(10);
    REQUIRE(eventually([&] {
        live.ui.settle();
        return live.ui.shows("53", "statistics");
    }));

    live.ui.pressWithControl('E');
    ui::runQuery(live.ui.context(), "CREATE PERFETTO VIEW mine AS SELECT 1000 * count(*) + 7 AS n FROM message");
    live.ui.settle();
    live.runFor(1);
    ui::runQuery(live.ui.context(), "SELECT n FROM mine");
    live.waitFor("52007");
}

TEST_CASE("live: a capture is saved while it runs, and is never lost without a question") {
    Live live;
    const auto saveAs = [&](const std::string& name) {
        live.ui.click("Save trace");
        live.ui.type(wide((live.ui.folder.path / name).string()));
        live.ui.press(ui::Key::Enter);
        return loadTraceFile(live.ui.folder.path / name).zoneCount;
    };
    live.runFor(3);
    CHECK(saveAs("early.zscope") == 5);
    live.runFor(1);
    for (const auto& leave :
         std::vector<std::function<void()>>{[&] { live.ui.pressWithControl('Q'); }, [&] { live.ui.click("Discard"); },
                                            [&] { live.ui.open("tests/data/tracy/toygame-0.14.0.tracy"); }}) {
        leave();
        CHECK(live.ui.shows("Discard this capture?"));
        live.ui.click("Cancel");
        CHECK_FALSE(live.workspace().wantsQuit);
        CHECK(live.ui.shows("Following"));
    }

    SUBCASE("stopped and saved") {
        live.ui.click("Stop");
        live.waitFor("Ended, and not saved");
        CHECK(saveAs("whole.zscope") == 6);
        live.ui.pressWithControl('Q');
        CHECK(live.workspace().wantsQuit);
    }
    SUBCASE("discarded, and connected again from the history") {
        live.ui.click("Discard");
        live.ui.click("Discard it");
        CHECK(eventually([&] { return live.client.wasLeft(); }));
        live.client.send(WireScript(82, 0, "again").take());
        live.ui.click(live.ui.all(live.client.address().text()).back().center());
        live.waitFor("again");
    }
    SUBCASE("lost") {
        live.client.hangUp();
        live.waitFor("Ended, and not saved");
        CHECK(live.ui.mentions("may have been killed"));
        CHECK(live.ui.session().trace->zoneCount == 6);
    }
}

TEST_CASE("live: the start screen waits with advice, reports a refusal, and lists programs when asked") {
    Driver ui;
    const auto waitFor = [&](std::string_view part) {
        return eventually([&] {
            ui.settle();
            return ui.mentions(part);
        });
    };
    const auto connect = [&](const std::string& address) {
        ui.pressWithControl('K');
        ui.type(wide(address));
        ui.click("Connect");
    };
    connect("a b");
    CHECK(ui.mentions("An address is a host"));
    const FakeClient absent({.listensAtOnce = false});
    connect(absent.address().text());
    CHECK(waitFor("TRACY_ENABLE"));
    ui.click("Cancel");
    const FakeClient spent({.reply = 3});
    connect(spent.address().text());
    CHECK(waitFor("captured once already"));
    CHECK(ui.interface.workspace().settings.recentAddresses.empty());

    FakeClient client({});
    client.send(WireScript().take());
    const std::uint16_t port = freePort();
    ui.interface.workspace().discoveryAddress = {"127.0.0.1", port};
    ui.click("Look for programs on the network");
    sendDatagram(port, bytesOf(std::uint16_t{3}, client.address().port, 82, std::uint64_t{9}, 1) + "found");
    REQUIRE(waitFor("found"));
    ui.click("found");
    CHECK(waitFor("Following"));
}

TEST_CASE("each panel holds while a real capture grows under it") {
    const std::string bytes = readFile("tests/data/tracy/game-0.10.client.bin").substr(1, 60'000);
    Driver ui;
    for (const ui::PanelKind& kind : ui::panelKinds()) {
        tracy::wire::Recording recording(*tracy::wire::findProtocol(64));
        recording.take(std::string_view(bytes).substr(0, 4000));
        ui.interface.workspace().show(std::make_shared<const Trace>(recording.snapshot()), "game");
        ui::findText(ui.context(), "e");
        ui.interface.workspace().panels.open(kind.key);
        for (std::size_t at = 4000; at < bytes.size(); at += 8000) {
            ui.settle();
            recording.take(std::string_view(bytes).substr(at, 8000));
            ui.session().grow(std::make_shared<const Trace>(recording.snapshot()));
            ui.session().camera.fit();
            ui.session().camera.arrive();
            if (!ui.session().trace->lanes.empty()) ui.session().selection.zone = allZones(*ui.session().trace).back();
        }
        ui.settle();
        CHECK(ui.shows(kind.key));
        CHECK(ui.mentions(formatCount(recording.zoneCount(), "zone")));
    }
}

TEST_CASE("the start screen has About and the demo") {
    Driver ui;
    ui.click("About");
    CHECK(ui.mentions("Zonescope 0."));
    ui.click("Close");
    ui.click("Demo");
    CHECK(ui.session().title == "demo.tracy");
}

TEST_CASE("live: a program that restarts is attached again, and its earlier run is kept and compared") {
    Live live(true);
    live.runFor(3);
    ui::findText(live.ui.context(), "dra");
    live.client.hangUp();
    live.waitFor("Waiting for the next run…");
    live.client.send(WireScript().thread(1).begin(2, 200).location("draw").end(3).take());
    live.waitFor("Compare with run 1");
    CHECK(live.ui.session().trace->zoneCount == 1);
    CHECK(loadTraceFile(live.workspace().captures.earlierRuns.at(0)).zoneCount == 5);
    live.waitFor("draw");
    live.ui.click("Compare with run 1");
    CHECK(live.workspace().panels.shows("compare"));

    // Only the run that is discarded goes.
    live.ui.click("Discard");
    live.ui.click("Discard it");
    live.waitFor("game-001.zscope");
    CHECK(eventually([&] { return listFolder(live.workspace().captures.folder).size() == 1; }));
}

TEST_CASE("live: the flight recorder lets go of the past, but not of what the user has paused on") {
    Live live(true);
    live.ui.click("Flight recorder");
    live.ui.click("How much of the past to hold");
    live.ui.type(U"2");
    live.ui.click("a regular expression");
    live.ui.type(U"hitch");
    live.ui.click("Start");
    REQUIRE(eventually([&] {
        live.runFor(1);
        return live.ui.session().trace->generation >= 2;
    }));
    CHECK(live.ui.session().trace->messages.size() <= 4);
    CHECK(live.ui.shows("Following"));

    live.ui.press(ui::Key::Space);
    const std::uint32_t paused = live.ui.session().trace->generation;
    for (int second = 0; second < 6; ++second, live.now += 1'000'000'000)
        live.client.send(live.script.begin(live.now, 200).end(live.now + 1'000'000'000).take());
    live.client.send(live.script.text("a hitch").add(Kind::Message, {{Field::Time, live.now}}).take());
    live.waitFor("Last 2 s · 1 saved");
    CHECK(live.ui.session().trace->generation == paused);
    CHECK(ask(loadTraceFile(live.workspace().capture->state().saves[0].file), "SELECT text FROM message") ==
          "a hitch\n");
    live.ui.press(ui::Key::Space);
    CHECK(eventually([&] {
        live.ui.settle();
        return live.ui.session().trace->generation > paused;
    }));
}

TEST_CASE("live: a parameter is a control that sets it in the program") {
    Live live;
    live.client.send(live.script.add(Kind::Parameter, {{Field::Id, 3}, {Field::Name, 7}, {Field::Format, 1}})
                         .answer(Kind::String, 7, "Shadows")
                         .take());
    live.waitFor("Parameters");
    live.ui.click("Parameters");
    live.ui.click("Shadows");
    CHECK(eventually([&] { return live.client.heard().find(bytesOf(char{6}, 1, 3, 0)) != std::string::npos; }));
}

TEST_CASE("a watched file is followed as it grows, with the marks and the search") {
    Driver ui;
    ui.interface.workspace().watches = true;
    std::string text = "[" + zoneEvent("a", 0, 1000) + zoneEvent("a", 9000, 1000);
    ui.openText(text);
    ui.session().marks.push_back({{5, 5}, "here"});
    ui::findText(ui.context(), "later");
    ui.session().camera.showEnd(10'000'000, 2e6);
    ui.settle();
    ui.folder.write("trace.json", text + zoneEvent("later on", 19'000, 1000) + R"({"ph":"X","na)");
    REQUIRE(eventually([&] {
        ui.settle();
        return ui.session().trace->zoneCount == 3;
    }));
    ui.settle();
    CHECK(ui.session().camera.target().range().contains(19'500'000));
    CHECK(ui.session().camera.target().span < 3e6);
    CHECK(ui.session().marks.size() == 1);
    CHECK(ui.all("later on").size() >= 2);
}

}  // namespace live_window_test
