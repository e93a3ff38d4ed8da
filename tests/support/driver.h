#pragma once

#include "tests/support/traces.h"
#include "ui/interface.h"
#include "ui/panels/links.h"
#include "ui/widgets/probe.h"

namespace zs::test {

/// Uses the real interface as a person would: finds things by their text, and sends it input events.
/// Every action returns once the interface has come to rest.
class Driver {
public:
    explicit Driver(const std::filesystem::path& settingsFile = {});

    void open(const std::string& file);
    void openText(std::string_view text) { open(folder.write("trace.json", text)); }
    void settle();
    void frame();

    /// The places that show exactly `text`, in drawing order; with `region`, only those inside that item.
    [[nodiscard]] std::vector<ui::Rect> all(std::string_view text, std::string_view region = {}) const;
    [[nodiscard]] bool shows(std::string_view text, std::string_view region = {}) const {
        return !all(text, region).empty();
    }
    [[nodiscard]] const std::vector<ui::Probe::Item>& items() const { return probe_.items; }
    [[nodiscard]] bool mentions(std::string_view part) const;
    /// The first such place. Throws if there is none.
    [[nodiscard]] ui::Rect find(std::string_view text, std::string_view region = {}) const;
    /// The text that is drawn next after `label`.
    [[nodiscard]] std::string after(std::string_view label) const;
    /// A hash of every vertex of the timeline in the last frame.
    [[nodiscard]] std::size_t picture() const;

    void hover(ImVec2 point);
    void click(ImVec2 point, int times = 1);
    void click(std::string_view text, std::string_view region = {}) { click(find(text, region).center()); }
    /// An item of a menu in the toolbar.
    void choose(std::string_view menu, std::string_view item);
    void drag(ImVec2 from, ImVec2 to);
    void wheel(float x, float y);
    void hold(ui::Key key, bool down);
    void press(ui::Key key);
    void pressWithControl(char letter, bool andShift = false);
    void rightClick(ImVec2 point);
    void type(std::u32string_view text);

    [[nodiscard]] ui::Session& session() { return *interface.workspace().session; }
    [[nodiscard]] ui::Context context() { return interface.workspace().context(); }
    /// The timeline's viewport.
    [[nodiscard]] ui::Viewport view();
    [[nodiscard]] std::string selectedName();

    TempFolder folder;
    ui::Interface interface;
    ui::Interface::Screen screen{{1600, 1000}};

private:
    ui::Probe probe_;
};

}  // namespace zs::test
