#include "ui/timeline/row_contents.h"

#include "core/base/search.h"
#include "core/base/units.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

void drawCaption(Canvas& canvas, float top, const std::string& caption, ImU32 tint) {
    drawText(canvas.draw, {canvas.area.min.x + px(6), top + px(2)}, caption, tint, Face::Small);
}

bool anyIn(const Lane& lane, TimeRange range) {
    if (range == kAllTime) return lane.size() > 0;
    if (lane.size() == 0) return false;
    // One summary often tells, which saves unpacking a block for each of thousands of threads.
    const ZoneSummary& top = lane.levels().back()[0];
    if (top.start > range.end) return false;
    if (top.end >= range.start && top.widestGap <= range.length()) return true;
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
    : trace_(context.trace), outline_(context.session.outline), options_(context.options), range_(range) {
    if (!options_.drawLocks) return;
    for (std::uint32_t lock = 0; lock < trace_.locks.size(); ++lock) {
        for (const LockUser& user : trace_.locks[lock].users) {
            const Strip& states = options_.onlyContended ? user.contention : user.states;
            if (anyIn(states.lane(), range)) locks_.insert({user.thread, {lock, &states}});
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

RowContents::Rows RowContents::rowsOf(std::uint32_t index) const {
    const OutlineNode& node = outline_.nodes()[index];
    Rows rows;
    if (node.kind == OutlineNode::Kind::Track) {
        addTrackRows(node, rows);
    } else if (node.kind == OutlineNode::Kind::Counter) {
        const Series& points = trace_.counters[node.subject].points;
        if (!points.empty() && points[0].time <= range_.end)
            rows.push_back(counterRow(static_cast<CounterId>(node.subject), index, node.height));
    } else if (node.kind == OutlineNode::Kind::CoreCounters) {
        std::map<std::uint16_t, CounterId> byCore;
        for (std::uint32_t id = 0; id < trace_.counters.size(); ++id) {
            const Counter& counter = trace_.counters[id];
            if (counter.cpu && raw(counter.unit) == node.subject) byCore[*counter.cpu] = CounterId{id};
        }
        for (const auto& entry : byCore) rows.push_back(counterRow(entry.second, index, node.height, true));
    } else if (node.kind == OutlineNode::Kind::Cpus && !trace_.cpus.empty()) {
        if (options_.drawCpuUsage) rows.push_back(cpuUsageRow());
        for (std::size_t cpu = 0; options_.drawCpuData && cpu < trace_.cpus.size(); ++cpu) rows.push_back(coreRow(cpu));
    }
    return rows;
}

void RowContents::addTrackRows(const OutlineNode& node, Rows& rows) const {
    const auto id = static_cast<TrackId>(node.subject);
    const Track& track = trace_.track(id);
    if (anyIn(track.messages.size(), range_,
              [&](std::size_t i) { return trace_.messages.get<&Message::time>(track.messages[i]); }))
        rows.push_back(messageRow(id));
    const SampleList* const sampled = options_.drawSamples ? trace_.timedSamples(track) : nullptr;
    if (sampled != nullptr &&
        anyIn(sampled->samples.size(), range_, [&](std::size_t i) { return sampled->samples.get<&Sample::time>(i); }))
        rows.push_back(sampleRow(id));
    if (!trace_.hasTimes() && track.life.start) rows.push_back(activeSpanRow(id));
    if (options_.drawContextSwitches && anyIn(track.schedule.running.lane(), range_)) rows.push_back(stateRow(id));
    if (options_.drawZones || track.kind == TrackKind::Gpu) addZoneRow(id, node.depthLimit, rows);
    const auto [first, last] = locks_.equal_range(id);
    for (auto entry = first; entry != last; ++entry)
        rows.push_back(lockRow(entry->second.first, id, *entry->second.second));
    if (!showsSampledZones(track, node, options_.drawSampledZones)) return;
    rows.push_back(shortRow(px(19), drawCaption, tr("Inferred from samples"), color::kSample));
    addZoneRow(track.twin, node.depthLimit, rows);
}

void RowContents::addZoneRow(TrackId id, int depthLimit, Rows& rows) const {
    const Track& track = trace_.track(id);
    std::vector<LaneId> lanes;
    for (std::uint32_t lane = track.firstLane; lane < track.firstLane + track.laneCount; ++lane) {
        if (anyIn(trace_.lanes[lane], range_)) lanes.push_back(static_cast<LaneId>(lane));
    }
    const int limit = depthLimit > 0 ? depthLimit : options_.depthLimit;
    const std::size_t cut =
        limit > 0
            ? std::erase_if(
                  lanes, [&](LaneId lane) { return raw(lane) - track.firstLane >= static_cast<std::uint32_t>(limit); })
            : 0;
    // By the longest in the whole trace, so that a pan changes no height.
    const double sliver =
        range_ == kAllTime ? 0 : static_cast<double>(range_.length()) * px(4) / ImGui::GetIO().DisplaySize.x;
    auto thin = lanes.end();
    while (thin - lanes.begin() > 1 && static_cast<double>(trace_.lane(thin[-1]).whole().longest) < sliver) --thin;
    if (lanes.end() - thin < 2) thin = lanes.end();
    if (!lanes.empty()) rows.push_back(zoneRow({lanes.begin(), thin}, false));
    if (thin != lanes.end()) rows.push_back(zoneRow({thin, lanes.end()}, true));
    if (!lanes.empty()) rows.back().height += px(2);
    if (cut > 0)
        rows.push_back(shortRow(px(19), drawCaption, tr("and {}", tr.counted(cut, "deeper row")), color::kFaint));
}

}  // namespace zs::ui
