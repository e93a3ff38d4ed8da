#pragma once

#include <absl/container/flat_hash_map.h>

#include "core/sql/slice_ids.h"
#include "core/sql/table.h"

namespace zs::sql {

/// Finds slices, which are zones and instant events, through the model's own indexes.
class SliceSearch {
public:
    /// The slices of one name.
    struct Named {
        std::vector<SiteId> sites;
        std::vector<MessageIndex> instants;
        std::optional<std::vector<BlockRun>> blocks;
    };
    struct Wanted {
        Limit time;
        Limit depth;
        std::int64_t leastDuration = INT64_MIN;
        std::optional<std::int64_t> track;
        Named* named = nullptr;
    };

    SliceSearch(const Trace& trace, const SliceIds& ids) : trace_(trace), ids_(ids) {}

    /// Sampled stacks are drawn as zones, but are not slices.
    [[nodiscard]] bool holdsSlices(const Lane& lane) const {
        return trace_.track(lane.track()).kind != TrackKind::Sampled;
    }
    /// A frame of Android's timeline goes by its token, as in Perfetto.
    [[nodiscard]] SiteId namingSite(const Lane& lane, const ZoneBlock& zones, ZoneIndex i) const {
        return trace_.track(lane.track()).isFrameTimeline() ? trace_.note(zones.note(i)).label : zones.site(i);
    }

    /// Null if no slice has the name.
    Named* named(std::string_view name);
    /// The first message from number `first` on that is an instant of the wanted track and name, or a number past them.
    [[nodiscard]] std::size_t nextInstant(const Wanted& wanted, std::size_t first, std::size_t last) const;
    void find(const Wanted& wanted, std::vector<RowRange>& out) const;
    /// Children and theirs, down to `levels` below.
    void descendants(std::int64_t id, std::size_t levels, std::vector<RowRange>& out) const;
    void ancestors(std::int64_t id, std::vector<RowRange>& out) const;
    std::span<const Row> inOrderOfName(const std::stop_token& stop);
    std::span<const Row> inOrderOfTrackAndTime(const std::stop_token& stop);

private:
    void findInLane(LaneId id, const Wanted& wanted, std::vector<RowRange>& out) const;
    [[nodiscard]] RowRange messagesIn(const Limit& time) const;

    const Trace& trace_;
    const SliceIds& ids_;
    std::optional<absl::flat_hash_map<std::string_view, Named, std::hash<std::string_view>, std::equal_to<>>> names_;
    std::vector<Row> byName_;
    BigVector<Row> byTrack_;
};

}  // namespace zs::sql
