// The interface on a capture that has everything: frames, scheduling, samples, locks, memory and a GPU.
#include "core/analysis/samples.h"
#include "tests/support/driver.h"
#include "tests/support/tracy_file.h"

using namespace zs;
using namespace zs::test;

namespace {

struct Demo : Driver {
    Demo() {
        screen = {{1600, 2400}};
        open("tests/data/tracy/toygame-0.14.0.tracy");
    }

    const Trace& trace() { return *session().trace; }
    void show(TimeRange range) {
        session().camera.frame(range);
        settle();
    }
    void select(std::string_view name) {
        session().goTo(zoneNamed(trace(), name));
        click("Details tab");
    }
    /// Moves the pointer down from a label, at the middle of the view, until a tooltip shows `wanted`.
    bool tooltipBelow(const ui::Rect& label, std::string_view wanted) {
        for (int down = 0; down < 60 && !shows(wanted); down += 2)
            hover({find("timeline").center().x, label.min.y + static_cast<float>(down)});
        return shows(wanted);
    }
};

}  // namespace

TEST_CASE("each switch in Options changes what a capture's timeline draws") {
    Demo ui;
    ui.click("Worst");
    ui.choose("Analyse", "Options");
    ui.hover(ui.find("Options tab").center());
    for (const char* option :
         {"Draw zones", "Draw plots", "Draw empty labels", "Draw context switches", "Darken inactive threads",
          "Draw CPU data", "Draw CPU usage graph", "Draw stack samples", "Draw samples as zones", "Draw locks",
          "Only contended", "Draw GPU zones", "Draw frame bars", "Draw frame targets", "Physics tick"}) {
        INFO(std::string(option));
        const std::size_t before = ui.picture();
        ui.click(option);
        CHECK(ui.picture() != before);
        ui.click(option);
        CHECK(ui.picture() == before);
    }
    const std::size_t before = ui.picture();
    ui.click("Target frames a second");
    ui.type(U"20");
    CHECK(ui.picture() != before);
}

TEST_CASE("frames are reached by button, key, click and drag, and show their image") {
    Demo ui;
    ui.click("Worst");
    CHECK(ui.shows("Frame 78 · 532.1 ms"));
    const Strip& frames = ui.trace().frameSets[0].frames;
    const auto inMiddle = [&] { return frames.at(ui.view().timeAt(ui.find("timeline").center().x)); };
    ui.press(ui::letterKey('N'));
    CHECK(inMiddle() == 79U);
    ui.click("Previous frame (P)");
    ui.press(ui::letterKey('P'));
    CHECK(inMiddle() == 77U);

    const ui::Rect bars = ui.find("frame bars");
    const auto barOf = [&](int frame) {
        return ImVec2(bars.min.x + bars.width() * (static_cast<float>(frame) + 0.5F) / 122, bars.center().y);
    };
    ui.click(barOf(16));
    CHECK(inMiddle() == 16U);
    CHECK(ui.shows("picture"));
    ui.drag(barOf(20), barOf(30));
    CHECK(ui.view().range().contains({frames.range(20).start, frames.range(30).end}));
    CHECK_FALSE(ui.view().range().contains(frames.range(18)));
}

TEST_CASE("any zone can stand for frames in a trace that has none") {
    Driver ui;
    ui.open("tests/data/lmflow.json.gz");
    CHECK_FALSE(ui.shows("frame bars"));
    ui.session().selection.zone = zoneNamed(*ui.session().trace, "detect");
    ui.click("Details tab");
    ui.click("As frames");
    ui.click("Worst");
    CHECK(ui.mentions(" · 4.42 ms"));
}

TEST_CASE("hovering tells why a thread waited, what a sample was in, and who held a lock") {
    Demo ui;
    const TrackId mainId = ui.trace().lane(zoneNamed(ui.trace(), "Game loop").lane).track();
    const Track& main = ui.trace().track(mainId);
    std::size_t run = 300;
    while (main.schedule[run].waker == SystemThreadId::None) ++run;
    ui.show({main.schedule[run - 1].time.end, main.schedule[run].ready()});
    CHECK(ui.tooltipBelow(ui.all("Main thread", "timeline").back(), "Woken by"));
    CHECK(ui.after("Reason") == "Sleeping (S)");
    CHECK(ui.session().pointedThread != SystemThreadId::None);
    CHECK(ui.trace().systemThreads[raw(ui.session().pointedThread)].tid == 99);

    const Nanos sample = ui.trace().timedSamples(main)->samples[200].time;
    ui.show({sample - 1000, sample + 1000});
    CHECK(ui.tooltipBelow(ui.all("Main thread", "timeline").back(), "Stack sample"));
    CHECK(ui.shows("main"));

    const Lock& lock = *std::ranges::find(ui.trace().locks, true, &Lock::shared);
    const Strip& states = std::ranges::find(lock.users, mainId, &LockUser::thread)->contention;
    ui.show(states.range(states.lane().longestOf(0, states.size())));
    CHECK(ui.tooltipBelow(ui.find("\uf023 World state lock"), "Blocked by"));
    CHECK(ui.after("Blocked by").starts_with("Worker"));
}

