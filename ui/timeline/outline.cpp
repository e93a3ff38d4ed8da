#include "ui/timeline/outline.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/widgets/words.h"

namespace zs::ui {
namespace {

using Kind = OutlineNode::Kind;

/// More async tracks than this start folded, so that they do not bury the next process.
constexpr std::size_t kFewAsyncTracks = 4;

/// Empty for the first, whose title is its key.
std::string numbered(const std::string& title, std::uint32_t number) {
    return number == 1 ? "" : fmt::format("{} #{}", title, number);
}

std::string joined(std::initializer_list<std::string> parts) {
    std::string text;
    for (const std::string& part : parts) {
        if (!part.empty()) appendItem(text, " · ", part);
    }
    return text;
}

}  // namespace

Outline::Outline(const Trace& trace, bool byWork)
    : nodeOfTrack_(trace.tracks.size(), UINT32_MAX),
      nodeOfProcess_(trace.processes.size(), UINT32_MAX),
      byWork_(byWork) {
    const OutlineOrder order(trace, byWork);
    addCpus(trace);
    for (const std::uint32_t index : order.processes) addProcess(trace, order, std::nullopt, index);
    if (!order.quietProcesses.empty()) {
        const std::uint32_t quiet = addQuiet(std::nullopt, tr.counted(order.quietProcesses.size(), "quiet process"));
        for (const std::uint32_t index : order.quietProcesses) addProcess(trace, order, quiet, index);
    }
    firstStates_.assign(nodes_.begin(), nodes_.end());
}

std::uint32_t Outline::addTitled(Kind kind, std::optional<std::uint32_t> parent, const char* title,
                                 std::string detail) {
    const std::uint32_t node = add(kind, parent, 0, tr(title), std::move(detail));
    nodes_[node].key = title;
    return node;
}

std::uint32_t Outline::addQuiet(std::optional<std::uint32_t> parent, std::string title) {
    const std::uint32_t node = add(Kind::Quiet, parent, 0, std::move(title), "");
    nodes_[node].key = "(quiet)";
    nodes_[node].collapsed = true;
    return node;
}

void Outline::addCpus(const Trace& trace) {
    constexpr std::size_t kFewCores = 4;
    const bool hasCounters = std::ranges::any_of(trace.counters, &Counter::isCoreState);
    if (trace.cpus.empty() && !hasCounters) return;
    const std::uint32_t top = addTitled(Kind::Cpus, std::nullopt, translatable("CPUs"),
                                        trace.cpus.empty() ? "" : tr.counted(trace.cpus.size(), "core"));
    // Many cores would push the zones off the screen. Folded, they still show their use.
    nodes_[top].collapsed = trace.zoneCount > 0 && trace.cpus.size() > kFewCores;
    for (const CounterUnit unit : {CounterUnit::Kilohertz, CounterUnit::IdleState}) {
        if (std::ranges::count(trace.counters, unit, &Counter::unit) == 0) continue;
        const bool isIdle = unit == CounterUnit::IdleState;
        const std::uint32_t node =
            addTitled(Kind::CoreCounters, top, isIdle ? translatable("Idle states") : translatable("Frequency"), "");
        nodes_[node].subject = raw(unit);
        nodes_[node].collapsed = isIdle || (trace.zoneCount > 0 && !nodes_[top].collapsed);
    }
}

void Outline::addProcess(const Trace& trace, const OutlineOrder& order, std::optional<std::uint32_t> parent,
                         std::uint32_t index) {
    const OutlineContents& contents = order.ofProcess[index];
    const Process& process = trace.processes[index];
    const std::string identity = !process.isReal ? tr("of no known process")
                                 : process.name == StringId::Empty || identText(trace, process.pid).empty()
                                     ? ""
                                     : "pid " + identText(trace, process.pid);
    const std::uint32_t top = nodeOfProcess_[index] =
        add(Kind::Process, parent, index, processName(trace, static_cast<ProcessId>(index)),
            joined({std::string(trace.strings[process.labels]), identity,
                    contents.threads == 0 ? "" : tr.counted(contents.threads, "thread"),
                    trace.info.wholeSystem && contents.running > 0
                        ? tr("{} on the cores", formatDuration(contents.running, TimeUnit::Automatic))
                        : ""}));
    nodes_[top].identity = identText(trace, process.pid);
    nodes_[top].key = numbered(nodes_[top].title, order.numberOfProcess[index]);
    // Of a whole system, most processes are there only because they were on a core.
    nodes_[top].collapsed = parent || (trace.info.wholeSystem && contents.zones == 0 &&
                                       (trace.zoneCount > 0 || index != order.processes.front()));
    for (const TrackId track : contents.tracks) addTrack(trace, order, top, track);
    if (!contents.quiet.empty()) {
        const std::uint32_t quiet = addQuiet(top, tr.counted(contents.quiet.size(), "quiet thread"));
        for (const TrackId thread : contents.quiet) addTrack(trace, order, quiet, thread);
    }
    const bool hasThreadZones = std::ranges::any_of(contents.tracks, [&](TrackId id) {
        return trace.track(id).kind == TrackKind::Thread && trace.track(id).zoneCount > 0;
    });
    addOthers(trace, order, top, contents.others, hasThreadZones);
    const bool foldsCounters = contents.counters.size() > 2 && !contents.tracks.empty() && order.processes.size() > 1;
    const std::uint32_t holder = foldsCounters ? addQuiet(top, tr.counted(contents.counters.size(), "counter")) : top;
    if (foldsCounters) nodes_[holder].key = "(counters)";
    addCounters(trace, holder, contents.counters);
}

void Outline::addOthers(const Trace& trace, const OutlineOrder& order, std::uint32_t parent,
                        std::span<const TrackId> tracks, bool mayFold) {
    const bool anyAsync =
        std::ranges::any_of(tracks, [&](TrackId id) { return trace.track(id).kind == TrackKind::Async; });
    const bool folds = mayFold && tracks.size() > kFewAsyncTracks;
    if (anyAsync || folds) {
        parent = addTitled(Kind::Group, parent, translatable("Async"), tr.counted(tracks.size(), "track"));
        nodes_[parent].collapsed = folds;
    }
    for (const TrackId track : tracks) addTrack(trace, order, parent, track);
}

void Outline::addCounters(const Trace& trace, std::uint32_t parent, std::span<const std::uint32_t> counters) {
    for (const std::uint32_t id : counters) {
        const Counter& counter = trace.counters[id];
        add(Kind::Counter, parent, id, std::string(trace.strings[counter.name]),
            tr.counted(counter.points.size(), "point"));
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
                    ? tr("main thread")
                    : "",
                track.isFiber                  ? tr("fiber")
                : track.kind == TrackKind::Gpu ? tr("GPU")
                : showsTid                     ? "tid " + identText(trace, track.tid)
                                               : "",
                track.zoneCount == 0                ? ""
                : track.kind == TrackKind::Sections ? tr.counted(track.zoneCount, "section")
                : track.isFrameTimeline()           ? tr.counted(track.zoneCount, "frame")
                                                    : tr.counted(track.zoneCount, "zone"),
                track.messages.empty() ? "" : tr.counted(track.messages.size(), "message")}));
    const std::uint32_t own = nodeOfTrack_[raw(id)];
    nodes_[own].key = numbered(nodes_[own].title, order.numberOfTrack[raw(id)]);
    if (track.kind == TrackKind::Thread) nodes_[own].identity = identText(trace, track.tid);
    if (track.twin != TrackId::None) nodeOfTrack_[raw(track.twin)] = own;
    addOthers(trace, order, own, order.ofTrack[raw(id)].others, track.kind == TrackKind::Thread);
    addCounters(trace, own, order.ofTrack[raw(id)].counters);
}

}  // namespace zs::ui
