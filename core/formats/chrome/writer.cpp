#include "core/formats/chrome/writer.h"

#include <fmt/core.h>

#include <set>

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/formats/chrome/event_text.h"
#include "core/model/labels.h"

namespace zs::chrome {
namespace {

/// Gives out pids, or the tids of one process. In JSON an id that is used twice would be one thing.
class IdPool {
public:
    std::string take(const Trace& trace, const Ident& wanted) {
        std::string id = wanted.isText ? jsonString(trace.strings[wanted.text]) : std::to_string(wanted.number);
        return taken_.insert(id).second ? id : fresh();
    }
    std::string fresh() {
        while (!taken_.insert(std::to_string(next_)).second) ++next_;
        return std::to_string(next_);
    }

private:
    std::set<std::string> taken_;
    std::int64_t next_ = 1'000'000'000;
};

class Exporter {
public:
    Exporter(const Trace& trace, ByteSink& out, const std::stop_token& stop)
        : trace_(trace), out_(trace, out), stop_(stop) {}

    std::vector<std::string> run() {
        writeProcesses();
        writeThreads();
        writeFlows();
        for (const Track& track : trace_.tracks) {
            for (std::uint32_t lane = track.firstLane; lane < track.firstLane + track.laneCount; ++lane) {
                if (track.kind == TrackKind::Async) writeAsync(LaneId{lane});
                else if (track.kind != TrackKind::Sampled && trace_.lanes[lane].depth() == 0) writeStack(LaneId{lane});
            }
        }
        writeMessages();
        writeCounters();
        out_.finish();
        return leftOut();
    }

private:
    using More = std::vector<std::pair<std::string_view, std::string>>;
    struct Binding {
        std::size_t id;
        bool leaves;
    };

    void describe(std::string_view place, std::string_view name, std::string_view key, std::string json) {
        out_.begin('M', place).member("name", jsonString(name)).args({}, More{{key, std::move(json)}});
    }

    void writeProcesses() {
        IdPool pids;
        for (const Process& process : trace_.processes) {
            const std::string& place = processPlaces_.emplace_back("\"pid\":" + pids.take(trace_, process.pid));
            if (process.name != StringId::Empty)
                describe(place, "process_name", "name", jsonString(trace_.strings[process.name]));
            if (process.labels != StringId::Empty)
                describe(place, "process_labels", "labels", jsonString(trace_.strings[process.labels]));
            if (process.sortIndex != 0)
                describe(place, "process_sort_index", "sort_index", std::to_string(process.sortIndex));
        }
    }

    /// A track of another kind becomes a thread, unless its zones are async ones.
    void writeThreads() {
        std::vector<IdPool> tids(trace_.processes.size());
        places_.resize(trace_.tracks.size());
        for (const bool threads : {true, false}) {
            for (std::size_t id = 0; id < trace_.tracks.size(); ++id) {
                const Track& track = trace_.tracks[id];
                if ((track.kind == TrackKind::Thread) != threads || track.kind == TrackKind::Sampled) continue;
                IdPool& pool = tids[raw(track.process)];
                places_[id] = fmt::format(R"({},"tid":{})", processPlaces_[raw(track.process)],
                                          threads ? pool.take(trace_, track.tid) : pool.fresh());
                if (track.kind == TrackKind::Async && track.messages.empty()) continue;
                if (track.name != StringId::Empty)
                    describe(places_[id], "thread_name", "name", jsonString(trace_.strings[track.name]));
                if (track.sortIndex != 0)
                    describe(places_[id], "thread_sort_index", "sort_index", std::to_string(track.sortIndex));
            }
        }
    }

    [[nodiscard]] TrackId trackOf(ZoneId zone) const { return trace_.lane(zone.lane).track(); }

    /// A flow event belongs to the innermost zone at its time. This finds a time at which that is `id`.
    [[nodiscard]] std::optional<Nanos> timeIn(ZoneId id, Nanos wanted) const {
        constexpr ZoneIndex kMostTries = 100;
        const Zone zone = trace_.zone(id);
        std::vector<Nanos> times{wanted, zone.start, zone.end()};
        const ZoneRun children = trace_.childrenOf(id);
        for (ZoneIndex child = children.first; child < children.last && child - children.first < kMostTries; ++child)
            times.push_back(trace_.zone({children.lane, child}).end() + 1);
        const auto found = std::ranges::find(times, std::optional(id),
                                             [&](Nanos time) { return trace_.innermostAt(trackOf(id), time); });
        return found == times.end() ? std::nullopt : std::optional(*found);
    }

