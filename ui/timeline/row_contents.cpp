#include "ui/timeline/row_contents.h"

#include "core/base/search.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

class SampledCaptionRow final : public Row {
public:
    [[nodiscard]] double height() const override { return px(19); }
    void draw(Canvas& canvas, double top) const override {
        drawText(canvas.draw, {canvas.area.min.x + px(6), static_cast<float>(top) + px(3)}, "Sampled stacks",
                 color::kSample, Face::Small);
    }
};

bool anyIn(const Lane& lane, TimeRange range) {
    if (range == kAllTime) return lane.size() > 0;
    const ZoneIndex first = lane.firstEndingFrom(range.start);
    return first < lane.size() && lane.zone(first).start <= range.end;
}

template <class TimeOf>
bool anyIn(std::size_t count, TimeRange range, TimeOf timeOf) {
    const auto first = partitionPoint<std::size_t>(0, count, [&](std::size_t i) { return timeOf(i) < range.start; });
    return first < count && timeOf(first) <= range.end;
}

}  // namespace

RowContents::RowContents(const Context& context, TimeRange range)
    : trace_(context.trace), options_(context.options), range_(range) {
    if (!options_.drawLocks) return;
    for (const Lock& lock : trace_.locks) {
        for (const LockUser& user : lock.users) {
            const Strip& states = options_.onlyContended ? user.contention : user.states;
            if (anyIn(states.lane(), range)) locks_.insert({user.thread, {&lock, &states}});
        }
    }
}

bool RowContents::switchedOff(const OutlineNode& node) const {
    switch (node.kind) {
        case OutlineNode::Kind::CoreCounters:
        case OutlineNode::Kind::Counter: return !options_.drawPlots;
        case OutlineNode::Kind::Cpus: return !options_.drawCpuData && !options_.drawCpuUsage;
        case OutlineNode::Kind::Track:
            return trace_.tracks[node.subject].kind == TrackKind::Gpu && !options_.drawGpuZones;
        default: return false;
    }
}

RowContents::Rows RowContents::rowsOf(const OutlineNode& node) const {
    Rows rows;
    if (node.kind == OutlineNode::Kind::Track) {
        addTrackRows(node, rows);
    } else if (node.kind == OutlineNode::Kind::Counter) {
        const Series& points = trace_.counters[node.subject].points;
        if (!points.empty() && points[0].time <= range_.end)
            rows.push_back(makeCounterRow(static_cast<CounterId>(node.subject)));
    } else if (node.kind == OutlineNode::Kind::CoreCounters) {
        std::map<std::uint16_t, CounterId> byCore;
        for (std::uint32_t id = 0; id < trace_.counters.size(); ++id) {
            const Counter& counter = trace_.counters[id];
            if (counter.cpu && raw(counter.unit) == node.subject) byCore[*counter.cpu] = CounterId{id};
        }
        for (const auto& entry : byCore) rows.push_back(makeCounterRow(entry.second, true));
    } else if (node.kind == OutlineNode::Kind::Cpus && !trace_.cpus.empty()) {
        if (options_.drawCpuUsage) rows.push_back(makeCpuUsageRow());
        for (std::size_t cpu = 0; options_.drawCpuData && cpu < trace_.cpus.size(); ++cpu)
            rows.push_back(makeCoreRow(cpu));
    }
    return rows;
}

void RowContents::addTrackRows(const OutlineNode& node, Rows& rows) const {
    const auto id = static_cast<TrackId>(node.subject);
    const Track& track = trace_.track(id);
    if (anyIn(track.messages.size(), range_, [&](std::size_t i) { return trace_.messages[track.messages[i]].time; }))
        rows.push_back(makeMessageRow(id));
    if (options_.drawSamples &&
        anyIn(track.samples.size(), range_, [&](std::size_t i) { return track.samples[i].time; }))
        rows.push_back(makeSampleRow(id));
    if (trace_.hasOnlyTotals() && track.life.start) rows.push_back(makeActiveSpanRow(id));
    if (options_.drawContextSwitches && anyIn(track.schedule.running.lane(), range_)) rows.push_back(makeStateRow(id));
    if (options_.drawZones || track.kind == TrackKind::Gpu) addZoneRow(id, rows);
    const auto [first, last] = locks_.equal_range(id);
    for (auto entry = first; entry != last; ++entry)
        rows.push_back(makeLockRow(*entry->second.first, *entry->second.second));
    if (track.twin == TrackId::None || node.flipsSampledZones == options_.drawSampledZones) return;
    rows.push_back(std::make_unique<SampledCaptionRow>());
    addZoneRow(track.twin, rows);
}

void RowContents::addZoneRow(TrackId id, Rows& rows) const {
    const Track& track = trace_.track(id);
    std::vector<LaneId> lanes;
    for (std::uint32_t lane = track.firstLane; lane < track.firstLane + track.laneCount; ++lane) {
        if (anyIn(trace_.lanes[lane], range_)) lanes.push_back(static_cast<LaneId>(lane));
    }
    if (!lanes.empty()) rows.push_back(makeZoneRow(std::move(lanes)));
}

}  // namespace zs::ui
