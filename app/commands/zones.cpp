#include <queue>

#include "app/table.h"
#include "app/trace_input.h"
#include "core/model/labels.h"

namespace zs::app {
namespace {

/// Merges the lanes: by start, and parents before their children.
void forEachInTimeOrder(const Trace& trace, TimeRange range, bool gpu,
                        const std::function<void(ZoneId, const Zone&)>& visit) {
    using Next = std::pair<Nanos, ZoneId>;
    std::priority_queue<Next, std::vector<Next>, std::greater<>> queue;
    const auto enqueue = [&](ZoneId id) {
        if (id.index < trace.lane(id.lane).size()) queue.emplace(trace.zone(id).start, id);
    };
    for (std::size_t lane = 0; lane < trace.lanes.size(); ++lane) {
        const Track& track = trace.track(trace.lanes[lane].track());
        if (gpu ? track.kind == TrackKind::Gpu : track.hasCpuZones())
            enqueue({static_cast<LaneId>(lane), trace.lanes[lane].firstStartingFrom(range.start)});
    }
    while (!queue.empty() && queue.top().first <= range.end) {
        const ZoneId id = queue.top().second;
        queue.pop();
        const Zone zone = trace.zone(id);
        if (zone.end() <= range.end) visit(id, zone);
        enqueue({id.lane, id.index + 1});
    }
}

void writeRow(const Trace& trace, ZoneId id, const Zone& zone, const RowSink& row) {
    const Lane& lane = trace.lane(id.lane);
    const Track& thread = trace.track(trace.threadOf(id.lane, zone.facts.note));
    row({std::string(trace.name(zone.facts.site)), InstantCell{zone.start, trace.bounds.start},
         DurationCell{zone.unfinished ? -1 : zone.duration}, zone.unfinished ? Cell() : DurationCell{zone.selfTime()},
         durationOrNull(trace.runningTime(id)), std::int64_t{lane.depth()},
         identCell(trace, trace.process(thread.process).pid),
         thread.kind == TrackKind::Thread ? identCell(trace, thread.tid) : Cell(), trackName(trace, lane.track()),
         textOrNull(trace.name(trace.note(zone.facts.note).label))});
}

class ZonesCommand final : public Command {
public:
    void declare(Flags& flags) override {
        input_.declareWithRange(flags);
        flags.option("--name", "NAME", name_, "Only zones with exactly this name");
        flags.flag("--gpu", gpu_, "List the GPU's zones instead of the CPU's");
        format_.declare(flags);
    }

    void run(Console& console) override {
        const Trace trace = input_.load(console);
        if (trace.hasOnlyTotals()) console.err << "note: " << kOnlyTotals << "; try `stats` or `tree`\n";
        format_.print(console,
                      {{"name", "ts_ns", "dur_ns", "self_ns", "running_ns", "depth", "pid", "tid", "track", "label"},
                       [&](const RowSink& row) {
                           forEachInTimeOrder(trace, input_.range(trace), gpu_, [&](ZoneId id, const Zone& zone) {
                               if (!name_ || trace.name(zone.facts.site) == *name_) writeRow(trace, id, zone, row);
                           });
                       }});
    }

private:
    TraceInput input_;
    TableFormat format_;
    bool gpu_ = false;
    std::optional<std::string> name_;
};

}  // namespace

std::unique_ptr<Command> makeZonesCommand() { return std::make_unique<ZonesCommand>(); }

}  // namespace zs::app