    void writeFlows() {
        for (std::size_t index = 0; index < trace_.flows.size(); ++index) {
            throwIfStopped(stop_);
            const Flow& flow = trace_.flows[index];
            const auto isAsync = [&](ZoneId zone) { return trace_.track(trackOf(zone)).kind == TrackKind::Async; };
            const bool canBeWritten = !isAsync(flow.from) && !isAsync(flow.to);
            const std::optional<Nanos> from = timeIn(flow.from, flow.fromTime);
            const std::optional<Nanos> to = timeIn(flow.to, flow.toTime);
            if (canBeWritten && from && to) {
                const auto point = [&](char phase, ZoneId zone, Nanos time) -> EventText& {
                    const char* name = flow.isLink ? "\"fwdbwd\"" : "\"flow\"";
                    return out_.begin(phase, places_[raw(trackOf(zone))])
                        .time("ts", time)
                        .member("name", name)
                        .member("cat", name)
                        .member("id", std::to_string(index + 1));
                };
                point('s', flow.from, *from);
                point('f', flow.to, *to).member("bp", "\"e\"");
            } else if (canBeWritten && flow.from != flow.to && !bound_.contains(flow.from) &&
                       !bound_.contains(flow.to)) {
                // Children hide all of the zone. It can name one flow itself.
                bound_[flow.from] = {index + 1, true};
                bound_[flow.to] = {index + 1, false};
            } else {
                ++flowsLeftOut_;
            }
        }
    }

    static void addColor(More& more, Color color) {
        if (color) more.emplace_back("color", "\"#" + color.hex() + '"');
    }

    EventText& beginZone(char phase, std::string_view place, ZoneId id, const Zone& zone) {
        throwIfStopped(stop_);
        const Site& site = trace_.site(zone.facts.site);
        const ZoneNote& note = trace_.note(zone.facts.note);
        out_.begin(phase, place).time("ts", zone.start).text("name", site.name);
        if (zone.facts.category != StringId::Empty) out_.text("cat", zone.facts.category);
        if (const auto flow = bound_.find(id); flow != bound_.end())
            out_.member("bind_id", fmt::format("\"{:#x}\"", flow->second.id))
                .member(flow->second.leaves ? "flow_out" : "flow_in", "true");
        More more;
        if (note.label != SiteId::None) more.emplace_back("label", jsonString(trace_.name(note.label)));
        if (note.text != StringId::Empty) more.emplace_back("text", jsonString(trace_.strings[note.text]));
        addColor(more, note.color ? note.color : site.color);
        return out_.args(zone.facts.args, more);
    }

    /// Whether a zone's last child has no length and is at its very end. Only B and E events can say that it is
    /// inside.
    [[nodiscard]] bool endsInEmptyChild(ZoneId id) const {
        const ZoneRun run = trace_.childrenOf(id);
        return run.first < run.last && trace_.zone({run.lane, run.last - 1}).start == trace_.zone(id).end();
    }

    /// Depth first, which is the order in which equal times read back as they were.
    template <class Enter, class Leave>
    void walk(ZoneId root, Enter enter, Leave leave) const {
        for (std::vector<ZoneRun> open{{root.lane, root.index, root.index + 1}}; true;) {
            if (const ZoneRun run = open.back(); run.first < run.last) {
                enter(ZoneId{run.lane, run.first});
                open.push_back(trace_.childrenOf(ZoneId{run.lane, run.first}));
                continue;
            }
            open.pop_back();
            if (open.empty()) return;
            leave(ZoneId{open.back().lane, open.back().first++});
        }
    }

