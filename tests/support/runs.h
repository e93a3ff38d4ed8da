#pragma once

#include "tests/support/traces.h"

namespace zs::test {

/// Twenty steps as JSON, each with a `draw` of about `drawTime` µs inside it. Step 12 also has a `save`.
inline std::string stepsWith(double drawTime, std::string_view drawName = "draw") {
    std::string text = "[";
    for (int step = 0; step < 20; ++step) {
        const double start = step * 5000;
        const double draw = drawTime + step % 5;
        text += zoneEvent("step", start, 100 + draw + (step == 12 ? 2000 : 0)) + zoneEvent(drawName, start + 10, draw);
        if (step == 12) text += zoneEvent("save", start + draw + 20, 2000);
    }
    return text;
}

}  // namespace zs::test
