#pragma once

#include "core/builder/trace_builder.h"

// What is worked out from other data, the same way for every format.
namespace zs {

/// Says so if a few events lie so far from the rest that the trace seems to last for days or years.
void reportStrayTimes(Trace& trace);

/// For the bytes in use in a memory pool; it has no points yet.
Counter memoryCounter(TraceBuilder& builder, ProcessId process, StringId pool);

/// Adds a counter of the bytes in use for each memory pool, which starts from nothing at `start`.
void addMemoryCounters(TraceBuilder& builder, ProcessId process, Nanos start);

}  // namespace zs
