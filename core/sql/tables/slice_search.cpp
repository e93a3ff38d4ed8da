#include "core/sql/tables/slice_search.h"

#include <numeric>

#include "core/analysis/scan.h"
#include "core/base/search.h"
#include "core/io/key_order.h"
#include "core/io/parallel.h"

namespace zs::sql {

SliceSearch::Named* SliceSearch::named(std::string_view name) {
    if (!names_) {
        names_.emplace();
        for (std::uint32_t site = 1; site < trace_.sites.size(); ++site)
            (*names_)[trace_.name(SiteId{site})].sites.push_back(SiteId{site});
        for (MessageIndex index = 0; index < trace_.messages.size(); ++index) {
            const Message& message = trace_.messages[index];
            if (message.kind == MessageKind::Instant) (*names_)[trace_.strings[message.text]].instants.push_back(index);
        }
    }
    const auto found = names_->find(name);
    if (found == names_->end()) return nullptr;
    if (!found->second.blocks) found->second.blocks = trace_.names.blocksOf(found->second.sites);
    return &found->second;
}

void SliceSearch::find(const Wanted& wanted, std::vector<RowRange>& out) const {
    if (wanted.track) {
        if (static_cast<std::uint64_t>(*wanted.track) >= trace_.tracks.size()) return;
        const Track& track = trace_.tracks[*wanted.track];
        for (std::uint32_t lane = track.firstLane; lane < track.firstLane + track.laneCount; ++lane)
            findInLane(LaneId{lane}, wanted, out);
    } else if (wanted.named != nullptr) {
        const std::vector<BlockRun>& runs = wanted.named->blocks.value();
        for (auto run = runs.begin(); run != runs.end();
             run = std::ranges::upper_bound(runs, run->lane, {}, &BlockRun::lane))
            findInLane(run->lane, wanted, out);
    } else {
        for (std::uint32_t lane = 0; lane < trace_.lanes.size(); ++lane) findInLane(LaneId{lane}, wanted, out);
    }
    if (wanted.leastDuration > 0) return;
    const RowRange messages = messagesIn(wanted.time);
    const std::size_t first = nextInstant(wanted, messages.first, messages.last);
    const bool isRare = wanted.named != nullptr && !wanted.named->instants.empty();
    out.push_back({ids_.zoneCount() + first,
                   ids_.zoneCount() +
                       std::min<Row>(messages.last, isRare ? wanted.named->instants.back() + Row{1} : UINT64_MAX)});
}

void SliceSearch::findInLane(LaneId id, const Wanted& wanted, std::vector<RowRange>& out) const {
    const Lane& lane = trace_.lane(id);
    if (!holdsSlices(lane) || !wanted.depth.allows(lane.depth())) return;
    const ZoneIndex first = wanted.time.min <= -kTimeLimit ? 0 : lane.firstStartingFrom(wanted.time.min);
    const ZoneIndex last = wanted.time.max >= kTimeLimit ? lane.size() : lane.firstStartingFrom(wanted.time.max + 1);
    if (first >= last) return;
    const auto add = [&](std::uint32_t firstBlock, std::uint32_t lastBlock) {
        out.push_back({ids_.of({id, std::max(first, firstBlock * kBlockZones)}),
                       ids_.of({id, 0}) + std::min<Row>(last, Row{lastBlock} * kBlockZones)});
    };
    if (wanted.named == nullptr) return add(0, lane.blockCount());
    const std::vector<BlockRun>& runs = wanted.named->blocks.value();
    auto run = std::ranges::partition_point(runs, [&](const BlockRun& each) {
        return std::pair(each.lane, each.first + each.count) <= std::pair(id, first / kBlockZones);
    });
    for (; run != runs.end() && run->lane == id && run->first * kBlockZones < last; ++run)
        add(run->first, run->first + run->count);
}

RowRange SliceSearch::messagesIn(const Limit& time) const {
    const zs::Table<Message>& messages = trace_.messages;
    const auto first = partitionPoint<std::size_t>(
        0, messages.size(), [&](std::size_t i) { return messages.get<&Message::time>(i) < time.min; });
    return {first,
            gallop(first, messages.size(), [&](std::size_t i) { return messages.get<&Message::time>(i) <= time.max; })};
}

std::size_t SliceSearch::nextInstant(const Wanted& wanted, std::size_t first, std::size_t last) const {
    const auto nextIn = [&](const auto& list) {
        const auto index = partitionPoint<std::size_t>(0, list.size(), [&](std::size_t i) { return list[i] < first; });
        return index < list.size() ? list[index] : last;
    };
    for (; first < last; ++first) {
        if (wanted.named != nullptr) first = nextIn(wanted.named->instants);
        else if (wanted.track)
            first = static_cast<std::uint64_t>(*wanted.track) < trace_.tracks.size()
                        ? nextIn(trace_.tracks[*wanted.track].messages)
                        : last;
        if (first >= last || trace_.messages.get<&Message::kind>(first) == MessageKind::Instant) break;
    }
    return std::min(first, last);
}

void SliceSearch::descendants(std::int64_t id, std::size_t levels, std::vector<RowRange>& out) const {
    const auto found = ids_.find(id);
    const ZoneId* top = std::get_if<ZoneId>(&found);
    if (top == nullptr) return;
    std::vector<ZoneRun> runs{{top->lane, top->index, top->index + 1}};
    while (runs.size() <= levels) {
        const ZoneRun run = trace_.childrenOf(runs.back());
        if (run.first == run.last) break;
        out.push_back({ids_.of({run.lane, run.first}), ids_.of({run.lane, run.last})});
        runs.push_back(run);
    }
    const TimeRange time = trace_.zone(*top).range();
    const Wanted onTrack{.track = raw(trace_.lane(top->lane).track())};
    for (auto [index, last] = messagesIn({time.start, time.end}); (index = nextInstant(onTrack, index, last)) < last;
         ++index) {
        const std::optional<ZoneId> parent = trace_.zoneAround(FlowEnd::ofInstant(static_cast<MessageIndex>(index)));
        const std::size_t level = parent ? raw(parent->lane) - raw(top->lane) : levels;
        if (parent && level < std::min(levels, runs.size()) && runs[level].first <= parent->index &&
            parent->index < runs[level].last)
            out.push_back({ids_.zoneCount() + index, ids_.zoneCount() + index + 1});
    }
}

void SliceSearch::ancestors(std::int64_t id, std::vector<RowRange>& out) const {
    const auto found = ids_.find(id);
    std::optional<ZoneId> above;
    if (const auto* zone = std::get_if<ZoneId>(&found)) above = trace_.parentOf(*zone);
    if (const auto* message = std::get_if<MessageIndex>(&found))
        above = trace_.zoneAround(FlowEnd::ofInstant(*message));
    for (; above; above = trace_.parentOf(*above)) out.push_back({ids_.of(*above), ids_.of(*above) + 1});
    std::ranges::reverse(out);
}

std::span<const Row> SliceSearch::inOrderOfName(const std::stop_token& stop) {
    if (!byName_.empty()) return byName_;
    const auto forEachSlice = [&](auto visit) {
        scanZones(trace_, allBlocks(trace_), kAllTime, stop, [&](ZoneId id, const ZoneBlock& zones, ZoneIndex i) {
            visit(ids_.of(id), trace_.site(namingSite(trace_.lane(id.lane), zones, i)).name);
        });
        for (MessageIndex index = 0; index < trace_.messages.size(); ++index) {
            if (trace_.messages[index].kind == MessageKind::Instant) visit(ids_.of(index), trace_.messages[index].text);
        }
    };
    // A counting sort: only the distinct names are compared.
    std::vector<Row> places(trace_.strings.size());
    std::vector<StringId> names;
    forEachSlice([&](Row, StringId name) {
        if (places[raw(name)]++ == 0) names.push_back(name);
    });
    std::ranges::sort(names, {}, [&](StringId name) { return trace_.strings[name]; });
    Row total = 0;
    for (const StringId name : names) total += std::exchange(places[raw(name)], total);
    std::vector<Row> rows(total);
    forEachSlice([&](Row row, StringId name) { rows[places[raw(name)]++] = row; });
    return byName_ = std::move(rows);
}

std::span<const Row> SliceSearch::inOrderOfTrackAndTime(const std::stop_token& stop) {
    if (!byTrack_.empty()) return byTrack_;
    // Rows that are no slices are among them, and are passed over as they are read.
    std::vector<std::size_t> starts{0};
    for (const Track& track : trace_.tracks) starts.push_back(starts.back() + track.zoneCount + track.messages.size());
    BigVector<Row> rows(starts.back());
    parallelFor(trace_.tracks.size(), [&](std::size_t index, std::size_t /*worker*/) {
        const Track& track = trace_.tracks[index];
        BigVector<Keyed> own;
        own.reserve(starts[index + 1] - starts[index]);
        for (std::uint32_t lane = track.firstLane; lane < track.firstLane + track.laneCount; ++lane) {
            const BlockRun all{LaneId{lane}, 0, trace_.lanes[lane].blockCount()};
            scanZones(trace_, {&all, 1}, kAllTime, stop, [&](ZoneId id, const ZoneBlock& zones, ZoneIndex i) {
                own.push_back({keyOfSigned(zones.start(i)), ids_.of(id)});
            });
        }
        for (const MessageIndex message : track.messages)
            own.push_back({keyOfSigned(trace_.messages.get<&Message::time>(message)), ids_.of(message)});
        sortByKey(own);
        std::ranges::transform(own, rows.begin() + static_cast<std::ptrdiff_t>(starts[index]), &Keyed::index);
    });
    return byTrack_ = std::move(rows);
}

}  // namespace zs::sql
