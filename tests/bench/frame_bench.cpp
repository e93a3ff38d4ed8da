// The time to build one 1920×1080 frame of the real interface (layout and draw lists, no GL) on a small trace and
// on one a hundred times its size, at every zoom. Each follows one at another zoom, so nothing is left to reuse.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/units.h"
#include "tests/bench/driving.h"
#include "tests/bench/generated_trace.h"

namespace {

using namespace zs;

std::shared_ptr<const Trace> generate(std::int64_t zones) {
    return std::make_shared<const Trace>(bench::generatedTrace(zones, 1));
}

/// The median, in milliseconds. A span longer than the trace shows all of it.
double frameTime(ui::Interface& interface, const std::shared_ptr<const Trace>& trace, Nanos span) {
    constexpr int kFrames = 21;
    interface.workspace().show(trace, "benchmark");
    bench::settle(interface);

    span = std::min(span, trace->bounds.length());
    ui::Camera& camera = interface.workspace().session->camera;
    std::vector<double> times;
    for (int frame = 0; frame < kFrames; ++frame) {
        const Nanos start = trace->bounds.start + (trace->bounds.length() - span) / kFrames * (frame * 8 % kFrames);
        camera.frame({start, start + 10}, 0);
        camera.arrive();
        bench::buildFrame(interface);
        camera.frame({start, start + span}, 0);
        camera.arrive();
        times.push_back(bench::millisecondsOf([&] { bench::buildFrame(interface); }));
    }
    return bench::percentile(times, 50);
}

std::shared_ptr<const Trace> generateMessages(std::int64_t count) {
    TraceBuilder builder;
    const TrackId thread = builder.thread(builder.process({}), {});
    const StringId text = builder.intern("texture loaded");
    for (Nanos index = 0; index < count; ++index)
        builder.addMessage({.time = index * 1000, .thread = thread, .text = text});
    return std::make_shared<const Trace>(builder.finish({}));
}

void compareMessageCounts() {
    ui::Interface interface({}, {});
    interface.workspace().panels.open("messages");
    const double few = frameTime(interface, generateMessages(10'000), kTimeLimit);
    const double many = frameTime(interface, generateMessages(10'000'000), kTimeLimit);
    fmt::print("With Messages open: {:.2f} ms for 10,000 messages, {:.2f} ms for 10,000,000\n", few, many);
}

bool compareSizes() {
    const auto small = generate(500'000);
    const auto large = generate(50'000'000);
    ui::Interface interface({}, {});
    interface.workspace().settings.side.panel = interface.workspace().settings.drawer.panel = "";

    fmt::print("Building a 1920×1080 frame (target: at most 2 times as long for 100 times the zones)\n");
    fmt::print("The small trace lasts {}; for longer spans, all of it is shown.\n",
               formatDuration(small->bounds.length()));
    fmt::print("{:>10} {:>12} {:>12} {:>6}\n", "span", "500,000", "50,000,000", "ratio");
    double worst = 0;
    for (Nanos span = large->bounds.length(); span >= 10; span /= span > 1'000'000 ? 2 : 8) {
        // The two take turns and the best of each counts, so that a busy moment on the machine favours neither.
        double few = HUGE_VAL;
        double many = HUGE_VAL;
        for (int turn = 0; turn < 5; ++turn) {
            few = std::min(few, frameTime(interface, small, span));
            many = std::min(many, frameTime(interface, large, span));
        }
        worst = std::max(worst, many / few);
        fmt::print("{:>10} {:>9.2f} ms {:>9.2f} ms {:>6.2f}\n", formatDuration(span), few, many, many / few);
    }
    fmt::print("Worst ratio {:.2f}: {}\n", worst, worst <= 2 ? "met" : "MISSED");
    return worst <= 2;
}

}  // namespace

int main() {
    try {
        const bool met = compareSizes();
        compareMessageCounts();
        return met ? 0 : 1;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
