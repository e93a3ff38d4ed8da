#pragma once

#include "core/builder/trace_builder.h"

// What is worked out from other data, the same way for every format.
namespace zs {

/// Sorts the samples and gives a weight to those with none. Gives each thread with samples a track on which runs of the
/// same frames are nested zones.
void addSampledZones(TraceBuilder& builder, const std::stop_token& stop);

/// Says so if a few events lie so far from the rest that the trace seems to last for days or years.
void reportStrayTimes(Trace& trace);

/// Adds a counter of the bytes in use for each memory pool, which starts from nothing at `start`.
void addMemoryCounters(TraceBuilder& builder, ProcessId process, Nanos start);

}  // namespace zs
