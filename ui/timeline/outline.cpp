#include "ui/timeline/outline.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/base/units.h"
#include "core/model/labels.h"

namespace zs::ui {
namespace {

using Kind = OutlineNode::Kind;

/// More async tracks than this start folded, so that they do not bury the next process.
constexpr std::size_t kFewAsyncTracks = 4;

/// With more threads than this, counters go above them, where they will be found.
constexpr std::size_t kManyThreads = 24;

struct Contents {
    std::vector<TrackId> leading;  ///< Sections and GPU contexts.
    std::vector<TrackId> threads;
    std::vector<TrackId> async;
    std::vector<std::uint32_t> counters;
    std::uint64_t zones = 0;
};

std::vector<Contents> contentsByProcess(const Trace& trace) {
    std::vector<Contents> all(trace.processes.size());
    for (std::uint32_t index = 0; index < trace.tracks.size(); ++index) {
        const Track& track = trace.tracks[index];
        Contents& contents = all[raw(track.process)];
        if (track.kind == TrackKind::Sampled) continue;
        std::vector<TrackId>& list = track.kind == TrackKind::Thread  ? contents.threads
                                     : track.kind == TrackKind::Async ? contents.async
                                                                      : contents.leading;
        list.insert(track.kind == TrackKind::Sections ? list.begin() : list.end(), static_cast<TrackId>(index));
        contents.zones += track.zoneCount;
    }
    for (std::uint32_t index = 0; index < trace.counters.size(); ++index)
        all[raw(trace.counters[index].process)].counters.push_back(index);
    for (Contents& contents : all) {
        std::ranges::stable_sort(contents.threads, {}, [&](TrackId id) {
            const Track& track = trace.track(id);
            const int emptiness = track.zoneCount > 0 ? 0 : track.messages.empty() ? 2 : 1;
            // Writers that have no real ids count from 0 or 1, and then an equal pid means nothing.
            const bool isMain = track.tid == trace.process(track.process).pid && track.tid.number > 1;
            return std::tuple(emptiness, track.sortIndex, !isMain, track.tid.isText, track.tid.number,
                              trace.strings[track.tid.text]);
        });
        std::ranges::stable_sort(contents.async, {}, [&](TrackId id) { return trace.strings[trace.track(id).name]; });
    }
    return all;
}

std::string joined(std::initializer_list<std::string> parts) {
    std::string text;
    for (const std::string& part : parts) {
        if (!part.empty()) text.append(text.empty() ? "" : " · ").append(part);
    }
    return text;
}

}  // namespace

Outline::Outline(const Trace& trace) : nodeOfTrack_(trace.tracks.size()) {
    const std::vector<Contents> all = contentsByProcess(trace);
    std::vector<std::uint32_t> order(trace.processes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t index) {
        const Process& process = trace.processes[index];
        return std::tuple(process.sortIndex, all[index].zones == 0, process.pid.isText, process.pid.number);
    });
    if (!trace.cpus.empty()) add(Kind::Cpus, std::nullopt, 0, "CPUs", formatCount(trace.cpus.size(), "core"));
    for (const std::uint32_t index : order) {
        const Contents& contents = all[index];
        const Process& process = trace.processes[index];
        if (contents.leading.empty() && contents.threads.empty() && contents.async.empty() && contents.counters.empty())
            continue;
        const std::string pid = process.name == StringId::Empty ? "" : "pid " + identText(trace, process.pid);
        const std::uint32_t top = add(
            Kind::Process, std::nullopt, index, processName(trace, static_cast<ProcessId>(index)),
            joined({std::string(trace.strings[process.labels]), pid, formatCount(contents.threads.size(), "thread")}));
        const bool countersFirst = contents.threads.size() > kManyThreads;
        for (const TrackId track : contents.leading) addTrack(trace, top, track);
        if (countersFirst) addCounters(trace, top, contents.counters);
        for (const TrackId thread : contents.threads) addTrack(trace, top, thread);
        if (!contents.async.empty()) {
            const std::uint32_t group =
                add(Kind::Group, top, index, "Async", formatCount(contents.async.size(), "track"));
            const bool hasThreadZones =
                std::ranges::any_of(contents.threads, [&](TrackId id) { return trace.track(id).zoneCount > 0; });
            nodes_[group].collapsed = contents.async.size() > kFewAsyncTracks && hasThreadZones;
            for (const TrackId track : contents.async) addTrack(trace, group, track);
        }
        if (!countersFirst) addCounters(trace, top, contents.counters);
    }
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
    nodes_.push_back({.kind = kind,
                      .level = static_cast<std::uint8_t>(parent ? nodes_[*parent].level + 1 : 0),
                      .subject = subject,
                      .parent = parent.value_or(0),
                      .end = index + 1,
                      .title = std::move(title),
                      .detail = std::move(detail)});
    for (std::uint32_t node = index; nodes_[node].level > 0; node = nodes_[node].parent)
        nodes_[nodes_[node].parent].end = index + 1;
    return index;
}

void Outline::addTrack(const Trace& trace, std::uint32_t parent, TrackId id) {
    const Track& track = trace.track(id);
    const bool showsTid = track.kind == TrackKind::Thread && track.name != StringId::Empty;
    nodeOfTrack_[raw(id)] =
        add(Kind::Track, parent, raw(id), trackName(trace, id),
            joined({track.isFiber                  ? "fiber"
                    : track.kind == TrackKind::Gpu ? "GPU"
                    : showsTid                     ? "tid " + identText(trace, track.tid)
                                                   : "",
                    track.zoneCount > 0
                        ? formatCount(track.zoneCount, track.kind == TrackKind::Sections ? "section" : "zone")
                        : "",
                    track.messages.empty() ? "" : formatCount(track.messages.size(), "message")}));
    if (track.twin != TrackId::None) nodeOfTrack_[raw(track.twin)] = nodeOfTrack_[raw(id)];
}

void Outline::flipSampledZones(std::uint32_t node) {
    nodes_[node].flipsSampledZones = !nodes_[node].flipsSampledZones;
    ++version_;
}

void Outline::setCollapsed(std::uint32_t node, bool collapsed) {
    nodes_[node].collapsed = collapsed;
    ++version_;
}

void Outline::setHidden(std::uint32_t node, bool hidden) {
    for (std::uint32_t index = node; index < nodes_[node].end; ++index) nodes_[index].hidden = hidden;
    for (; !hidden && nodes_[node].level > 0; node = nodes_[node].parent) nodes_[nodes_[node].parent].hidden = false;
    ++version_;
}

void Outline::reveal(TrackId track) {
    const std::uint32_t own = nodeOfTrack_[raw(track)];
    setHidden(own, false);
    for (std::uint32_t node = own;; node = nodes_[node].parent) {
        nodes_[node].collapsed = false;
        if (nodes_[node].level == 0) return;
    }
}

}  // namespace zs::ui
