#pragma once

#include "core/model/lane.h"

namespace zs {

/// Spans of time that do not overlap and are not zones: frames, stays on a CPU, states of a lock. They are kept
/// in a lane, so that they pack and draw as zones do, with a key of the owner's choice in the place of the site.
class Strip {
public:
    Strip() = default;
    explicit Strip(Lane lane) : lane_(lane.size() > 0 ? std::make_unique<Lane>(std::move(lane)) : nullptr) {}

    [[nodiscard]] const Lane& lane() const { return lane_ ? *lane_ : kEmpty; }
    [[nodiscard]] ZoneIndex size() const { return lane().size(); }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] TimeRange range(ZoneIndex index) const {
        const ZoneBlock spans = lane().blockAround(index);
        const Nanos start = spans.start(index % kBlockZones);
        return {start, start + spans.duration(index % kBlockZones)};
    }
    [[nodiscard]] std::uint32_t key(ZoneIndex index) const {
        return raw(lane().blockAround(index).site(index % kBlockZones));
    }
    /// The span that has begun and not yet ended at `time`.
    [[nodiscard]] std::optional<ZoneIndex> at(Nanos time) const {
        const ZoneIndex index = lane().firstEndingFrom(time + 1);
        return index < size() && range(index).start <= time ? std::optional(index) : std::nullopt;
    }
    /// As Lane::limitTo().
    bool limitTo(const ZoneLimits& limits) { return !lane_ || lane_->limitTo(limits); }

private:
    static inline const Lane kEmpty;

    std::unique_ptr<Lane> lane_;  // every track has a strip, and few use it
};

}  // namespace zs
