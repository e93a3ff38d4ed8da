#pragma once

#include "ui/session.h"

namespace zs::ui {

/// A choice of the whole trace, the visible range, the measured one or the selected area.
struct RangeLimit {
    /// Draws the control and returns the range that it stands for now.
    TimeRange draw(const Session& session);
    static float width();

    /// The tracks outside the selected area, while that is the choice.
    [[nodiscard]] std::set<TrackId> hiddenTracks(const Session& session) const;

    bool offersArea = false;  ///< If so, a new area becomes the choice.
    RangeScope scope = RangeScope::Whole;
    std::optional<Area> lastArea;
};

}  // namespace zs::ui
