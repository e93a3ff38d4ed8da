#pragma once

#include <vector>

#include "core/base/time.h"
#include "core/model/ids.h"
#include "core/model/table.h"

namespace zs {

/// The name of a flow from a span of distributed tracing to a child that is not nested in it.
inline constexpr std::string_view kChildSpan = "child span";

/// What a flow leaves or reaches: a zone or an instant. Zones sort by id, and after them instants by time.
class FlowEnd {
public:
    FlowEnd() = default;
    FlowEnd(ZoneId zone) : lane_(zone.lane), index_(zone.index) {}
    static FlowEnd ofInstant(MessageIndex index) { return ZoneId{kInstants, index}; }

    [[nodiscard]] bool isInstant() const { return lane_ == kInstants; }
    /// If it is no instant.
    [[nodiscard]] ZoneId zone() const { return {lane_, index_}; }
    /// If it is one.
    [[nodiscard]] MessageIndex instant() const { return index_; }

    auto operator<=>(const FlowEnd&) const = default;
    /// It sorts alike.
    [[nodiscard]] std::uint64_t key() const { return std::uint64_t{raw(lane_)} << 32 | index_; }

    static void describe(auto&& column) {
        column("lane", &FlowEnd::lane_);
        column("index", &FlowEnd::index_);
    }

private:
    static constexpr LaneId kInstants{UINT32_MAX};

    LaneId lane_{};
    std::uint32_t index_ = 0;
};

/// An arrow from a moment in one zone to a moment in another. Either may be an instant instead.
struct Flow {
    FlowEnd from;
    FlowEnd to;
    Nanos fromTime = 0;
    Nanos toTime = 0;
    bool isLink = false;  ///< The zones belong together, but the first did not set off the second.
    SiteId label{};  ///< Its name, with its category in the place of a function; if the file names flows.
    std::optional<std::int64_t> id;  ///< The number that a track event gave it.

    static void describe(auto&& column) {
        column("from", &Flow::from);
        column("to", &Flow::to);
        column("from_ts", &Flow::fromTime, kTime);
        column("to_ts", &Flow::toTime, kTime);
        column("is_link", &Flow::isLink);
        column("label", &Flow::label);
        column("id", &Flow::id);
    }
};

class FlowTable {
public:
    FlowTable() = default;
    /// Flows of one origin are put in order of arrival, and those of one target in order of origin.
    explicit FlowTable(std::span<const Flow> flows);

    [[nodiscard]] std::size_t size() const { return byOrigin_.size(); }
    /// In order of origin.
    Flow operator[](std::size_t index) const { return byOrigin_[index]; }
    /// The first flow whose origin does not sort before `end`, or size().
    [[nodiscard]] std::size_t firstFrom(FlowEnd end) const;
    /// The same two in order of target.
    [[nodiscard]] Flow byTarget(std::size_t index) const { return byTarget_[index]; }
    [[nodiscard]] std::size_t firstTo(FlowEnd end) const;
    /// At most `limit` each.
    [[nodiscard]] std::vector<Flow> leaving(FlowEnd end, std::size_t limit) const;
    [[nodiscard]] std::vector<Flow> arriving(FlowEnd end, std::size_t limit) const;

    static void describe(auto&& column) {
        column("by_origin", &FlowTable::byOrigin_);
        column("by_target", &FlowTable::byTarget_);
    }

private:
    Table<Flow> byOrigin_;
    Table<Flow> byTarget_;
};

}  // namespace zs
