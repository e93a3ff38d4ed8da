#include "tests/support/driver.h"

#include <algorithm>
#include <cmath>
#include <thread>

#include "core/base/error.h"
#include "ui/widgets/pixel_row.h"

namespace zs::test {

Driver::Driver(const std::filesystem::path& settingsFile) : interface(settingsFile, {}) { settle(); }

void Driver::open(const std::string& file) {
    interface.drop({file});
    settle();
}

void Driver::frame() {
    probe_.items.clear();
    interface.prepare(screen);
    interface.frame(1.0F / 60);
}

void Driver::settle() {
    for (int frames = 0; frames < 100'000; ++frames) {
        frame();
        if (interface.busy()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        else if (!interface.wantsFrame()) return;
    }
    throw Error("the interface never comes to rest");
}

std::vector<ui::Rect> Driver::all(std::string_view text, std::string_view region) const {
    const ui::Rect within = region.empty() ? ui::Rect{{-1e9F, -1e9F}, {1e9F, 1e9F}} : find(region);
    std::vector<ui::Rect> places;
    for (const ui::Probe::Item& item : probe_.items) {
        if (item.text == text && within.contains(item.rect.center())) places.push_back(item.rect);
    }
    return places;
}

bool Driver::mentions(std::string_view part) const {
    return std::ranges::any_of(probe_.items,
                               [&](const ui::Probe::Item& item) { return item.text.find(part) != std::string::npos; });
}

ui::Rect Driver::find(std::string_view text, std::string_view region) const {
    const std::vector<ui::Rect> places = all(text, region);
    if (!places.empty()) return places.front();
    std::string message = "nothing shows \"" + std::string(text) + "\" among";
    for (const ui::Probe::Item& item : probe_.items) message += " | " + item.text;
    throw Error(message);
}

std::string Driver::after(std::string_view label) const {
    const auto found = std::ranges::find(probe_.items, label, &ui::Probe::Item::text);
    return found == probe_.items.end() || found + 1 == probe_.items.end() ? "(not shown)" : (found + 1)->text;
}

std::size_t Driver::picture() const {
    std::size_t hash = 0;
    for (const ImU32 pixel : ui::pixelRows.pixels) hash = hash * 31 + pixel;
    const ImDrawData& data = *ImGui::GetDrawData();
    for (const ImDrawList* list : std::span(&data.CmdLists[0], data.CmdListsCount)) {
        if (std::string_view(list->_OwnerName).find("timeline region") == std::string_view::npos) continue;
        for (const ImDrawVert& vertex : list->VtxBuffer)
            hash =
                hash * 31 + vertex.col + static_cast<std::size_t>(std::lround(vertex.pos.x * 7 + vertex.pos.y * 1009));
    }
    return hash;
}

void Driver::hover(ImVec2 point) {
    interface.push(ui::MouseMoved{point.x, point.y});
    settle();
}

void Driver::click(ImVec2 point, int times) {
    hover(point);
    interface.frame(1);  // long enough after the last click not to be its second half
    for (int count = 0; count < 2 * times; ++count)
        interface.push(ui::ButtonChanged{ui::MouseButton::Left, count % 2 == 0});
    settle();
}

void Driver::choose(std::string_view menu, std::string_view item) {
    click(menu);
    click(item, "menu");
}

void Driver::drag(ImVec2 from, ImVec2 to) {
    hover(from);
    interface.frame(1);
    interface.push(ui::ButtonChanged{ui::MouseButton::Left, true});
    interface.push(ui::MouseMoved{to.x, to.y});
    interface.push(ui::ButtonChanged{ui::MouseButton::Left, false});
    settle();
}

void Driver::wheel(float x, float y) {
    interface.push(ui::WheelTurned{x, y});
    settle();
}

void Driver::hold(ui::Key key, bool down) { interface.push(ui::KeyChanged{key, down}); }

void Driver::press(ui::Key key) {
    hold(key, true);
    hold(key, false);
    settle();
}

void Driver::pressWithControl(char letter, bool andShift) {
    hold(ui::Key::Control, true);
    hold(ui::Key::Shift, andShift);
    press(ui::letterKey(letter));
    hold(ui::Key::Shift, false);
    hold(ui::Key::Control, false);
}

void Driver::rightClick(ImVec2 point) {
    hover(point);
    for (const bool down : {true, false}) interface.push(ui::ButtonChanged{ui::MouseButton::Right, down});
    settle();
}

void Driver::type(std::u32string_view text) {
    for (const char32_t character : text) interface.push(ui::CharacterTyped{character});
    settle();
}

ui::Viewport Driver::view() {
    const ui::Rect area = find("timeline");
    return {session().camera.window(), area.min.x, area.width()};
}

std::string Driver::selectedName() {
    const Trace& trace = *session().trace;
    return std::string(session().selection.zone ? trace.name(trace.zone(*session().selection.zone).facts.site) : "");
}

}  // namespace zs::test
