#pragma once

#include "core/model/table_set.h"

namespace zs {

struct Crash {
    Nanos time = 0;
    TrackId thread{};
    StringId reason{};
    StackId stack{};

    static void describe(auto&& column) {
        column("ts", &Crash::time, kSortedTime);
        column("utid", &Crash::thread);
        column("reason", &Crash::reason);
        column("stack", &Crash::stack);
    }
};

inline const TableKey<Crash> kCrashes("crash");

}  // namespace zs
