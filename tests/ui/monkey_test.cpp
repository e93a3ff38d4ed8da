#include <absl/cleanup/cleanup.h>

#include <cstdlib>
#include <set>
#include <thread>

#include "tests/support/driver.h"
#include "tests/support/system.h"
#include "ui/panels/panel.h"
#include "ui/widgets/imgui_version.h"

using namespace zs;
using namespace zs::test;

namespace monkey_test {

using ui::Key;

/// Sends random input, with a liking for the places that show something. It stays inside its folder: in a dialog it
/// neither edits the path nor opens a file, and it never sees the start screen, where it could connect somewhere.
class Monkey {
public:
    Monkey(const std::filesystem::path& trace, std::uint64_t seed) : random_(seed) {
        std::filesystem::copy_file(trace, file_ = ui_.folder.path / trace.filename());
        std::filesystem::current_path(ui_.folder.path);
    }

    void run(std::uint64_t inputs) {
        while (sent_ < inputs) {
            if (!ui_.interface.workspace().session) reopen();
            if (!ui::openDialog().empty()) answerDialog();
            else act();
            if (random_.below(8) != 0) continue;
            for (ui_.frame(); ui_.interface.busy(); ui_.interface.workspace().workers.collect())
                std::this_thread::yield();
        }
        for (const Key key : {Key::Control, Key::Shift, Key::Alt}) send(ui::KeyChanged{key, false});
        ui_.settle();
    }

    std::set<std::string> panelsSeen;

private:
    void reopen() {
        ui_.interface.workspace().openAsItIs({{{file_}}});
        REQUIRE(eventually([&] {
            ui_.frame();
            return ui_.interface.workspace().session != nullptr;
        }));
    }

    void send(const ui::InputEvent& event) {
        const auto* key = std::get_if<ui::KeyChanged>(&event);
        const auto* button = std::get_if<ui::ButtonChanged>(&event);
        const bool isRelease = (key != nullptr && !key->down) || (button != nullptr && !button->down);
        if (!isRelease && (!ui_.interface.workspace().session || ui::openDialog() != dialog_)) return;
        ui_.interface.push(event);
        ui_.frame();
        ++sent_;
        panelsSeen.insert(
            {ui_.interface.workspace().settings.side.panel, ui_.interface.workspace().settings.drawer.panel});
    }
    void tap(Key key) {
        send(ui::KeyChanged{key, true});
        send(ui::KeyChanged{key, false});
    }

    void answerDialog() {
        dialog_ = ui::openDialog();
        if (dialog_ == "save" && random_.below(2) == 0) tap(Key::Enter);
        tap(Key::Escape);
        dialog_.clear();
    }

    void moveMouse() {
        const auto anywhere = [&](float size) {
            return static_cast<float>(random_.below(static_cast<int>(size) + 40) - 20);
        };
        ImVec2 point{anywhere(ui_.screen.size.x), anywhere(ui_.screen.size.y)};
        if (const auto& items = ui_.items(); !items.empty() && random_.below(3) != 0)
            point = items[random_.below(std::ssize(items))].rect.center();
        send(ui::MouseMoved{point.x, point.y});
    }

    void act() {
        const auto chance = random_.below(100);
        const std::array modifiers{Key::Control, Key::Shift, Key::Alt};
        const std::optional<Key> held =
            random_.below(5) == 0 ? std::optional(modifiers[random_.below(3)]) : std::nullopt;
        if (held) send(ui::KeyChanged{*held, true});
        if (chance < 55) {
            const auto button = static_cast<ui::MouseButton>(random_.below(6) == 0 ? 1 + random_.below(2) : 0);
            moveMouse();
            send(ui::ButtonChanged{button, true});
            if (chance < 12) moveMouse();
            send(ui::ButtonChanged{button, false});
        } else if (chance < 68) {
            send(ui::WheelTurned{static_cast<float>(random_.below(3) - 1), static_cast<float>(random_.below(61) - 20)});
        } else if (chance < 78) {
            tap(static_cast<Key>(1 + random_.below(raw(Key::Escape))));
        } else if (chance < 90) {
            tap(ui::letterKey(static_cast<char>('A' + random_.below(26))));
        } else if (chance < 97) {
            constexpr std::u32string_view kTyped = U"aeiost019 -*([\"'%#\\?é界";
            send(ui::CharacterTyped{kTyped[random_.below(kTyped.size())]});
        } else if (chance < 99) {
            ui_.interface.workspace().panels.open(ui::panelKinds()[random_.below(std::ssize(ui::panelKinds()))].key);
        } else {
            ui_.screen.size = {static_cast<float>(640 + random_.below(1300)),
                               static_cast<float>(400 + random_.below(700))};
            send(ui::MouseLeft{});
        }
        if (held) send(ui::KeyChanged{*held, false});
    }

    Driver ui_;
    Random random_;
    std::filesystem::path file_;
    std::string dialog_;  // the one that the input is meant for
    std::uint64_t sent_ = 0;
};

TEST_CASE("monkey: random input, over each format and an empty trace, breaks nothing") {
    const char* const wanted = std::getenv("ZONESCOPE_MONKEY_INPUTS");
    const std::uint64_t inputs = wanted != nullptr ? std::stoull(wanted) : 100'000;
    const TempFolder folder;
    const std::vector<std::filesystem::path> traces{
        "tests/data/tracy/toygame-0.14.0.tracy", "tests/data/lmflow.json.gz", "tests/data/fuzz/perfetto/seed-all",
        "tests/data/fuzz/systrace/seed-all",     "tests/data/profiles.json",  "tests/data/timeline-v1.zscope",
        folder.write("empty.json", "[]")};
    const std::filesystem::path project = std::filesystem::current_path();
    const Variable programs("PATH", folder.path.string());  // so that "Manual" finds nothing to start
    const absl::Cleanup restore = [&] { std::filesystem::current_path(project); };
    std::set<std::string> panels;
    for (std::size_t index = 0; index < traces.size(); ++index) {
        INFO(traces[index].string());
        Monkey monkey(project / traces[index], index + 1);
        monkey.run(inputs / traces.size() + 1);
        panels.merge(monkey.panelsSeen);
        std::filesystem::current_path(project);
    }
    CHECK(panels.size() >= ui::panelKinds().size());
}

}  // namespace monkey_test
