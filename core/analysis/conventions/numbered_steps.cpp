// A loop whose turns are zones with a running number, as PyTorch's steps are.
#include <absl/strings/ascii.h>

#include "core/analysis/conventions/producers.h"
#include "core/analysis/frames.h"
#include "core/base/numbers.h"
#include "core/model/labels.h"

namespace zs::conventions {
namespace {

std::string_view beforeNumber(std::string_view name) { return name.substr(0, name.find_last_not_of("0123456789") + 1); }

bool namesAStep(std::string_view name) {
    const std::string_view stem = beforeNumber(name);
    if (name.size() > 60 || stem.size() == name.size() || name.starts_with("Choreographer")) return false;
    const std::string word = absl::AsciiStrToLower(std::string(stem.substr(0, stem.find_last_not_of(" #_-") + 1)));
    return std::ranges::any_of(std::array{"step", "frame", "iteration", "epoch", "batch", "tick"},
                               [&](const char* end) { return word.ends_with(end); });
}

}  // namespace

void addNumberedSteps(const Trace& trace, Conventions& out, const std::stop_token& stop) {
    std::map<std::pair<TrackId, std::string_view>, std::vector<FrameFacts>> loops;
    for (const ZoneId zone : zonesNamed(trace, namesAStep, stop)) {
        const TrackId thread = trace.trackOf(zone);
        if (trace.track(thread).kind == TrackKind::Thread)
            loops[{thread, beforeNumber(trace.nameOf(zone))}].push_back(
                {.time = trace.zone(zone).range(), .title = std::string(trace.nameOf(zone)), .thread = thread});
    }
    // For each process, the loop with the most turns.
    std::map<ProcessId, std::vector<FrameFacts>> best;
    for (auto& [key, steps] : loops) {
        std::set<std::string_view> names;
        for (const FrameFacts& step : steps) names.insert(step.title);
        const bool runs = names.size() == steps.size() && (steps.size() > 1 || key.second == "ProfilerStep#");
        if (runs && steps.size() > best[trace.track(key.first).process].size())
            best[trace.track(key.first).process] = std::move(steps);
    }
    for (auto& [process, steps] : best) {
        const std::string first = steps.front().title;
        const std::string stem(beforeNumber(first));
        const std::int64_t number = parseWhole<std::uint32_t>(first.substr(stem.size())).value_or(1);
        const bool countsOn = steps.back().title == stem + std::to_string(number + std::ssize(steps) - 1);
        out.frames.push_back(frameSetOf(best.size() > 1 ? stem + "N · " + processName(trace, process) : stem + "N",
                                        std::move(steps), countsOn ? number : 1));
    }
}

}  // namespace zs::conventions
