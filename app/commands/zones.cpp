#include <queue>

#include "app/table.h"
#include "app/trace_input.h"
#include "core/model/labels.h"
#include "core/report/tables.h"

namespace zs::app {
namespace {

struct ListedZone : Zone {
    ZoneId id;
};
using ZoneRows = report::RowSource<ListedZone>;

/// Merges the lanes: by start, and parents before their children.
void forEachInTimeOrder(const Trace& trace, TimeRange range, bool gpu, const ZoneRows::Visit& visit) {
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
        if (zone.end() <= range.end) visit({zone, id});
        enqueue({id.lane, id.index + 1});
    }
}

ResultTable zoneTable(const Trace& trace, ZoneRows rows) {
    using enum ColumnType;
    const auto threadOf = [&](const ListedZone& row) -> const Track& {
        return trace.track(trace.threadOf(row.id.lane, row.facts.note));
    };
    rows.add("name", "Name", Text, [&](const Zone& row) { return trace.name(row.facts.site); });
    rows.add("ts_ns", "Start", Time, &Zone::start);
    rows.add("dur_ns", "Time", Duration, [](const Zone& row) { return Cell(row.unfinished ? -1 : row.duration); });
    rows.add("self_ns", "Self", Duration, [](const Zone& row) { return row.unfinished ? Cell() : row.selfTime(); });
    rows.add("running_ns", "Running", Duration, [&](const ListedZone& row) { return trace.runningTime(row.id); });
    rows.add("depth", "Depth", Plain, [&](const ListedZone& row) { return trace.lane(row.id.lane).depth(); });
    rows.add("pid", "Process id", Plain, [&trace, threadOf](const ListedZone& row) {
        return report::identCell(trace, trace.process(threadOf(row).process).pid);
    });
    rows.add("tid", "Thread id", Plain, [&trace, threadOf](const ListedZone& row) {
        return threadOf(row).kind == TrackKind::Thread ? report::identCell(trace, threadOf(row).tid) : Cell();
    });
    rows.add("track", "Track", Text,
             [&](const ListedZone& row) { return trackName(trace, trace.lane(row.id.lane).track()); });
    rows.add("label", "Label", Text,
             [&](const Zone& row) { return report::textOrNull(trace.name(trace.note(row.facts.note).label)); });
    return rows.table();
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
        if (!trace.hasTimes()) console.err << "note: " << kOnlyTotals << "; try `tree`\n";
        const ZoneRows rows([&](const ZoneRows::Visit& visit) {
            forEachInTimeOrder(trace, input_.range(trace), gpu_, [&](const ListedZone& zone) {
                if (!name_ || trace.name(zone.facts.site) == *name_) visit(zone);
            });
        });
        format_.print(console, zoneTable(trace, rows), {trace.bounds.start});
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
