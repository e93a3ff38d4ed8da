#pragma once

#include <variant>

#include "core/model/trace.h"

namespace zs::sql {

/// Numbers the zones, lane after lane, and then the messages. The numbers depend only on the file.
/// A slice's id is also the id of its arguments.
class SliceIds {
public:
    explicit SliceIds(const Trace& trace) : trace_(trace) {
        for (const Lane& lane : trace.lanes) starts_.push_back(starts_.back() + lane.size());
    }

    [[nodiscard]] std::uint64_t of(ZoneId zone) const { return starts_[raw(zone.lane)] + zone.index; }
    [[nodiscard]] std::uint64_t of(MessageIndex message) const { return zoneCount() + message; }
    [[nodiscard]] std::uint64_t ofEnd(FlowEnd end) const {
        return end.isInstant() ? of(end.instant()) : of(end.zone());
    }
    [[nodiscard]] std::uint64_t zoneCount() const { return starts_.back(); }
    [[nodiscard]] std::uint64_t end() const { return zoneCount() + trace_.messages.size(); }

    /// `id` must be below zoneCount().
    [[nodiscard]] ZoneId zone(std::uint64_t id) const {
        const auto lane = static_cast<std::size_t>(std::ranges::upper_bound(starts_, id) - starts_.begin() - 1);
        return {static_cast<LaneId>(lane), static_cast<ZoneIndex>(id - starts_[lane])};
    }
    [[nodiscard]] std::variant<std::monostate, ZoneId, MessageIndex> find(std::int64_t id) const {
        const auto number = static_cast<std::uint64_t>(id);
        if (number >= end()) return {};
        if (number < zoneCount()) return zone(number);
        return static_cast<MessageIndex>(number - zoneCount());
    }
    [[nodiscard]] ArgsId args(std::uint64_t id) const {
        if (id >= zoneCount()) return id < end() ? trace_.messages[id - zoneCount()].args : ArgsId::None;
        const ZoneId own = zone(id);
        return trace_.lane(own.lane).block(own.index / kBlockZones).args(own.index % kBlockZones);
    }

private:
    const Trace& trace_;
    std::vector<std::uint64_t> starts_{0};
};

}  // namespace zs::sql
