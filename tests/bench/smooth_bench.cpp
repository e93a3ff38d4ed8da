// Whether the window stays smooth with very many threads or names, what a dense view costs to draw, and that an idle
// window asks for no frames.
#include <glad/gl.h>

#include "app/gl_renderer.h"
#include "app/offscreen.h"
#include "tests/bench/driving.h"
#include "tests/bench/generated_trace.h"
#include "ui/shell/actions.h"

namespace {

using namespace zs;
using namespace zs::bench;

std::shared_ptr<const Trace> generateFlat(int threads, int names, int zones) {
    TraceBuilder builder;
    for (int index = 0; index < zones; ++index) {
        builder.stage(builder.thread(builder.process({}), {.number = index % threads}),
                      {.time = Nanos{index / threads} * 1000,
                       .duration = 700,
                       .facts = {.site = builder.site(builder.intern(zoneName(index % names)))}});
    }
    return std::make_shared<const Trace>(builder.finish({}));
}

/// The P99 of the frames while the user scrolls, and then types into each field that searches.
double scrollAndSearch(const std::shared_ptr<const Trace>& trace) {
    ui::Interface interface({}, {});
    interface.workspace().show(trace, "benchmark");
    ui::Session& session = *interface.workspace().session;
    session.camera.frame({0, 200'000}, 0);
    settle(interface);
    std::vector<double> times;
    const auto send = [&](const ui::InputEvent& event) {
        interface.push(event);
        do {
            times.push_back(millisecondsOf([&] { buildFrame(interface); }));
            std::this_thread::sleep_for(std::chrono::milliseconds(interface.busy() ? 8 : 0));
        } while (interface.wantsFrame() || interface.busy());
    };
    for (int page = 0; page < 40; ++page) {
        interface.push(ui::KeyChanged{ui::Key::PageDown, true});
        send(ui::KeyChanged{ui::Key::PageDown, false});
    }
    const auto type = [&](std::string_view action, std::string_view text) {
        std::ranges::find(ui::actions(), action, &ui::Action::title)->run(interface.workspace());
        send(ui::MouseMoved{1, 1});
        for (const char letter : text) send(ui::CharacterTyped{static_cast<char32_t>(letter)});
    };
    type("Search everything", "System7::");
    type("Find zone", "System7::");
    type("Filter the tracks", "Thread 7");
    return percentile(times, 99);
}

bool compareCounts() {
    constexpr double kFrameAt60 = 1000.0 / 60;
    const double few = scrollAndSearch(generateFlat(10, 10, 1'000'000));
    const double threads = scrollAndSearch(generateFlat(10'000, 10, 2'000'000));
    const double names = scrollAndSearch(generateFlat(10, 1'000'000, 1'000'000));
    return meets(
        fmt::format("Scrolling and search, frame P99: {:.1f} ms with 10 of each, {:.1f} ms with 10,000 threads, "
                    "{:.1f} ms with 1,000,000 names",
                    few, threads, names),
        std::max(threads, names) < kFrameAt60, "no frame lost at 60 a second");
}

bool measureDrawing() {
    const auto trace = std::make_shared<const Trace>(generatedTrace(5'000'000, 1));
    ui::Interface interface({}, {});
    interface.workspace().show(trace, "benchmark");
    interface.workspace().settings.side.panel = interface.workspace().settings.drawer.panel = "";
    const app::Offscreen picture(1920, 1080);
    app::GlRenderer renderer(interface);
    renderer.build(kScreen, 1);
    settle(interface);
    double worst = 0;
    for (Nanos span = trace->bounds.length() / 2; span > 10'000; span /= 2) {
        std::vector<double> times;
        for (int frame = 0; frame < 15; ++frame) {
            const Nanos start = trace->bounds.start + span / 20 * frame;
            interface.workspace().session->camera.frame({start, start + span}, 0);
            interface.workspace().session->camera.arrive();
            times.push_back(millisecondsOf([&] {
                app::GlRenderer::draw(renderer.build(kScreen, 1));
                glFinish();
            }));
        }
        worst = std::max(worst, percentile(times, 50));
    }
    const std::string device = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    const bool isSoftware = device.starts_with("llvmpipe") || device.starts_with("softpipe");
    const bool met = meets(fmt::format("The densest view on {}: {:.1f} ms a frame", device, worst),
                           worst < (isSoftware ? 1000.0 / 30 : 2), isSoftware ? "33 ms" : "2 ms");
    settle(interface);
    std::this_thread::sleep_for(std::chrono::seconds(1));
    return meets("An idle window", !interface.wantsFrame() && !interface.busy(), "asks for no frame") && met;
}

}  // namespace

int main() {
    try {
        const bool countsMet = compareCounts();
        return measureDrawing() && countsMet ? 0 : 1;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
