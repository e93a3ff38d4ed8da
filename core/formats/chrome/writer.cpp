#include "core/formats/chrome/writer.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/formats/chrome/event_text.h"
#include "core/formats/chrome/flow_plan.h"
#include "core/formats/chrome/places.h"
#include "core/formats/chrome/summaries.h"
#include "core/model/labels.h"
#include "core/model/tables/wide_instants.h"

namespace zs::chrome {
namespace {

class Exporter {
public:
    Exporter(const Trace& trace, ByteSink& out, const std::stop_token& stop)
        : trace_(trace), out_(trace, out), stop_(stop) {}

    std::vector<std::string> run() {
        for (const Track& track : trace_.tracks) {
            for (std::uint32_t lane = track.firstLane; lane < track.firstLane + track.laneCount; ++lane) {
                if (track.kind == TrackKind::Sampled || trace_.lanes[lane].depth() > 0) continue;
                track.kind == TrackKind::Async ? writeAsync(LaneId{lane}) : writeStack(LaneId{lane});
            }
        }
        for (const FlowPlan::End& end : flows_.afterZones) writeFlowEnd(end);
        writeMessages();
        writeCounters();
        out_.finish();
        return leftOut();
    }

private:
    using More = std::vector<std::pair<std::string_view, std::string>>;
    void writeFlowEnd(const FlowPlan::End& end) {
        throwIfStopped(stop_);
        const Flow& flow = trace_.flows[end.flow];
        const FlowEnd own = end.leaves ? flow.from : flow.to;
        const auto rowsOf = [&](LaneId lane) { return LaneId{raw(lane) - trace_.lane(lane).depth()}; };
        out_.begin(end.leaves ? 's' : 'f',
                   own.isInstant() ? places_.of(trace_.trackOf(own)) : rowPlaces_.at(rowsOf(own.zone().lane)))
            .time("ts", end.time);
        if (flow.label != SiteId::None)
            out_.text("name", trace_.site(flow.label).name).text("cat", trace_.site(flow.label).function);
        else
            out_.member("name", jsonString(trace_.nameOf(flow.from)))
                .member("cat", jsonString(flow.isLink ? kOwnLink : "flow"));
        out_.member("id", std::to_string(end.flow + 1));
        if (!end.leaves) out_.member("bp", "\"e\"");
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
        if (const auto bound = flows_.byBindId.find(id); bound != flows_.byBindId.end())
            out_.member("bind_id", fmt::format("\"{:#x}\"", bound->second.flow + 1))
                .member(bound->second.leaves ? "flow_out" : "flow_in", "true");
        More more;
        if (note.label != SiteId::None) more.emplace_back("label", jsonString(trace_.name(note.label)));
        if (note.text != StringId::Empty) more.emplace_back("text", jsonString(trace_.strings[note.text]));
        addColor(more, note.color ? note.color : site.color);
        return out_.args(zone.facts.args, more);
    }

