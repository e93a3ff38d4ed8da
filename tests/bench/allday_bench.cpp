// Whether the window is as smooth and as small after many minutes of a real client as in the first. Linux only.
#include <fstream>

#include "core/base/numbers.h"
#include "tests/bench/driving.h"

namespace {

using namespace zs;
using namespace zs::bench;

struct Minute {
    std::vector<double> frames;
    std::vector<double> lags;
    double megabytes = 0;  ///< The most that was not file-backed.
    double disk = 0;  ///< The most, in megabytes.
};

double anonymousMegabytes() {
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word;) {
        if (word == "RssAnon:") status >> kilobytes;
    }
    return kilobytes * 1024 / 1e6;
}

/// tracy_load begins each message with the time at which it wrote it.
double lagOf(const Trace& trace) {
    const std::string_view text = trace.messages.empty() ? "" : trace.strings[trace.messages.back().text];
    const std::optional<std::int64_t> written = parseWhole<std::int64_t>(text.substr(0, text.find(' ')));
    return written ? millisecondsSince(Clock::time_point(Clock::duration(*written))) : 0;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 5) throw std::runtime_error("usage: allday_bench ADDRESS FOLDER MINUTES SECONDS_TO_KEEP");
    const std::filesystem::path folder = argv[2];
    const Nanos keep = std::stoi(argv[4]) * Nanos{1'000'000'000};
    const auto freeAtFirst = static_cast<double>(std::filesystem::space(folder).available);
    ui::Interface interface({}, {});
    ui::Workspace& workspace = interface.workspace();
    workspace.captures.folder = folder;
    workspace.connect(live::Address::parse(argv[1]));
    workspace.connecting->control().setFlight({.keep = keep});
    workspace.panels.open("statistics");
    for (const auto start = Clock::now(); !workspace.session; buildFrame(interface)) {
        if (millisecondsSince(start) > 10'000) throw std::runtime_error("no program answered");
    }
    ui::findText(workspace.context(), "Physics");

    std::vector<Minute> minutes(std::stoul(argv[3]));
    for (Minute& minute : minutes) {
        for (const auto start = Clock::now(); millisecondsSince(start) < 60'000;) {
            const auto due = Clock::now() + std::chrono::microseconds(16'667);
            minute.frames.push_back(millisecondsOf([&] {
                interface.prepare(kScreen);
                interface.frame(1.0F / 60);
            }));
            minute.lags.push_back(lagOf(*workspace.session->trace));
            minute.megabytes = std::max(minute.megabytes, anonymousMegabytes());
            minute.disk = std::max(minute.disk,
                                   (freeAtFirst - static_cast<double>(std::filesystem::space(folder).available)) / 1e6);
            std::this_thread::sleep_until(due);
        }
        const Trace& trace = *workspace.session->trace;
        const double seconds = static_cast<double>(trace.known().length()) / 1e9;
        const auto rate = [&](std::uint64_t count) { return static_cast<double>(count) / seconds; };
        fmt::print(
            "minute {:2}: frame P99 {:4.1f} ms, P99 {:4.0f} ms behind, {:4.0f} MB, {:5.0f} MB of disk; a second has "
            "{:.0f} zones, "
            "{:.0f} allocations, {:.0f} messages, {:.0f} samples\n",
            &minute - minutes.data() + 1, percentile(minute.frames, 99), percentile(minute.lags, 99), minute.megabytes,
            minute.disk, rate(trace.zoneCount), rate(trace.allocationCount()), rate(trace.messages.size()),
            rate(trace.sampleCount()));
        std::fflush(stdout);
    }
    const bool isSmooth = std::ranges::all_of(minutes, [](const Minute& minute) {
        return percentile(minute.frames, 99) < 16.7 && percentile(minute.lags, 99) < 500 && minute.megabytes < 1000;
    });
    bool met = meets("Every minute", isSmooth, "16.7 ms, 500 ms, and 1 GB that is not file-backed");
    if (keep > 0) {
        const double memory = minutes.back().megabytes / minutes.at(1).megabytes;
        const double disk = minutes.back().disk / minutes[1].disk;
        met = meets(fmt::format("The last minute has {:.2f} times the memory of the second, and {:.2f} times the disk",
                                memory, disk),
                    memory < 1.2 && disk < 1.2, "flat") &&
              met;
    }
    return met ? 0 : 1;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
