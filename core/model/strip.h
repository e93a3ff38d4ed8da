#pragma once

#include "core/model/lane.h"

namespace zs {

/// Spans of time that do not overlap and are not zones: frames, stays on a CPU, states of a lock. They are kept
/// in a lane, so that they pack and draw as zones do, with a key of the owner's choice in the place of the site.
class Strip {
public:
    Strip() = default;
    explicit Strip(Lane lane) : lane_(std::move(lane)) {}

    [[nodiscard]] const Lane& lane() const { return lane_; }
    [[nodiscard]] ZoneIndex size() const { return lane_.size(); }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] TimeRange range(ZoneIndex index) const { return lane_.zone(index).range(); }
    [[nodiscard]] std::uint32_t key(ZoneIndex index) const { return raw(lane_.zone(index).facts.site); }

    /// The span that has begun and not yet ended at `time`.
    [[nodiscard]] std::optional<ZoneIndex> at(Nanos time) const {
        const ZoneIndex index = lane_.firstEndingFrom(time + 1);
        return index < size() && range(index).start <= time ? std::optional(index) : std::nullopt;
    }

private:
    friend struct StoredLayout;

    Lane lane_;
};

}  // namespace zs
