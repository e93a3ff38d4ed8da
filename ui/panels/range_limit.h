#pragma once

#include "ui/session.h"

namespace zs::ui {

/// A choice of the whole trace, the visible range or the measured one.
class RangeLimit {
public:
    /// Draws the control and returns the range that it stands for now.
    TimeRange draw(const Session& session);
    static float width();

    RangeScope scope = RangeScope::Whole;
};

}  // namespace zs::ui
