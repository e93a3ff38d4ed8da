#include "ui/panels/range_limit.h"

#include <array>

#include "ui/widgets/controls.h"

namespace zs::ui {

float RangeLimit::width() { return px(140); }

TimeRange RangeLimit::draw(const Session& session) {
    constexpr std::array kNames{"Whole trace", "Visible range", "Measured range", "Selected area"};
    if (offersArea && lastArea != session.area) {
        lastArea = session.area;
        scope = lastArea ? RangeScope::Area : scope == RangeScope::Area ? RangeScope::Whole : scope;
    }
    // The choice outlasts the measurement, because each new one begins by clearing the last.
    const bool waiting = scope == RangeScope::Measured && !session.measured;
    if (beginDropDown("Time range", waiting ? "Shift-drag a range" : kNames[raw(scope)], width())) {
        for (const RangeScope choice :
             {RangeScope::Whole, RangeScope::Visible, RangeScope::Measured, RangeScope::Area}) {
            if (choice == RangeScope::Area && !lastArea) continue;
            if (link(raw(choice), kNames[raw(choice)], {}, choice == scope)) scope = choice;
        }
        ImGui::EndCombo();
    }
    if (scope == RangeScope::Area && lastArea) return lastArea->time;
    if (scope == RangeScope::Visible) return session.camera.target().range();
    return scope == RangeScope::Measured ? session.measured.value_or(kAllTime) : kAllTime;
}

std::set<TrackId> RangeLimit::hiddenTracks(const Session& session) const {
    std::set<TrackId> hidden;
    for (std::uint32_t id = 0; scope == RangeScope::Area && lastArea && id < session.trace->tracks.size(); ++id) {
        if (!lastArea->tracks.contains(TrackId{id})) hidden.insert(hidden.end(), TrackId{id});
    }
    return hidden;
}

}  // namespace zs::ui
