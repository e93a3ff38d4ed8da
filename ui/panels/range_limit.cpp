#include "ui/panels/range_limit.h"

#include <array>

#include "ui/widgets/controls.h"

namespace zs::ui {

float RangeLimit::width() { return px(140); }

TimeRange RangeLimit::draw(const Session& session) {
    constexpr std::array kNames{"Whole trace", "Visible range", "Measured range"};
    // The choice outlasts the measurement, because each new one begins by clearing the last.
    const bool waiting = scope_ == Scope::Measured && !session.measured;
    if (beginDropDown("Time range", waiting ? "Shift-drag a range" : kNames[raw(scope_)], width())) {
        for (const Scope scope : {Scope::Whole, Scope::Visible, Scope::Measured}) {
            if (link(raw(scope), kNames[raw(scope)], {}, scope == scope_)) scope_ = scope;
        }
        ImGui::EndCombo();
    }
    if (scope_ == Scope::Visible) return session.camera.target().range();
    return scope_ == Scope::Measured ? session.measured.value_or(kAllTime) : kAllTime;
}

}  // namespace zs::ui
