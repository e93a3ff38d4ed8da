#include "core/formats/chrome/places.h"

#include <fmt/core.h>

namespace zs::chrome {

bool isOnParent(const Trace& trace, TrackId id) {
    const TrackId parent = trace.track(id).parent;
    return parent != TrackId::None && trace.track(parent).kind == TrackKind::Thread && trace.isSummary(id);
}

bool hasOneTid(const Trace& trace, TrackId id) {
    const Track& track = trace.track(id);
    const auto hasStandIn = [&](const Lane& lane) {
        return trace.isOutsidePart(lane.zone(0).facts.site) ||
               trace.isOutsidePart(lane.zone(lane.size() - 1).facts.site);
    };
    return isOnParent(trace, id) ||
           (track.kind == TrackKind::Thread &&
            (!trace.info.excerpt ||
             std::ranges::none_of(std::span(trace.lanes).subspan(track.firstLane, track.laneCount), hasStandIn)));
}

Places::Places(const Trace& trace, EventText& out) : trace_(trace), out_(out), tracks_(trace.tracks.size()) {
    for (const Process& process : trace.processes) numbers_.insert(process.pid.number);
    for (const Track& track : trace.tracks) numbers_.insert(track.tid.number);

    std::set<std::string> taken;
    std::vector<std::string> pids;
    pids.reserve(trace.processes.size());
    for (const Process& process : trace.processes) pids.push_back(idFor(process.pid, taken));
    for (const Process& process : trace.processes) {
        const std::string& place = processes_.emplace_back("\"pid\":" + pids[processes_.size()]);
        if (process.name != StringId::Empty)
            describe(place, "process_name", "name", jsonString(trace.strings[process.name]));
        if (process.labels != StringId::Empty)
            describe(place, "process_labels", "labels", jsonString(trace.strings[process.labels]));
        if (process.sortIndex != 0)
            describe(place, "process_sort_index", "sort_index", std::to_string(process.sortIndex));
    }
    // The format has no word for it, but a parent says whose work a GPU does.
    for (std::size_t id = 0; id < trace.processes.size(); ++id) {
        if (const std::optional<ProcessId> parent = trace.processes[id].parent)
            describe(processes_[id], "process_parent", "pid", pids[raw(*parent)]);
    }

    std::vector<std::set<std::string>> tids(trace.processes.size());
    for (std::size_t id = 0; id < trace.tracks.size(); ++id) {
        const Track& track = trace.tracks[id];
        if (track.kind == TrackKind::Thread) tracks_[id] = describe(track, idFor(track.tid, tids[raw(track.process)]));
    }
    for (std::uint32_t id = 0; id < trace.tracks.size(); ++id) {
        const Track& track = trace.tracks[id];
        if (track.kind == TrackKind::Thread || track.kind == TrackKind::Sampled) continue;
        if (isOnParent(trace, TrackId{id})) tracks_[id] = of(track.parent);
        else if (track.kind != TrackKind::Async || !track.messages.empty()) tracks_[id] = describe(track, freshId());
        else tracks_[id] = fmt::format(R"({},"tid":{})", of(track.process), freshId());
    }
}

std::string Places::ofRows(LaneId top) {
    const TrackId id = trace_.lane(top).track();
    const Track& track = trace_.track(id);
    return raw(top) == track.firstLane || hasOneTid(trace_, id) ? of(id) : describe(track, freshId());
}

std::string Places::idFor(const Ident& wanted, std::set<std::string>& taken) {
    if (wanted.isText && wanted.text == StringId::Empty) return freshId();
    std::string id = wanted.isText ? jsonString(trace_.strings[wanted.text]) : std::to_string(wanted.number);
    return taken.insert(id).second ? id : freshId();
}

std::string Places::freshId() {
    while (numbers_.contains(next_)) ++next_;
    return std::to_string(next_++);
}

std::string Places::describe(const Track& track, std::string_view tid) {
    std::string place = fmt::format(R"({},"tid":{})", of(track.process), tid);
    if (track.name != StringId::Empty) describe(place, "thread_name", "name", jsonString(trace_.strings[track.name]));
    if (track.sortIndex != 0) describe(place, "thread_sort_index", "sort_index", std::to_string(track.sortIndex));
    return place;
}

void Places::describe(std::string_view place, std::string_view name, std::string_view key, std::string json) {
    const std::array more{std::pair(key, std::move(json))};
    out_.begin('M', place).member("name", jsonString(name)).args({}, more);
}

}  // namespace zs::chrome
