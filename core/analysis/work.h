#pragma once

#include "core/model/trace.h"

namespace zs {

/// For each track, how much of the trace's work it has, from 0 to 1. Its time in zones, their number, and
/// its time on the cores count alike, each against the most that any track has. It reads only summaries.
std::vector<double> workByTrack(const Trace& trace);

}  // namespace zs