TEST_CASE("Statistics and the call tree count the set of samples that is chosen") {
    Demo ui;
    const Trace& trace = ui.trace();
    const auto waits =
        static_cast<SampleSetId>(std::ranges::find(trace.sampleSets, SampleSet::waits()) - trace.sampleSets.begin());
    const SampledFunction top = sampledFunctions(trace, waits).at(0);
    ui.choose("Analyse", "Statistics");
    ui.click("Samples");
    ui.click("Set of samples");
    ui.click("Waits");
    ui.click(std::string(trace.strings[top.frame.function]));
    CHECK(ui.shows("Callers"));
    CHECK(ui.shows(formatCount(static_cast<std::uint64_t>(top.selfWeight)), "tree"));
}

TEST_CASE("one thread's samples are shown as zones from its heading") {
    Demo ui;
    const Nanos sample =
        ui.trace().track(ui.trace().lane(zoneNamed(ui.trace(), "Game loop").lane).track()).samples[0].samples[200].time;
    ui.show({sample, sample + 2'000'000});
    CHECK_FALSE(ui.shows("main", "timeline"));
    ui.hover(ui.all("Main thread", "timeline").back().center());
    ui.click("show samples as zones");
    CHECK(ui.shows("main", "timeline"));
}

TEST_CASE("the zone panel has the source, stack, cores, waits, messages and allocations, and a GPU zone's origin") {
    Demo ui;
    ui.select("Load asset");
    CHECK(ui.after("Text").starts_with("textures/rock_00.png"));
    CHECK(ui.shows("engine::LoadAsset()"));
    CHECK(ui.mentions("ZoneScopedNS(\"Load asset\", 8);"));
    ui.select("Collect garbage");
    CHECK(ui.after("Running") == "205.6 ms");
    CHECK(ui.shows("Cores"));
    CHECK(ui.mentions("Off the CPU ("));
    CHECK(ui.shows("Messages (1)"));
    ui.select("Allocate");
    CHECK(ui.shows("Allocations (6)"));
    ui.select("Shadow pass");
    CHECK(ui.after("Issued in") == "Render");
    CHECK(ui.shows("flow arrow"));
}

TEST_CASE("Find zone groups a capture by label, text and call stack") {
    Demo ui;
    ui.pressWithControl('F', true);
    ui.type(U"Draw");
    ui.click("Group by:");
    ui.click("Zone name");
    CHECK(ui.after("绘制界面") == "120");
    ui.click("Group by:");
    ui.click("User text");
    CHECK(ui.after("200 [0xc8]") == "120");
    ui.pressWithControl('F', true);
    ui.type(U"Load asset");
    ui.click("Group by:");
    ui.click("Call stack");
    CHECK(ui.mentions("engine::LoadAsset(int) ← engine::Update(int)"));
    CHECK_FALSE(ui.mentions("tracy::"));
}

TEST_CASE("the drawer filters by severity, counts samples, GPU zones and locks, and lists leaks") {
    Demo ui;
    ui.pressWithControl('M');
    CHECK(ui.shows("29 of 54 messages"));
    ui.click("Severity");
    ui.click("Errors and up");
    CHECK(ui.shows("1 of 54 messages"));
    ui.choose("Analyse", "Statistics");
    ui.click("Samples");
    CHECK(ui.shows("515"));
    ui.click("Locks");
    CHECK(ui.shows("2 locks"));
    ui.click("GPU");
    CHECK(ui.shows("101.9 ms"));
    ui.choose("Analyse", "Memory");
    CHECK(ui.shows("4 allocations · 3.91 KiB"));
    ui.click("By call stack");
    CHECK(ui.after("main") == "4");
    ui.click("Pool");
    ui.click("Particle pool");
    CHECK(ui.shows("20 allocations · 1.25 KiB"));
}

TEST_CASE("Info has the program, the host and the frame times, and opens by itself on a crash") {
    Demo ui;
    ui.choose("Analyse", "Info");
    CHECK(ui.after("Program") == "toygame");
    CHECK(ui.after("Max") == "532.1 ms");
    ui.click("Close the side panel");
    ui.openText(packTracy(TracyFile().body()));
    CHECK(ui.after("The program crashed") == "SIGSEGV");
    CHECK(ui.shows("Crash", "timeline"));
}
