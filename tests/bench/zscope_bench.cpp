// Compares a large .zscope file with a small one in the real interface (layout and draw lists, no GL): the time to the
// first frame, a scripted pan and zoom, Statistics, and Find zone.
#include <fmt/core.h>

#include <cmath>

#include "core/analysis/find.h"
#include "core/analysis/statistics.h"
#include "tests/bench/driving.h"

namespace {

using namespace zs;
using namespace zs::bench;

/// From a new interface to the first frame that shows the zones.
double firstFrame(const std::string& file) {
    return millisecondsOf([&] {
        ui::Interface interface({}, {});
        interface.workspace().open(file);
        while (!interface.workspace().session) {
            buildFrame(interface);
            if (!interface.workspace().notice.empty()) throw Error(interface.workspace().notice);
        }
        buildFrame(interface);
    });
}

/// Zooms from the whole trace to 30 ns and back at three places, panning all the while.
std::vector<double> panAndZoom(ui::Interface& interface, const std::shared_ptr<const Trace>& trace) {
    constexpr int kSteps = 300;
    interface.workspace().show(trace, "benchmark");
    settle(interface);
    const auto whole = static_cast<double>(trace->bounds.length());
    std::vector<double> times;
    for (const double place : {0.2, 0.55, 0.8}) {
        for (int step = -kSteps; step < kSteps; ++step) {
            const double span = 30 * std::pow(whole / 30, std::abs(step) / double{kSteps});
            const Nanos start =
                trace->bounds.start + static_cast<Nanos>((whole - span) * place + span * std::sin(step / 9.0) / 3);
            ui::Camera& camera = interface.workspace().session->camera;
            camera.frame({start, start + static_cast<Nanos>(span)}, 0);
            camera.arrive();
            times.push_back(millisecondsOf([&] { buildFrame(interface); }));
        }
    }
    return times;
}

bool compareFrames(const std::string& smallFile, const std::string& largeFile) {
    std::array<std::vector<double>, 2> first;
    for (int turn = 0; turn < 10; ++turn) first[turn % 2].push_back(firstFrame(turn % 2 == 0 ? smallFile : largeFile));
    const double few = percentile(first[0], 50);
    const double many = percentile(first[1], 50);
    bool met = meets(fmt::format("First frame: {:.0f} ms against {:.0f} ms, {:.2f} times", many, few, many / few),
                     many <= 3 * few, "3");

    const std::array traces{std::make_shared<const Trace>(loadTraceFile(smallFile)),
                            std::make_shared<const Trace>(loadTraceFile(largeFile))};
    ui::Interface interface({}, {});
    interface.workspace().settings.side.panel = interface.workspace().settings.drawer.panel = "";
    std::array<std::vector<double>, 2> slowest;
    for (int turn = 0; turn < 12; ++turn) {
        const double p99 = percentile(panAndZoom(interface, traces[turn % 2]), 99);
        if (turn >= 2) slowest[turn % 2].push_back(p99);
    }
    const double small = percentile(slowest[0], 50);
    const double large = percentile(slowest[1], 50);
    met &= meets(fmt::format("Frame P99: {:.2f} ms against {:.2f} ms, {:.2f} times", large, small, large / small),
                 large <= 2 * small && large < 4, "2, and 4 ms");
    return met;
}

/// On the name whose count is nearest above ten million, or else the commonest.
bool measureFind(const std::string& file) {
    const auto trace = std::make_shared<const Trace>(loadTraceFile(file));
    Statistics statistics;
    fmt::print("Statistics for the whole trace: {:.2f} ms\n",
               millisecondsOf([&] { statistics = computeStatistics(*trace); }));
    std::ranges::sort(statistics.sites, {}, &SiteStatistics::count);
    const auto row = std::min(std::ranges::lower_bound(statistics.sites, 10'000'000U, {}, &SiteStatistics::count),
                              statistics.sites.end() - 1);

    ui::Interface interface({}, {});
    interface.workspace().show(trace, "benchmark");
    settle(interface);
    ui::Probe probe;
    const auto shows = [&](std::string_view start) {
        return std::ranges::any_of(probe.items,
                                   [&](const ui::Probe::Item& item) { return item.text.starts_with(start); });
    };
    ui::findSite(interface.workspace().context(), row->site);
    interface.workspace().settings.drawer.panel = "";
    std::optional<double> sampled;
    std::optional<double> exact;
    std::optional<double> page;
    std::optional<double> listed;
    std::vector<double> frames;
    for (const auto start = Clock::now(); !listed; std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
        probe.items.clear();
        frames.push_back(millisecondsOf([&] { buildFrame(interface); }));
        if (!sampled && shows("Log time")) sampled = millisecondsSince(start);
        if (!exact && shows("P90")) exact = millisecondsSince(start);
        if (!page && shows("Start")) page = millisecondsSince(start);
        if (!listed && shows("Group by")) listed = millisecondsSince(start);
        if (millisecondsSince(start) > 60'000) throw Error("Find zone gave no answer");
    }
    return meets(fmt::format("Find zone, {} zones: a histogram in {:.0f} ms, exact in {:.0f} ms, the first page in "
                             "{:.0f} ms, all listed in {:.0f} ms; the "
                             "longest frame {:.0f} ms",
                             row->count, sampled.value_or(*exact), *exact, page.value_or(NAN), listed.value_or(NAN),
                             percentile(frames, 100)),
                 sampled <= 100 && exact <= 1000 && page && *page <= 100, "100 ms, 1 s and 100 ms");
}

}  // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 3) throw Error("usage: zscope_bench SMALL.zscope LARGE.zscope");
        const bool framesMet = compareFrames(argv[1], argv[2]);
        return measureFind(argv[2]) && framesMet ? 0 : 1;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
