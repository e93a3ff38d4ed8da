#pragma once

#include <vector>

#include "core/base/time.h"
#include "core/model/column.h"
#include "core/model/ids.h"

namespace zs {

/// An arrow from a moment in one zone to a moment in another.
struct Flow {
    ZoneId from;
    ZoneId to;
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
    /// At most `limit` each.
    [[nodiscard]] std::vector<Flow> leaving(ZoneId zone, std::size_t limit) const;
    [[nodiscard]] std::vector<Flow> arriving(ZoneId zone, std::size_t limit) const;

private:
    friend struct StoredLayout;

    Column<Flow> byOrigin_;
    Column<Flow> byTarget_;
};

}  // namespace zs
