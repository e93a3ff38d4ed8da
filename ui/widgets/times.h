#pragma once

#include "core/base/units.h"

// Times as the user has chosen to read them. Like the theme, this is only for the interface's thread.
namespace zs::ui {

struct TimeStyle {
    TimeUnit unit = TimeUnit::Automatic;
    Nanos origin = 0;  ///< Timestamps are counted from here.
};
/// Interface sets it for each frame.
inline TimeStyle timeStyle;

inline std::string durationText(Nanos duration) { return formatDuration(duration, timeStyle.unit); }
inline std::string changeText(Nanos change) { return formatSignedDuration(change, timeStyle.unit); }
/// Every digit, down to `resolution`.
inline std::string exactText(Nanos time, Nanos resolution = 1) {
    return formatInstant(time, resolution, timeStyle.unit);
}
/// A timestamp of the trace.
inline std::string timeText(Nanos time) {
    const Nanos offset = time - timeStyle.origin;
    return exactText(offset, offset % 1000 == 0 ? 1000 : 1);  // many traces count microseconds
}

}  // namespace zs::ui
