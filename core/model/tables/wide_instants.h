#pragma once

#include "core/model/table_set.h"

namespace zs {

/// An instant that concerns more than its thread: the thread's process, or else the whole trace.
struct WideInstant {
    Nanos time = 0;
    TrackId thread{};
    StringId name{};
    bool isGlobal = false;

    static void describe(auto&& column) {
        column("ts", &WideInstant::time, kSortedTime);
        column("utid", &WideInstant::thread);
        column("name", &WideInstant::name);
        column("is_global", &WideInstant::isGlobal);
    }
};

inline const TableKey<WideInstant> kWideInstants("wide_instant");

}  // namespace zs