    void writeStack(LaneId top) {
        const TrackId track = trace_.lane(top).track();
        const std::string& place = places_[raw(track)];
        const auto nothing = [](ZoneId /*zone*/) {};
        for (ZoneId root{top, 0}; root.index < trace_.lane(top).size(); ++root.index) {
            bool asEdges = false;
            if (raw(top) == trace_.track(track).firstLane)
                walk(root, [&](ZoneId id) { asEdges = asEdges || endsInEmptyChild(id); }, nothing);
            const auto enter = [&](ZoneId id) {
                const Zone zone = trace_.zone(id);
                const std::optional<Nanos> running = trace_.runningTime(id);
                const bool isWhole = !asEdges && !zone.unfinished;
                beginZone(isWhole ? 'X' : 'B', place, id, zone);
                if (isWhole) out_.time("dur", zone.duration);
                if (running) isWhole ? out_.time("tdur", *running) : out_.time("tts", 0);
            };
            const auto leave = [&](ZoneId id) {
                const Zone zone = trace_.zone(id);
                if (zone.unfinished) return;
                out_.begin('E', place).time("ts", zone.end()).text("name", trace_.site(zone.facts.site).name);
                if (const std::optional<Nanos> running = trace_.runningTime(id)) out_.time("tts", *running);
            };
            if (asEdges) walk(root, enter, leave);
            else walk(root, enter, nothing);
        }
    }

    void writeAsync(LaneId lane) {
        const TrackId track = trace_.lane(lane).track();
        for (ZoneId id{lane, 0}; id.index < trace_.lane(lane).size(); ++id.index) {
            const Zone zone = trace_.zone(id);
            const TrackId thread = trace_.threadOf(lane, zone.facts.note);
            const std::string& place =
                places_[raw(trace_.track(thread).process == trace_.track(track).process ? thread : track)];
            const std::string key = fmt::format("\"{:#x}\"", ++asyncZones_);
            beginZone('b', place, id, zone).member("id", key);
            if (zone.unfinished) continue;
            out_.begin('e', place)
                .time("ts", zone.end())
                .text("name", trace_.site(zone.facts.site).name)
                .member("id", key);
            if (zone.facts.category != StringId::Empty) out_.text("cat", zone.facts.category);
        }
    }

    void writeMessages() {
        for (const Message& message : trace_.messages) {
            throwIfStopped(stop_);
            out_.begin('i', places_[raw(message.thread)])
                .time("ts", message.time)
                .text("name", message.text)
                .member("s", "\"t\"");
            if (message.category != StringId::Empty) out_.text("cat", message.category);
            More more;
            addColor(more, message.color);
            if (message.severity != Severity::Info)
                more.emplace_back("severity", jsonString(kSeverityNames[raw(message.severity)]));
            out_.args(message.args, more);
        }
    }

    void writeCounters() {
        std::map<std::pair<ProcessId, std::string>, int> uses;
        for (const Counter& counter : trace_.counters) {
            std::string name(trace_.strings[counter.name]);
            if (counter.cpu) name += fmt::format(" (core {})", *counter.cpu);
            if (const int use = ++uses[{counter.process, name}]; use > 1) name += fmt::format(" #{}", use);
            const std::string title = jsonString(name);
            for (std::size_t index = 0; index < counter.points.size(); ++index) {
                throwIfStopped(stop_);
                const SeriesPoint& point = counter.points[index];
                out_.begin('C', processPlaces_[raw(counter.process)])
                    .time("ts", point.time)
                    .member("name", title)
                    .member("args", fmt::format("{{{}:{}}}", title, point.value));
            }
        }
    }

    [[nodiscard]] std::vector<std::string> leftOut() const {
        std::vector<std::string> list;
        for (const auto& [count, noun] :
             std::initializer_list<std::pair<std::uint64_t, const char*>>{{trace_.frameCount(), "frame"},
                                                                          {trace_.cpuSliceCount(), "CPU slice"},
                                                                          {trace_.sampleCount(), "stack sample"},
                                                                          {trace_.stacks.size() - 1, "stack frame"},
                                                                          {trace_.locks.size(), "lock"},
                                                                          {trace_.allocationCount(), "allocation"},
                                                                          {trace_.info.crash ? 1 : 0, "crash report"},
                                                                          {flowsLeftOut_, "flow"}}) {
            if (count > 0) list.push_back(formatCount(count, noun));
        }
        return list;
    }

    const Trace& trace_;
    EventText out_;
    const std::stop_token& stop_;
    std::vector<std::string> processPlaces_;
    std::vector<std::string> places_;  // by track
    std::map<ZoneId, Binding> bound_;
    std::uint64_t asyncZones_ = 0;
    std::uint64_t flowsLeftOut_ = 0;
};

}  // namespace

std::vector<std::string> write(const Trace& trace, ByteSink& out, const std::stop_token& stop) {
    if (trace.hasOnlyTotals()) throw Error(fmt::format("Chrome JSON cannot hold it: {}", kOnlyTotals));
    return Exporter(trace, out, stop).run();
}

}  // namespace zs::chrome
