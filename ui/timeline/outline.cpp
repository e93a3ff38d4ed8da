#include "ui/timeline/outline.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/model/labels.h"

namespace zs::ui {
namespace {

using Kind = OutlineNode::Kind;

/// More async tracks than this start folded, so that they do not bury the next process.
constexpr std::size_t kFewAsyncTracks = 4;

/// With more threads than this, counters go above them, where they will be found.
constexpr std::size_t kManyThreads = 24;

std::string joined(std::initializer_list<std::string> parts) {
    std::string text;
    for (const std::string& part : parts) {
        if (!part.empty()) appendItem(text, " · ", part);
    }
    return text;
}

}  // namespace

Outline::Outline(const Trace& trace) : nodeOfTrack_(trace.tracks.size()) {
    const OutlineOrder order(trace);
    addCpus(trace);
    bool opensNext = trace.zoneCount == 0;
    for (const std::uint32_t index : order.processes) {
        if (order.ofProcess[index].empty()) continue;
        const std::size_t top = nodes_.size();
        addProcess(trace, order, index);
        // Of a whole system, most processes are there only because they were on a core.
        nodes_[top].collapsed =
            trace.info.wholeSystem && order.ofProcess[index].zones == 0 && !std::exchange(opensNext, false);
    }
    firstStates_.assign(nodes_.begin(), nodes_.end());
}

void Outline::addCpus(const Trace& trace) {
    const bool hasCounters =
        std::ranges::any_of(trace.counters, [](const Counter& counter) { return counter.cpu.has_value(); });
    if (trace.cpus.empty() && !hasCounters) return;
    const std::uint32_t top =
        add(Kind::Cpus, std::nullopt, 0, "CPUs", trace.cpus.empty() ? "" : formatCount(trace.cpus.size(), "core"));
    for (const CounterUnit unit : {CounterUnit::Kilohertz, CounterUnit::IdleState}) {
        if (std::ranges::count(trace.counters, unit, &Counter::unit) == 0) continue;
        const bool isIdle = unit == CounterUnit::IdleState;
        const std::uint32_t node = add(Kind::CoreCounters, top, raw(unit), isIdle ? "Idle states" : "Frequency", "");
        nodes_[node].collapsed = isIdle;
    }
}

void Outline::addProcess(const Trace& trace, const OutlineOrder& order, std::uint32_t index) {
    const OutlineContents& contents = order.ofProcess[index];
    const Process& process = trace.processes[index];
    const std::string identity = !process.isReal ? "of no known process"
                                 : process.name == StringId::Empty || identText(trace, process.pid).empty()
                                     ? ""
                                     : "pid " + identText(trace, process.pid);
    const std::uint32_t top =
        add(Kind::Process, std::nullopt, index, processName(trace, static_cast<ProcessId>(index)),
            joined({std::string(trace.strings[process.labels]), identity,
                    contents.threads.empty() ? "" : formatCount(contents.threads.size(), "thread"),
                    trace.info.wholeSystem && contents.running > 0
                        ? formatDuration(contents.running, TimeUnit::Automatic) + " on the cores"
                        : ""}));
    nodes_[top].identity = identText(trace, process.pid);
    const bool countersFirst = contents.threads.size() > kManyThreads && !trace.info.wholeSystem;
    for (const TrackId track : contents.leading) addTrack(trace, order, top, track);
    if (countersFirst) addCounters(trace, top, contents.counters);
    for (const TrackId thread : contents.threads) addTrack(trace, order, top, thread);
    const bool hasThreadZones =
        std::ranges::any_of(contents.threads, [&](TrackId id) { return trace.track(id).zoneCount > 0; });
    addOthers(trace, order, top, contents.others, hasThreadZones);
    if (!countersFirst) addCounters(trace, top, contents.counters);
}

void Outline::addOthers(const Trace& trace, const OutlineOrder& order, std::uint32_t parent,
                        std::span<const TrackId> tracks, bool mayFold) {
    const bool anyAsync =
        std::ranges::any_of(tracks, [&](TrackId id) { return trace.track(id).kind == TrackKind::Async; });
    const bool folds = mayFold && tracks.size() > kFewAsyncTracks;
    if (anyAsync || folds) {
        parent = add(Kind::Group, parent, 0, "Async", formatCount(tracks.size(), "track"));
        nodes_[parent].collapsed = folds;
    }
    for (const TrackId track : tracks) addTrack(trace, order, parent, track);
}

void Outline::addCounters(const Trace& trace, std::uint32_t parent, std::span<const std::uint32_t> counters) {
    for (const std::uint32_t id : counters) {
        const Counter& counter = trace.counters[id];
        add(Kind::Counter, parent, id, std::string(trace.strings[counter.name]),
            formatCount(counter.points.size(), "point"));
    }
}

std::uint32_t Outline::add(Kind kind, std::optional<std::uint32_t> parent, std::uint32_t subject, std::string title,
                           std::string detail) {
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({{.rank = index},
                      kind,
                      static_cast<std::uint8_t>(parent ? nodes_[*parent].level + 1 : 0),
                      subject,
                      parent.value_or(0),
                      index + 1,
                      std::move(title),
                      std::move(detail)});
    for (std::uint32_t node = index; nodes_[node].level > 0; node = nodes_[node].parent)
        nodes_[nodes_[node].parent].end = index + 1;
    return index;
}

void Outline::addTrack(const Trace& trace, const OutlineOrder& order, std::uint32_t parent, TrackId id) {
    const Track& track = trace.track(id);
    const bool showsTid = track.kind == TrackKind::Thread && track.name != StringId::Empty;
    nodeOfTrack_[raw(id)] = add(
        Kind::Track, parent, raw(id), trackName(trace, id),
        joined({track.isMain || (showsTid && track.tid == trace.process(track.process).pid && trace.info.wholeSystem)
                    ? "main thread"
                    : "",
                track.isFiber                  ? "fiber"
                : track.kind == TrackKind::Gpu ? "GPU"
                : showsTid                     ? "tid " + identText(trace, track.tid)
                                               : "",
                track.zoneCount > 0 ? formatCount(track.zoneCount, track.kind == TrackKind::Sections ? "section"
                                                                   : track.isFrameTimeline()         ? "frame"
                                                                                                     : "zone")
                                    : "",
                track.messages.empty() ? "" : formatCount(track.messages.size(), "message")}));
    const std::uint32_t own = nodeOfTrack_[raw(id)];
    if (track.kind == TrackKind::Thread) nodes_[own].identity = identText(trace, track.tid);
    if (track.twin != TrackId::None) nodeOfTrack_[raw(track.twin)] = own;
    addOthers(trace, order, own, order.ofTrack[raw(id)].others, track.kind == TrackKind::Thread);
    addCounters(trace, own, order.ofTrack[raw(id)].counters);
}

}  // namespace zs::ui
