#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "ui/interface.h"
#include "ui/panels/links.h"
#include "ui/widgets/probe.h"

// What the benchmarks of the interface share.
namespace zs::bench {

using Clock = std::chrono::steady_clock;
inline const ui::Interface::Screen kScreen{{1920, 1080}};

inline double millisecondsSince(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

template <class Work>
double millisecondsOf(Work work) {
    const auto start = Clock::now();
    work();
    return millisecondsSince(start);
}

inline double percentile(std::vector<double> values, std::size_t percent) {
    std::ranges::sort(values);
    return values[std::min(values.size() - 1, values.size() * percent / 100)];
}

inline void buildFrame(ui::Interface& interface) {
    interface.prepare(kScreen);
    interface.frame(1);
}

inline void settle(ui::Interface& interface) {
    do {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        buildFrame(interface);
    } while (interface.wantsFrame() || interface.busy());
}

inline bool meets(std::string_view result, bool met, std::string_view target) {
    fmt::print("{} (target: {}): {}\n", result, target, met ? "met" : "MISSED");
    return met;
}

}  // namespace zs::bench
