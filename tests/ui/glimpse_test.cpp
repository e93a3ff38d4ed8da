#include "tests/support/driver.h"

using namespace zs;
using namespace zs::test;

TEST_CASE("a load that is slow shows ever longer starts of its file, and one that is half done shows none") {
    const TempFolder folder;
    std::string text = "[";
    for (int index = 0; index < 60'000; ++index) text += zoneEvent("step", index * 10, 5);
    const FileSet files{{{folder.write("large.json", text)}}};
    ui::Workers workers([] {});
    Progress progress;
    Progress::begin(&progress, Progress::Stage::Reading, text.size());

    ui::Glimpses glimpses(std::chrono::milliseconds(0));
    std::vector<std::shared_ptr<ui::Session>> parts;
    CHECK(eventually([&] {
        workers.collect();
        if (auto part = glimpses.update(workers, files, progress)) parts.push_back(std::move(part));
        return !parts.empty() && parts.back()->shareOfFile > 0.24;
    }));
    CHECK(parts.size() >= 3);
    for (const auto& part : parts)
        CHECK(static_cast<double>(part->trace->zoneCount) ==
              doctest::Approx(60'000 * part->shareOfFile.value_or(0)).epsilon(0.05));

    progress.done = text.size() * 2 / 3;
    ui::Workers idle([] {});
    ui::Glimpses(std::chrono::milliseconds(0)).update(idle, files, progress);
    CHECK(!idle.busy());
}

TEST_CASE("the start of a file says what it is, cannot be saved, and goes when the load is cancelled") {
    Driver ui;
    const std::string first = "[" + zoneEvent("a", 0, 100);
    ui.openText(first);
    ui.session().shareOfFile = 0.25;
    ui.settle();
    CHECK(ui.mentions("the first 25% of the file"));
    ui.pressWithControl('S');
    CHECK(ui.mentions("save it once it has loaded"));

    ui.interface.workspace().cancelLoad();
    CHECK(ui.interface.workspace().session == nullptr);
}
