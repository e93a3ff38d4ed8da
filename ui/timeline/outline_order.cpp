#include "ui/timeline/outline_order.h"

#include <algorithm>
#include <numeric>

namespace zs::ui {
namespace {

Nanos runningTimeOf(const Track& thread) { return thread.schedule.runningTime(kAllTime).value_or(0); }

void sort(const Trace& trace, OutlineContents& contents) {
    std::ranges::stable_sort(contents.leading, {}, [&](TrackId id) {
        return std::pair(trace.track(id).kind != TrackKind::Sections, trace.track(id).kind);
    });
    std::ranges::stable_sort(contents.threads, {}, [&](TrackId id) {
        const Track& track = trace.track(id);
        const int emptiness = track.zoneCount > 0 ? 0 : track.messages.empty() ? 2 : 1;
        // Writers that have no real ids count from 0 or 1, and then an equal pid means nothing.
        const bool isMain = track.isMain || (track.tid == trace.process(track.process).pid && track.tid.number > 1);
        return std::tuple(emptiness, track.sortIndex, !isMain, emptiness > 0 ? -runningTimeOf(track) : 0,
                          track.tid.isText, track.tid.number, trace.strings[track.tid.text]);
    });
    std::ranges::stable_sort(contents.others, {}, [&](TrackId id) {
        return std::pair(trace.track(id).sortIndex, trace.strings[trace.track(id).name]);
    });
}

}  // namespace

OutlineOrder::OutlineOrder(const Trace& trace)
    : processes(trace.processes.size()), ofProcess(trace.processes.size()), ofTrack(trace.tracks.size()) {
    const auto holder = [&](ProcessId process, TrackId parent) -> OutlineContents& {
        return parent == TrackId::None ? ofProcess[raw(process)] : ofTrack[raw(parent)];
    };
    for (std::uint32_t index = 0; index < trace.counters.size(); ++index) {
        const Counter& counter = trace.counters[index];
        if (!counter.cpu) holder(counter.process, counter.parent).counters.push_back(index);
    }
    for (std::uint32_t index = 0; index < trace.tracks.size(); ++index) {
        const Track& track = trace.tracks[index];
        if (track.kind == TrackKind::Sampled) continue;
        OutlineContents& contents = holder(track.process, track.parent);
        const bool isOther = track.kind == TrackKind::Async || track.kind == TrackKind::Custom;
        (track.kind == TrackKind::Thread ? contents.threads
         : isOther                       ? contents.others
                                         : contents.leading)
            .push_back(TrackId{index});
        ofProcess[raw(track.process)].zones += track.zoneCount;
        ofProcess[raw(track.process)].running =
            addDurations(ofProcess[raw(track.process)].running, runningTimeOf(track));
    }
    // A recording of a whole system lists thousands of threads that did nothing.
    const auto didNothing = [&](TrackId id) {
        const Track& track = trace.track(id);
        return track.zoneCount == 0 && track.messages.empty() && track.schedule.empty() && track.samples.empty() &&
               ofTrack[raw(id)].empty();
    };
    for (OutlineContents& contents : ofProcess) {
        if (trace.info.wholeSystem) std::erase_if(contents.threads, didNothing);
        sort(trace, contents);
    }
    for (OutlineContents& contents : ofTrack) sort(trace, contents);

    std::iota(processes.begin(), processes.end(), 0);
    std::ranges::stable_sort(processes, {}, [&](std::uint32_t index) {
        const Process& process = trace.processes[index];
        const OutlineContents& contents = ofProcess[index];
        return std::tuple(process.sortIndex, contents.zones == 0, !process.isReal, -contents.running,
                          process.pid.isText, process.pid.number);
    });
}

}  // namespace zs::ui
