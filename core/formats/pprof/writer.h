#pragma once

#include <stop_token>

#include "core/io/byte_sink.h"
#include "core/model/trace.h"

namespace zs::pprof {

/// A type of value for each set of samples, and `wall` for the zones' self time. Threads are labels.
/// Zones are cut to `range`. Finishes `out`.
void write(const Trace& trace, TimeRange range, ByteSink& out, const std::stop_token& stop);

}  // namespace zs::pprof
