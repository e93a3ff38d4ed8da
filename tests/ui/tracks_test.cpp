#include <fmt/core.h>

#include "tests/support/driver.h"

using namespace zs;
using namespace zs::test;
using ui::Key;

namespace {

/// Thread N is `worker-N`, with a zone `job N` and `part N` inside it.
std::string workers(int count) {
    std::string text = "[";
    for (int tid = 1; tid <= count; ++tid) {
        text +=
            fmt::format(R"({{"name":"thread_name","ph":"M","pid":1,"tid":{0},"args":{{"name":"worker-{0}"}}}},)", tid) +
            zoneEvent(fmt::format("job {}", tid), 0, 1000, tid) + zoneEvent(fmt::format("part {}", tid), 100, 300, tid);
    }
    return text;
}

void chooseFor(Driver& ui, std::string_view zone, std::string_view item) {
    ui.rightClick(ui.find(zone, "timeline").center());
    ui.click(item);
}

}  // namespace

TEST_CASE("tracks are filtered by name, and hidden in bulk") {
    Driver ui;
    ui.openText(workers(300));
    CHECK(!ui.shows("job 250", "timeline"));
    ui.pressWithControl('L');
    ui.type(U"worker-25 -251");
    CHECK(ui.shows("job 250", "timeline"));
    CHECK(!ui.shows("job 251", "timeline"));
    CHECK(!ui.shows("job 1", "timeline"));
    ui.click("Hide these");
    CHECK(!ui.shows("job 250", "timeline"));
    ui.click("Some tracks are hidden; show all");
    CHECK(ui.shows("job 1", "timeline"));
    chooseFor(ui, "job 3", "Hide all others");
    CHECK(ui.shows("job 3", "timeline"));
    CHECK(!ui.shows("job 2", "timeline"));
}

TEST_CASE("a pinned track stays while the others scroll, and tracks can be put in another order") {
    Driver ui;
    ui.openText(workers(100));
    const auto top = [&](std::string_view zone) { return ui.find(zone, "timeline").min.y; };
    chooseFor(ui, "job 3", "Move to the start");
    CHECK(top("job 3") < top("job 1"));
    chooseFor(ui, "job 1", "Move down");
    CHECK(top("job 2") < top("job 1"));
    chooseFor(ui, "job 4", "Pin to the top");
    const float pinned = top("job 4");
    CHECK(pinned < top("job 3"));
    ui.press(Key::PageDown);
    CHECK(!ui.shows("job 3", "timeline"));
    CHECK(top("job 4") == pinned);
}

TEST_CASE("a depth limit hides deeper rows until one of their zones is gone to") {
    Driver ui;
    ui.interface.workspace().settings.timeline.depthLimit = 1;
    ui.openText(workers(2));
    CHECK(!ui.shows("part 1", "timeline"));
    ui.click("job 1", "timeline");
    ui.press(Key::Down);
    CHECK(ui.shows("part 1", "timeline"));
    CHECK(!ui.shows("part 2", "timeline"));
}

TEST_CASE("a counter is resized by its lower edge") {
    Driver ui;
    ui.openText(workers(1) + R"({"name":"heap","ph":"C","ts":10,"pid":1,"args":{"bytes":2048}},)"
                             R"({"name":"next","ph":"C","ts":10,"pid":1,"args":{"bytes":1}},)");
    const std::vector<ui::OutlineNode>& nodes = ui.session().outline.nodes();
    const std::string next = nodes.back().title;
    const float before = ui.find(next, "timeline").min.y;
    float edge = before;
    for (; edge > before - 20 && ImGui::GetMouseCursor() != ImGuiMouseCursor_ResizeNS;) ui.hover({600, --edge});
    ui.drag({600, edge}, {600, edge + 60});
    CHECK(ui.find(next, "timeline").min.y == before + 60);
}

TEST_CASE("with empty labels drawn, rows keep their places while the view pans") {
    Driver ui;
    ui.interface.workspace().settings.timeline.drawEmptyLanes = true;
    ui.openText(workers(1) + zoneEvent("long", 0, 100'000, 2));
    const float top = ui.find("long", "timeline").min.y;
    ui.hover({1000, 400});
    ui.wheel(0, 5);
    REQUIRE(ui.session().camera.window().range().start > 1'000'000);
    CHECK(ui.find("long", "timeline").min.y == top);
}
