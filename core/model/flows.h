#pragma once

#include <vector>

#include "core/base/time.h"
#include "core/model/column.h"
#include "core/model/ids.h"

namespace zs {

/// What a flow leaves or reaches: a zone or an instant. Zones sort by id, and after them instants by time.
class FlowEnd {
public:
    FlowEnd() = default;
    FlowEnd(ZoneId zone) : id_(zone) {}
    static FlowEnd ofInstant(MessageIndex index) { return ZoneId{kInstants, index}; }

    [[nodiscard]] bool isInstant() const { return id_.lane == kInstants; }
    /// If it is no instant.
    [[nodiscard]] ZoneId zone() const { return id_; }
    /// If it is one.
    [[nodiscard]] MessageIndex instant() const { return id_.index; }

    auto operator<=>(const FlowEnd&) const = default;

private:
    friend struct StoredLayout;
    static constexpr LaneId kInstants{UINT32_MAX};

    ZoneId id_;
};

/// An arrow from a moment in one zone to a moment in another. Either may be an instant instead.
struct Flow {
    FlowEnd from;
    FlowEnd to;
    Nanos fromTime = 0;
    Nanos toTime = 0;
    bool isLink = false;  ///< The zones belong together, but the first did not set off the second.
    SiteId label{};  ///< Its name, with its category in the place of a function; if the file names flows.
};

class FlowTable {
public:
    FlowTable() = default;
    explicit FlowTable(std::vector<Flow> flows);

    [[nodiscard]] std::size_t size() const { return byOrigin_.size(); }
    /// In order of origin.
    const Flow& operator[](std::size_t index) const { return byOrigin_[index]; }
    /// The first flow whose origin does not sort before `end`, or size().
    [[nodiscard]] std::size_t firstFrom(FlowEnd end) const;
    /// At most `limit` each.
    [[nodiscard]] std::vector<Flow> leaving(FlowEnd end, std::size_t limit) const;
    [[nodiscard]] std::vector<Flow> arriving(FlowEnd end, std::size_t limit) const;

private:
    friend struct StoredLayout;

    Column<Flow> byOrigin_;
    Column<Flow> byTarget_;
};

}  // namespace zs