    /// Whether the times alone would put a zone of no length under another parent: it lies at the very end of its own,
    /// or at the start of the next zone. Then only the order of B and E events can say where it is.
    [[nodiscard]] bool needsOrder(LaneId top) const {
        bool needs = false;
        std::optional<Nanos> point;  // the time of the last zone, if that had no length
        const auto enter = [&](ZoneId id) {
            const Zone zone = trace_.zone(id);
            needs = needs || point == zone.start;
            point = zone.duration == 0 ? std::optional(zone.start) : std::nullopt;
        };
        const auto leave = [&](ZoneId id) {
            needs = needs || (point && trace_.zone(id).duration > 0 && point == trace_.zone(id).end());
        };
        for (ZoneId root{top, 0}; !needs && root.index < trace_.lane(top).size(); ++root.index)
            walk(root, enter, leave);
        return needs;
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

    void writeBegin(ZoneId id, const std::string& place, bool asEdges) {
        const Zone zone = trace_.zone(id);
        const std::optional<Nanos> running = trace_.runningTime(id);
        // Perfetto would sort the E of a zone of no length before its B.
        const bool isWhole = !zone.unfinished && (!asEdges || zone.duration == 0);
        beginZone(isWhole ? 'X' : 'B', place, id, zone);
        if (isWhole) out_.time("dur", zone.duration);
        if (running) isWhole ? out_.time("tdur", *running) : out_.time("tts", 0);
        auto [end, last] = flows_.afterBegin.equal_range(id);
        if (isWhole && (asEdges || end != last)) out_.member("bp", "\"e\"");
        for (; end != last; ++end) writeFlowEnd(end->second);
    }

    void writeEnd(ZoneId id, const std::string& place) {
        const Zone zone = trace_.zone(id);
        if (zone.unfinished || zone.duration == 0) return;
        out_.begin('E', place).time("ts", zone.end()).text("name", trace_.site(zone.facts.site).name);
        if (const std::optional<Nanos> running = trace_.runningTime(id)) out_.time("tts", *running);
    }

    void writeStack(LaneId top) {
        const std::string& place = rowPlaces_[top] = places_.ofRows(top);
        const auto nothing = [](ZoneId /*zone*/) {};
        const bool takesEdges = mayBeEdges(trace_, top);
        const bool allAsEdges = takesEdges && needsOrder(top);
        for (ZoneId root{top, 0}; root.index < trace_.lane(top).size(); ++root.index) {
            // Perfetto would put an X before a B of the same time, although that is its parent.
            const bool asEdges =
                allAsEdges || flows_.asEdges.contains(root) || (takesEdges && trace_.zone(root).unfinished);
            const auto enter = [&](ZoneId id) { writeBegin(id, place, asEdges); };
            if (asEdges) walk(root, enter, [&](ZoneId id) { writeEnd(id, place); });
            else walk(root, enter, nothing);
        }
    }

    void writeAsync(LaneId lane) {
        const TrackId track = trace_.lane(lane).track();
        for (ZoneId root{lane, 0}; root.index < trace_.lane(lane).size(); ++root.index) {
            // A zone nests in those of its category and id.
            const std::string key = fmt::format("\"{:#x}\"", ++asyncZones_);
            const auto placeOf = [&](const Zone& zone) -> const std::string& {
                const TrackId thread = trace_.threadOf(lane, zone.facts.note);
                return places_.of(trace_.track(thread).process == trace_.track(track).process ? thread : track);
            };
            const auto zoneOf = [&, category = trace_.zone(root).facts.category](ZoneId id) {
                Zone zone = trace_.zone(id);
                zone.facts.category = category;  // a part's stand-in has none
                return zone;
            };
            const auto enter = [&](ZoneId id) {
                beginZone('b', placeOf(zoneOf(id)), id, zoneOf(id)).member("id", key);
            };
            const auto leave = [&](ZoneId id) {
                const Zone zone = zoneOf(id);
                if (zone.unfinished) return;
                out_.begin('e', placeOf(zone))
                    .time("ts", zone.end())
                    .text("name", trace_.site(zone.facts.site).name)
                    .member("id", key);
                if (zone.facts.category != StringId::Empty) out_.text("cat", zone.facts.category);
            };
            walk(root, enter, leave);
        }
    }

    void writeMessages() {
        std::map<std::tuple<Nanos, TrackId, StringId>, bool> isGlobal;
        for (const WideInstant& wide : trace_.tables[kWideInstants])
            isGlobal[{wide.time, wide.thread, wide.name}] = wide.isGlobal;
        for (MessageIndex index = 0; index < trace_.messages.size(); ++index) {
            const Message& message = trace_.messages[index];
            throwIfStopped(stop_);
            const auto wide = isGlobal.find({message.time, message.thread, message.text});
            out_.begin('i', places_.of(message.thread))
                .time("ts", message.time)
                .text("name", message.text)
                .member("s", wide == isGlobal.end() ? R"("t")"
                             : wide->second         ? R"("g")"
                                                    : R"("p")");
            if (message.category != StringId::Empty) out_.text("cat", message.category);
            More more;
            addColor(more, message.color);
            if (message.severity != Severity::Info)
                more.emplace_back("severity", jsonString(kSeverityNames[raw(message.severity)]));
            out_.args(message.args, more);
            for (auto [end, last] = flows_.afterBegin.equal_range(FlowEnd::ofInstant(index)); end != last; ++end)
                writeFlowEnd(end->second);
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
                out_.begin('C', places_.of(counter.process))
                    .time("ts", point.time)
                    .member("name", title)
                    .member("args", fmt::format("{{{}:{}}}", title, point.value));
            }
        }
    }

    [[nodiscard]] std::vector<std::string> leftOut() const {
        std::vector<std::string> list;
        for (const auto& [count, noun] : std::initializer_list<std::pair<std::uint64_t, const char*>>{
                 {trace_.frameCount(), "frame"},
                 {trace_.cpuSliceCount(), "CPU slice"},
                 {trace_.sampleCount(), "stack sample"},
                 {trace_.stacks.size() - 1, "stack frame"},
                 {trace_.locks.size(), "lock"},
                 {trace_.allocationCount(), "allocation"},
                 {trace_.tables[kCrashes].size(), "crash report"},
                 {flows_.leftOut, "flow"}}) {
            if (count > 0) list.push_back(formatCount(count, noun));
        }
        if (trace_.hasSchedules && trace_.cpuSliceCount() == 0) list.emplace_back("the states of threads");
        const auto hasSource = [](const Site& site) { return site.file != StringId::Empty && !site.isSampled(); };
        if (std::ranges::any_of(trace_.sites, hasSource)) list.emplace_back("the source locations of zones");
        return list;
    }

    const Trace& trace_;
    EventText out_;
    const std::stop_token& stop_;
    Places places_{trace_, out_};
    FlowPlan flows_{trace_, stop_};
    std::map<LaneId, std::string> rowPlaces_;  // by lane of depth 0
    std::uint64_t asyncZones_ = 0;
};

}  // namespace

std::vector<std::string> write(const Trace& trace, ByteSink& out, const std::stop_token& stop) {
    trace.requireTimes("Chrome JSON cannot hold it");
    return Exporter(trace, out, stop).run();
}

}  // namespace zs::chrome
