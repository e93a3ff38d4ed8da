#include "ui/panels/range_limit.h"

#include <array>

#include "ui/widgets/controls.h"

namespace zs::ui {

float RangeLimit::width() { return px(140); }

TimeRange RangeLimit::draw(const Session& session) {
    constexpr std::array kNames{"Whole trace", "Visible range", "Measured range"};
    // The choice outlasts the measurement, because each new one begins by clearing the last.
    const bool waiting = scope == RangeScope::Measured && !session.measured;
    if (beginDropDown("Time range", waiting ? "Shift-drag a range" : kNames[raw(scope)], width())) {
        for (const RangeScope choice : {RangeScope::Whole, RangeScope::Visible, RangeScope::Measured}) {
            if (link(raw(choice), kNames[raw(choice)], {}, choice == scope)) scope = choice;
        }
        ImGui::EndCombo();
    }
    if (scope == RangeScope::Visible) return session.camera.target().range();
    return scope == RangeScope::Measured ? session.measured.value_or(kAllTime) : kAllTime;
}

}  // namespace zs::ui
