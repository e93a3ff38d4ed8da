#pragma once

#include "core/base/time.h"

namespace zs::ui {

/// The smallest of 1, 2, 5, 10, 20… that is at least `least`.
inline Nanos roundStep(double least) {
    Nanos decade = 1;
    for (; decade <= kTimeLimit / 10; decade *= 10) {
        for (const Nanos factor : {1, 2, 5}) {
            if (static_cast<double>(factor * decade) >= least) return factor * decade;
        }
    }
    return decade;
}

inline Nanos firstMultipleFrom(Nanos value, Nanos step) { return value / step * step + (value % step > 0 ? step : 0); }

}  // namespace zs::ui
