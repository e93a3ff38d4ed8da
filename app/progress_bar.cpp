#include "app/progress_bar.h"

#include <fmt/core.h>

#include "core/base/units.h"
#include "core/io/task.h"

namespace zs::app {

void runWithProgress(Console& console, const std::function<void(Progress*)>& work) {
    constexpr std::uint64_t kWidth = 30;
    if (!console.errIsTerminal) return work(nullptr);
    Progress progress;
    Task working(Priority::Normal, [&](const std::stop_token&) { work(&progress); });
    while (!working.waitFor(std::chrono::milliseconds(150))) {
        const std::uint64_t done = progress.done;
        const std::uint64_t total = progress.total;
        console.err << "\r\x1b[K" << progress.verb();
        if (total > 0)
            console.err << fmt::format(" [{:<{}}]", std::string(std::min(kWidth, done * kWidth / total), '#'), kWidth);
        console.err << (done > 0 ? " " + formatBytes(done) : "") << std::flush;
    }
    console.err << "\r\x1b[K";
    working.wait();
}

}  // namespace zs::app
