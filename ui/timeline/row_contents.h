#pragma once

#include <map>

#include "ui/timeline/row.h"

namespace zs::ui {

/// Decides which rows go under each heading, from the options and from what there is to show in a range.
class RowContents {
public:
    RowContents(const Context& context, TimeRange range);

    /// Whether an option hides the heading itself.
    [[nodiscard]] bool switchedOff(const OutlineNode& node) const;
    [[nodiscard]] std::vector<Row> rowsOf(std::uint32_t index) const;

private:
    using Rows = std::vector<Row>;
    void addTrackRows(const OutlineNode& node, Rows& rows) const;
    void addZoneRow(TrackId id, int depthLimit, Rows& rows) const;

    const Trace& trace_;
    const Outline& outline_;
    const TimelineOptions& options_;
    TimeRange range_;
    std::multimap<TrackId, std::pair<std::uint32_t, const Strip*>> locks_;
};

}  // namespace zs::ui
